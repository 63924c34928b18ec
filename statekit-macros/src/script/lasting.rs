//! Finds the locals that each piece has to be handed, and so those that last across each wait.

use proc_macro2::Span;

use super::graph::{Ambient, Brief, Graph, Local, LocalId, LocalKind, PieceId};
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
        let follows_effects = predecessors[id].iter().any(|&before| graph.pieces[before].effects.any());
        graph.pieces[id].tests_first = follows_effects && graph.pieces[id].resumes.is_none();
    }

    let mut wanted: Table<LocalId, Vec<PieceId>> = graph.locals.map(|_, _| Vec::new());
    for (id, readers) in readers.iter().filter(|(_, readers)| !readers.is_empty()) {
        match graph.locals[id].kind {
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
    for (id, wanted) in wanted.iter().filter(|(_, pieces)| !pieces.is_empty()) {
        let Local { piece: home, ref scope, stays_whole, .. } = graph.locals[id];
        let in_scope = graph.order.iter().copied().filter(|&piece| scope.contains(&graph.pieces[piece].start));
        let mut pending = if keeps_all && stays_whole { in_scope.collect() } else { wanted.clone() };
        while let Some(piece) = pending.pop() {
            if piece != home && graph.pieces[piece].needs.last() != Some(&id) {
                graph.pieces[piece].needs.push(id);
                pending.extend(
                    predecessors[piece].iter().filter(|&&before| !graph.pieces[before].overwrites.contains(&id)),
                );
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
    let (name, keyword) =
        (name_of(&graph.locals[id].name), if graph.locals[id].is_mutable { "let mut" } else { "let" });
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
