//! Finds the locals that each piece has to be handed, and so those that last across each wait.

use std::collections::HashSet;

use proc_macro2::Span;

use super::effects::Effects;
use super::graph::{Ambient, Brief, Graph, Local, LocalId, LocalKind, PieceId};
use super::outline::counts_after_last_use;
use crate::diagnostic::{Errors, in_place};
use crate::limits;
use crate::shape::Table;
use crate::tokens::name_of;

pub fn find(graph: &mut Graph, errors: &mut Errors) {
    let mut predecessors: Table<PieceId, Vec<PieceId>> = graph.pieces.map(|_, _| Vec::new());
    let mut readers: Table<LocalId, Vec<(PieceId, Span)>> = graph.locals.map(|_, _| Vec::new());
    for &id in &graph.order {
        graph.pieces[id].successors.iter().for_each(|&next| predecessors[next].push(id));
        graph.pieces[id].reads.iter().for_each(|&(local, span)| readers[local].push((id, span)));
    }
    for id in graph.pieces.ids() {
        let mut untested = Effects::default();
        let before = predecessors[id].iter().filter(|_| graph.pieces[id].resumes.is_none());
        before.for_each(|&before| untested.add(graph.pieces[before].effects.clone()));
        graph.pieces[id].untested = untested;
    }

    let mut wanted: Table<LocalId, Vec<PieceId>> = graph.locals.map(|_, _| Vec::new());
    let mut without_value = graph.locals.map(|_, _| HashSet::new());
    for id in graph.locals.ids() {
        without_value[id] = declare_where_assigned(graph, id, &mut readers[id]);
        let readers = &readers[id];
        match graph.locals[id].kind {
            _ if readers.is_empty() => continue,
            LocalKind::Brief(reason) => {
                refuse(graph, id, reason, readers);
                errors.count_in_place(1);
            }
            LocalKind::Counted(counter) => wanted[counter].extend(readers.iter().map(|(piece, _)| piece)),
            _ => wanted[id].extend(readers.iter().map(|(piece, _)| piece)),
        }
        graph.locals[id].is_carried = true;
    }

    // Beyond this many, keeping each to the end of its scope would make the frames grow with the square of the script.
    let keeps_all = wanted.values().filter(|pieces| !pieces.is_empty()).count() <= limits::FRAME;
    for (id, wanted) in wanted.iter() {
        let local = &graph.locals[id];
        let stays_whole = local.stays_whole() && !wanted.is_empty() && keeps_all;
        // If only some paths move a guard, the compiler objects where it cannot be held.
        let stays = stays_whole || local.is_guard && !local.is_given_away;
        let in_scope =
            |piece: &PieceId| local.scope.contains(&graph.pieces[*piece].start) && !without_value[id].contains(piece);
        let to_the_end: Vec<_> =
            if stays { graph.order.iter().copied().filter(in_scope).collect() } else { Vec::new() };
        match local.kind {
            LocalKind::Brief(reason) if !to_the_end.is_empty() && !local.is_carried => {
                refuse_guard(local, reason, errors)
            }
            LocalKind::Brief(_) | LocalKind::Counted(_) => {}
            _ => {
                let is_outlined = stays_whole && counts_after_last_use(local);
                let is_held = !(is_outlined && local.is_primitive());
                graph.locals[id].is_outlined_to_the_end = is_outlined;
                hand_to(graph, &predecessors, id, wanted.clone());
                for piece in hand_to(graph, &predecessors, id, to_the_end) {
                    graph.pieces[piece].spares.push(id);
                    graph.pieces[piece].holds.extend(is_held.then_some(id));
                    graph.locals[id].is_carried = true;
                }
            }
        }
    }
    for piece in graph.pieces.ids() {
        graph.pieces[piece].overwrites.clone().into_iter().for_each(|local| graph.locals[local].is_carried = true);
    }

    if let Some(frame) = graph.waits.ids().map(|wait| graph.frame(wait)).find(|frame| frame.len() > limits::FRAME) {
        let message = format!("more than {} locals would last across one wait; gather some in a struct", limits::FRAME);
        errors.at(graph.locals[frame[limits::FRAME]].name.span(), message);
    }
}

/// Has these pieces, and those that lead to them, be handed the local. Gives the ones to which that is new.
fn hand_to(
    graph: &mut Graph,
    predecessors: &Table<PieceId, Vec<PieceId>>,
    id: LocalId,
    mut pending: Vec<PieceId>,
) -> Vec<PieceId> {
    let mut reached = Vec::new();
    while let Some(piece) = pending.pop() {
        if piece != graph.locals[id].piece && graph.pieces[piece].needs.last() != Some(&id) {
            graph.pieces[piece].needs.push(id);
            reached.push(piece);
            pending.extend(predecessors[piece].iter().filter(|&&it| !graph.pieces[it].overwrites.contains(&id)));
        }
    }
    reached
}

/// A piece that can start while a local has no value yet is not handed it, and declares it for itself. Gives those.
fn declare_where_assigned(graph: &mut Graph, id: LocalId, readers: &mut Vec<(PieceId, Span)>) -> HashSet<PieceId> {
    let local = &graph.locals[id];
    if local.has_value || !matches!(local.kind, LocalKind::Typed(_)) {
        return HashSet::new();
    }
    let users: HashSet<_> = readers.iter().map(|(piece, _)| *piece).collect();
    let mut without_value = HashSet::new();
    let mut pending = if local.is_used_at_home { Vec::new() } else { graph.pieces[local.piece].successors.clone() };
    while let Some(next) = pending.pop() {
        let piece = &graph.pieces[next];
        let is_new = local.scope.contains(&piece.start) && without_value.insert(next);
        if is_new && !users.contains(&next) && !piece.overwrites.contains(&id) {
            pending.extend(&piece.successors);
        }
    }
    // One that is not `mut` can be assigned to only while it has none.
    without_value.extend(users.iter().filter(|&&it| !local.is_mutable && graph.pieces[it].assigns.contains(&id)));
    for (piece, _) in readers.extract_if(.., |(piece, _)| without_value.contains(piece)) {
        graph.pieces[piece].overwrites.push(id);
    }
    without_value
}

fn refuse_guard(guard: &Local, reason: Brief, errors: &mut Errors) {
    let name = name_of(&guard.name);
    let advice = match reason {
        Brief::Untyped => format!("to save it there, write its whole type, as in `let {name}: Type = …`"),
        Brief::InPattern => format!("to save it there, write `let {name}: Type = {name};` before the wait"),
        Brief::Borrow => {
            "it borrows and cannot be saved, so put its `let` in a block that ends before the wait".to_owned()
        }
        Brief::LocalType => "to save it there, move its type out of the script".to_owned(),
    };
    let message = format!(
        "`{name}` is held to the end of its scope, across a wait; {advice}; or name it `_` if it need not be held"
    );
    errors.at(guard.name.span(), message);
}

/// Hygiene lets no macro see past an item, so a local that one hides cannot be handed on.
pub fn refuse_hidden(graph: &Graph) -> syn::Result<()> {
    for piece in graph.pieces.values() {
        for (_, ambient) in &piece.scope {
            if let Ambient::Items(_, hidden) = ambient
                && let Some(&(local, span)) = hidden.iter().find(|(local, _)| piece.needs.contains(local))
            {
                let name = name_of(&graph.locals[local].name);
                let message =
                    format!("this hides the local `{name}`, which has to be kept at a wait in this block; rename one");
                return Err(syn::Error::new(span, message));
            }
        }
    }
    Ok(())
}

/// All uses are reported at the first, since the compiler shows equal errors once.
fn refuse(graph: &mut Graph, id: LocalId, reason: Brief, readers: &[(PieceId, Span)]) {
    let name = name_of(&graph.locals[id].name);
    let keyword = if graph.locals[id].is_mutable { "let mut" } else { "let" };
    let message = match reason {
        Brief::Untyped => format!(
            "the local `{name}` is used after a wait, so it needs its whole type to be saved; write `{keyword} {name}: Type = …`"
        ),
        Brief::InPattern => format!(
            "`{name}` is used after a wait, so it needs a type to be saved; before the wait, write `{keyword} {name}: Type = {name};`"
        ),
        Brief::Borrow => format!(
            "`{name}` borrows, so it cannot be saved across a wait; keep a copy or an index, or borrow again after the wait"
        ),
        Brief::LocalType => format!(
            "`{name}` is used after a wait, so its type cannot be declared or imported inside the script; move that to the module"
        ),
    };
    let error = in_place(readers[0].1, message);
    for &(piece, _) in readers {
        let lost = &mut graph.pieces[piece].lost;
        if lost.last().is_none_or(|(last, _)| *last != id) {
            lost.push((id, error.clone()));
        }
    }
}
