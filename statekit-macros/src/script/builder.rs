//! Keeps track of the pieces and the scopes while a script is cut.

use std::collections::HashMap;
use std::mem;

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote};
use syn::visit::Visit;
use syn::visit_mut::VisitMut;
use syn::{Expr, Stmt};

use super::effects::Script;
use super::graph::{
    Ambient, Doubt, DoubtId, Graph, Local, LocalId, LocalKind, Piece, PieceId, StandIn, Step, ValueId, broken, carrier,
};
use super::macros;
use super::returns::Returns;
use super::uses::{Jump, Manner, Uses, is_guard, variable};
use crate::tokens::{local, name_of};

/// Where the value of an expression goes.
#[derive(Clone, Copy, PartialEq)]
pub enum Sink {
    Discard,
    /// It is the latent function's result.
    Return,
    Value(ValueId),
}

/// The place after a statement. It gets a piece only if some other piece has to go there.
#[derive(Clone, Copy)]
pub struct Join(usize);

/// A loop or a labelled block that holds a wait.
pub struct Enclosing {
    pub label: Option<syn::Label>,
    /// Where a loop's next round starts.
    pub head: Option<PieceId>,
    pub after: Join,
    pub sink: Sink,
    /// That of its keyword or its label.
    pub span: Span,
    /// The piece in which a block stands as it is written, and so needs no stand-in.
    pub written_in: Option<PieceId>,
    pub is_left_there: bool,
}

/// What a name stands for.
#[derive(Clone)]
enum Meaning {
    Local(LocalId),
    Item,
    /// A `macro_rules!`, with the locals that it sees.
    Macro(Vec<LocalId>),
}

/// The piece that is being written.
struct Open {
    piece: PieceId,
    /// How many of the enclosing loops and blocks were there when it began.
    enclosed_by: usize,
    /// For each of those, whether the piece has a `break` and a `continue` for it.
    jumps: Vec<(bool, bool)>,
    /// It has not yet come to a branch or an exit.
    is_straight: bool,
}

/// How much was in scope at some place.
pub struct Mark {
    names: usize,
    ambient: usize,
    doubts: usize,
}

pub struct Builder<'s, 'a> {
    pub script: &'s Script<'a>,
    pub graph: Graph,
    pub enclosing: Vec<Enclosing>,
    pub lints: Vec<TokenStream>,
    /// The names of the types that the script declares or imports.
    pub own_items: Vec<String>,
    /// How many locals had been declared when the innermost block began.
    pub outer_locals: usize,
    doubts: Vec<DoubtId>,
    meanings: HashMap<String, Vec<Meaning>>,
    declared: Vec<String>,
    ambient: Vec<(usize, Ambient)>,
    open: Vec<Open>,
    joins: Vec<Option<PieceId>>,
    moment: usize,
}

/// The same variable, which errors show at `span`.
pub fn located(mut variable: Ident, span: Span) -> Ident {
    variable.set_span(variable.span().located_at(span));
    variable
}

impl<'s, 'a> Builder<'s, 'a> {
    pub fn new(script: &'s Script<'a>) -> Self {
        let (graph, enclosing, lints, own_items, meanings, declared, ambient, open, joins, moment) = Default::default();
        let (outer_locals, doubts) = Default::default();
        Self {
            script,
            graph,
            enclosing,
            lints,
            own_items,
            outer_locals,
            doubts,
            meanings,
            declared,
            ambient,
            open,
            joins,
            moment,
        }
    }

    fn tick(&mut self) -> usize {
        self.moment += 1;
        self.moment
    }

    pub fn current(&self) -> PieceId {
        self.open[self.open.len() - 1].piece
    }

    pub fn new_piece(&mut self) -> PieceId {
        self.graph.pieces.push(Piece::default())
    }

    pub fn new_join(&mut self) -> Join {
        self.joins.push(None);
        Join(self.joins.len() - 1)
    }

    /// The join's piece, if anything has gone there.
    pub fn reached(&self, join: Join) -> Option<PieceId> {
        self.joins[join.0]
    }

    pub fn piece_of(&mut self, join: Join) -> PieceId {
        let piece = self.joins[join.0].unwrap_or_else(|| self.new_piece());
        *self.joins[join.0].insert(piece)
    }

    /// Notes that the present piece can go on in another.
    pub fn link(&mut self, target: PieceId) -> PieceId {
        let current = self.current();
        self.graph.pieces[current].successors.push(target);
        self.branch();
        target
    }

    pub fn goto(&mut self, join: Join) -> Step {
        let target = self.piece_of(join);
        Step::Goto(self.link(target))
    }

    pub fn branch(&mut self) {
        self.open.last_mut().into_iter().for_each(|open| open.is_straight = false);
    }

    /// Writes a piece that starts at the present place.
    pub fn write(&mut self, piece: PieceId, steps: impl FnOnce(&mut Self) -> Vec<Step>) {
        let start = self.tick();
        let enclosed_by = self.enclosing.len();
        let lints = &self.lints;
        let new = &mut self.graph.pieces[piece];
        (new.start, new.scope, new.lints) = (start, self.ambient.clone(), quote!(#(#lints)*));
        self.graph.order.push(piece);
        self.open.push(Open { piece, enclosed_by, jumps: vec![(false, false); enclosed_by], is_straight: true });
        self.graph.pieces[piece].steps = steps(self);

        let jumps = self.open.last_mut().map(|open| mem::take(&mut open.jumps)).unwrap_or_default();
        for (place, (breaks, continues)) in jumps.into_iter().enumerate().filter(|(_, it)| it.0 || it.1) {
            let Enclosing { ref label, head, after, sink, span, .. } = self.enclosing[place];
            let label = label.clone();
            let is_loop = head.is_some();
            let head = head.filter(|_| continues).map(|head| self.link(head));
            let after = breaks.then(|| {
                let value = located(broken(), span);
                let mut steps =
                    if sink == Sink::Discard { Vec::new() } else { vec![self.deliver(sink, quote!(#value))] };
                steps.extend((sink != Sink::Return).then(|| self.goto(after)));
                steps
            });
            self.graph.pieces[piece].stand_ins.push(StandIn { label, is_loop, head, after });
        }
        self.open.pop();
    }

    pub fn deliver(&self, sink: Sink, value: TokenStream) -> Step {
        let run = local("run");
        Step::Code(match sink {
            Sink::Discard => quote!(#value;),
            Sink::Return => {
                quote!(#[allow(unreachable_code, clippy::diverging_sub_expression)] return #run.done(#value);)
            }
            Sink::Value(id) => {
                let carrier = carrier(id);
                quote!(#[allow(unreachable_code)] { #carrier = ::core::option::Option::Some(#value); };)
            }
        })
    }

    pub fn mark(&self) -> Mark {
        Mark { names: self.declared.len(), ambient: self.ambient.len(), doubts: self.doubts.len() }
    }

    /// Ends the scope of all that has been declared since the mark.
    pub fn leave(&mut self, mark: Mark) {
        let end = self.tick();
        self.ambient.truncate(mark.ambient);
        self.doubts.truncate(mark.doubts);
        for name in self.declared.split_off(mark.names) {
            if let Some(Meaning::Local(local)) = self.meanings.get_mut(&name).and_then(Vec::pop) {
                self.graph.locals[local].scope.end = end;
            }
        }
    }

    fn bind(&mut self, name: String, meaning: Meaning) {
        if let Some(hidden) = self.local_named(&name) {
            self.graph.locals[hidden].is_shadowed = true;
        }
        self.meanings.entry(name.clone()).or_default().push(meaning);
        self.declared.push(name);
    }

    pub fn local_named(&self, name: &str) -> Option<LocalId> {
        if let Meaning::Local(local) = self.meanings.get(name)?.last()? { Some(*local) } else { None }
    }

    pub fn declare(&mut self, name: &Ident, is_mutable: bool, kind: LocalKind, has_value: bool) -> LocalId {
        let piece = self.current();
        let scope = self.tick()..usize::MAX;
        let local = Local {
            name: name.clone(),
            anchor: name.span(),
            is_mutable,
            kind,
            piece,
            scope,
            has_value,
            may_move: false,
            is_given_away: false,
            methods: Vec::new(),
            is_guard: is_guard(&name_of(name)),
            is_used_at_home: false,
            is_shadowed: false,
            is_outlined_to_the_end: false,
            is_carried: false,
        };
        let local = self.graph.locals.push(local);
        self.bind(name_of(name), Meaning::Local(local));
        local
    }

    /// Follows a macro statement that may have declared a variable with this name.
    pub fn may_redeclare(&mut self, name: &Ident) -> Option<Step> {
        let local = self.local_named(&name_of(name))?;
        if local.0 >= self.outer_locals {
            // A new one would hide it for good, and so can take its place.
            return Some(Step::Let(TokenStream::new(), vec![local]));
        }
        if matches!(self.graph.locals[local].kind, LocalKind::Counted(_)) {
            // Only a piece that reads a loop's variable declares it.
            self.read(local, name.span());
        }
        self.graph.locals[local].is_shadowed = true;
        let doubt = self.graph.doubts.push(Doubt { local, span: name.span(), piece: self.current(), matters: false });
        self.doubts.push(doubt);
        Some(Step::Doubt(doubt))
    }

    fn rely_on_name(&mut self, local: LocalId) {
        let current = self.current();
        for &id in &self.doubts {
            let doubt = &mut self.graph.doubts[id];
            doubt.matters |= doubt.local == local && doubt.piece != current;
        }
    }

    /// Those in scope that have this name, hidden or not.
    pub fn locals_named(&self, name: &Ident) -> impl Iterator<Item = LocalId> + use<'_> {
        let meanings = self.meanings.get(&name_of(name)).into_iter().flatten();
        meanings.filter_map(|meaning| if let Meaning::Local(local) = meaning { Some(*local) } else { None })
    }

    pub fn declare_item(&mut self, name: &Ident) {
        self.bind(name_of(name), Meaning::Item);
    }

    pub fn add_ambient(&mut self, ambient: Ambient) {
        let moment = self.tick();
        self.ambient.push((moment, ambient));
    }

    pub fn define_macro(&mut self, name: &Ident, definition: &syn::ItemMacro) {
        let words = macros::words(definition.mac.tokens.clone());
        let seen = words.iter().flat_map(|(word, _)| self.locals_behind(word)).collect();
        self.bind(format!("{}!", name_of(name)), Meaning::Macro(seen));
        self.add_ambient(Ambient::Macro(definition.to_token_stream()));
    }

    fn locals_behind(&self, name: &str) -> Vec<LocalId> {
        match self.meanings.get(name).and_then(|meanings| meanings.last()) {
            Some(Meaning::Local(local)) => vec![*local],
            Some(Meaning::Macro(seen)) => seen.clone(),
            Some(Meaning::Item) | None => Vec::new(),
        }
    }

    pub fn read(&mut self, local: LocalId, span: Span) {
        self.rely_on_name(local);
        let current = self.current();
        let piece = &mut self.graph.pieces[current];
        if self.graph.locals[local].piece == current {
            self.graph.locals[local].is_used_at_home = true;
        } else if !piece.overwrites.contains(&local) {
            piece.reads.push((local, span));
        }
    }

    pub fn note(&mut self, uses: Uses) {
        for used in &uses.names {
            for id in self.locals_behind(&used.name) {
                self.read(id, used.span);
                let piece = &mut self.graph.pieces[self.open[self.open.len() - 1].piece];
                let local = &mut self.graph.locals[id];
                match &used.manner {
                    _ if used.name.ends_with('!') => local.may_move = true,
                    Manner::Moved => {
                        local.may_move = true;
                        local.is_given_away |= !used.is_nested && id.0 >= self.outer_locals;
                    }
                    Manner::Receiver(method) => {
                        local.methods.push(method.clone());
                        piece.receivers.push(id);
                    }
                    Manner::Assigned => piece.assigns.push(id),
                    Manner::Borrowed => {}
                }
            }
        }
        for Jump { label, is_break } in &uses.jumps {
            let is_target = |it: &Enclosing| {
                if label.is_some() { it.label.as_ref().map(|it| &it.name) == label.as_ref() } else { it.head.is_some() }
            };
            self.enclosing.iter().rposition(is_target).into_iter().for_each(|target| self.jump(target, *is_break));
        }
        for target in (0..self.enclosing.len()).filter(|_| uses.may_jump_anywhere) {
            self.jump(target, true);
            self.jump(target, false);
        }
    }

    fn jump(&mut self, target: usize, is_break: bool) {
        self.branch();
        let (Some(open), enclosing) = (self.open.last_mut(), &mut self.enclosing[target]) else { return };
        if target >= open.enclosed_by {
            enclosing.is_left_there |= enclosing.written_in == Some(open.piece);
        } else if is_break {
            open.jumps[target].0 = true;
        } else {
            open.jumps[target].1 |= enclosing.head.is_some();
        }
    }

    /// Takes note of an expression of the user's that goes into the present piece, and gives its tokens.
    pub fn expression(&mut self, mut expr: Expr) -> TokenStream {
        self.note_expression(&expr);
        if self.script.is_latent() {
            Returns.visit_expr_mut(&mut expr);
        }
        expr.into_token_stream()
    }

    pub fn note_expression(&mut self, expr: &Expr) {
        self.note(Uses::of(|uses| uses.visit_expr(expr)));
        let current = self.current();
        let effects = self.script.effects(|search| search.visit_expr(expr));
        self.graph.pieces[current].effects.add(effects);
    }

    /// The same for a statement.
    pub fn statement(&mut self, mut statement: Stmt) -> TokenStream {
        let current = self.current();
        let mut uses = Uses::of(|uses| uses.visit_stmt(&statement));
        let overwritten = match &statement {
            Stmt::Expr(Expr::Assign(assign), _) => {
                variable(&assign.left).and_then(|name| self.local_named(&name_of(name)))
            }
            _ => None,
        };
        // The place that is assigned to comes last.
        let assigned = overwritten.and_then(|_| uses.names.pop());
        self.note(uses);
        if let Some((local, assigned)) = overwritten.zip(assigned) {
            let can_last = matches!(self.graph.locals[local].kind, LocalKind::Typed(_));
            if can_last
                && self.graph.locals[local].piece != current
                && self.open.last().is_some_and(|open| open.is_straight)
            {
                self.rely_on_name(local);
                self.graph.pieces[current].overwrites.push(local);
            } else {
                self.read(local, assigned.span);
                self.graph.pieces[current].assigns.push(local);
            }
        }
        let effects = self.script.effects(|search| search.visit_stmt(&statement));
        self.graph.pieces[current].effects.add(effects);
        if self.script.is_latent() {
            Returns.visit_stmt_mut(&mut statement);
        }
        statement.into_token_stream()
    }

    /// The same for a guard, whose variables have been noted with its pattern.
    pub fn take_guard(&mut self, guard: &mut Expr) {
        let current = self.current();
        let effects = self.script.effects(|search| search.visit_expr(guard));
        self.graph.pieces[current].effects.add(effects);
        if self.script.is_latent() {
            Returns.visit_expr_mut(guard);
        }
    }
}
