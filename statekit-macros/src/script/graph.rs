//! A script, cut into pieces.

use proc_macro2::{Ident, Span, TokenStream};
use syn::{Member, Type};

use super::effects::Effects;
use crate::shape::{FunctionId, Length, Table, indices};
use crate::syntax::{bare, last_segment};

indices! {
    PieceId,
    LocalId,
    /// A wait's place in source order.
    WaitId,
    /// A value on its way from a wait, or from a block that holds one, to the statement that takes it.
    ValueId,
    DoubtId,
}

#[derive(Default)]
pub struct Graph {
    /// The items of the body's outermost block, and those of inner ones that must exist only once.
    pub items: TokenStream,
    /// The first is where the script starts.
    pub pieces: Table<PieceId, Piece>,
    /// The pieces in source order, in which types are inferred.
    pub order: Vec<PieceId>,
    /// In the order of declaration.
    pub locals: Table<LocalId, Local>,
    pub waits: Table<WaitId, Wait>,
    /// Each with its type, if a `let` gives one that can be named throughout the script.
    pub values: Table<ValueId, Option<Type>>,
    pub doubts: Table<DoubtId, Doubt>,
    /// The fields of the object that the script may hand out.
    pub fields: Vec<Member>,
    /// Its shared borrows of the object.
    pub looks: Effects,
}

/// A macro statement that names a local of an outer block, and so may have declared another of that name.
pub struct Doubt {
    pub local: LocalId,
    /// That of the name in the macro's input.
    pub span: Span,
    pub piece: PieceId,
    /// Another piece uses the name in the rest of the block, where it could only get the outer local.
    pub matters: bool,
}

/// A variable of a block that a wait cuts.
pub struct Local {
    pub name: Ident,
    /// Where generated code about it is shown: at the colon before its type, since an editor would take a name for that code.
    pub anchor: Span,
    pub is_mutable: bool,
    pub kind: LocalKind,
    pub piece: PieceId,
    /// Between these moments of the source it is in scope.
    pub scope: std::ops::Range<usize>,
    /// Its `let` gives it a value.
    pub has_value: bool,
    /// It stands somewhere as a value, which may move it.
    pub may_move: bool,
    /// It does so in a statement of its own block, which every path to the end of that takes.
    pub is_given_away: bool,
    /// The methods that are called on it, or on a part of it.
    pub methods: Vec<String>,
    /// Its name says that it is there to be dropped at the end of its scope, and it may have something to drop.
    pub is_guard: bool,
    /// The piece that declares it also uses it.
    pub is_used_at_home: bool,
    /// Something else of its name hides it somewhere.
    pub is_shadowed: bool,
    /// The outline counts it at the waits after its last use too.
    pub is_outlined_to_the_end: bool,
    /// Some other piece needs it.
    pub is_carried: bool,
}

impl Local {
    /// It is copied where it seems to be moved, and has nothing to drop.
    pub fn is_primitive(&self) -> bool {
        matches!(&self.kind, LocalKind::Typed(ty) if is_primitive(ty))
    }

    /// It has a value from its `let` to the end of its scope, unless a method takes it, to which the compiler objects.
    pub fn stays_whole(&self) -> bool {
        self.has_value && (!self.may_move || self.is_primitive())
    }
}

fn is_primitive(ty: &Type) -> bool {
    const PRIMITIVES: &[&str] =
        &["bool", "char", "f32", "f64", "i8", "i16", "i32", "i64", "isize", "u8", "u16", "u32", "u64", "usize"];
    last_segment(ty).is_some_and(|(name, _)| PRIMITIVES.iter().any(|it| name == it))
}

/// Whether the type shows that it has nothing to drop.
pub fn is_plain_data(ty: &Type) -> bool {
    is_primitive(ty) || matches!(bare(ty), Type::Reference(_))
}

#[derive(Clone)]
pub enum LocalKind {
    Typed(Box<Type>),
    /// That of a `for` loop.
    Counter {
        width: Width,
        variable: String,
        /// Its first and its last round as `i64`s, where its bound is a constant that the module can name.
        rounds: [Option<TokenStream>; 2],
    },
    /// The variable of a `for` loop, which its counter gives anew.
    Counted(LocalId),
    /// It cannot last, for this reason.
    Brief(Brief),
}

/// What is known of the integers that a `for` loop counts.
#[derive(Clone)]
pub enum Width {
    /// Its two bounds, which are constants that the module can name.
    Between(TokenStream, TokenStream),
    Bits32,
    Bits64,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Brief {
    Untyped,
    InPattern,
    Borrow,
    LocalType,
}

#[derive(Default)]
pub struct Piece {
    /// The moment of the source at which it starts.
    pub start: usize,
    /// What is in scope there besides locals, each with the moment at which it came.
    pub scope: Vec<(usize, Ambient)>,
    /// The lint attributes of the statements around it.
    pub lints: TokenStream,
    /// From the outside in.
    pub stand_ins: Vec<StandIn>,
    pub steps: Vec<Step>,
    /// `Some` if it goes on from a wait in a later update.
    pub resumes: Option<WaitId>,
    pub effects: Effects,
    pub successors: Vec<PieceId>,
    /// Each local of another piece that it reads, with the place.
    pub reads: Vec<(LocalId, Span)>,
    /// Those that it gives a new value before it reads them or can be left.
    pub overwrites: Vec<LocalId>,
    /// Those that it assigns to anywhere.
    pub assigns: Vec<LocalId>,
    /// The locals that it calls a method on.
    pub receivers: Vec<LocalId>,
    /// The locals that it is handed, in order.
    pub needs: Vec<LocalId>,
    /// Those of them whose values are never read again. A save may lack them.
    pub spares: Vec<LocalId>,
    /// Those of the spares that may have something to drop at the end of their scope, and so are `Option`s.
    pub holds: Vec<LocalId>,
    /// What the code before it may have done without a test for it.
    pub untested: Effects,
    /// Locals that it reads and cannot have, each with the error that stands in for its value.
    pub lost: Vec<(LocalId, TokenStream)>,
}

#[derive(Clone)]
pub enum Ambient {
    /// The items of an inner block, which each of its pieces repeats, and each local that one of them hides.
    Items(TokenStream, Vec<(LocalId, Span)>),
    /// A `macro_rules!`, which sees the locals before it.
    Macro(TokenStream),
}

/// Stands for a loop or a labelled block around a piece, so that `break` and `continue` need no rewriting, even where
/// a macro makes them.
pub struct StandIn {
    pub label: Option<syn::Label>,
    pub is_loop: bool,
    /// Where `continue` leads, if the piece has one.
    pub head: Option<PieceId>,
    /// What follows a `break`, if the piece has one. Its value is in [`broken`].
    pub after: Option<Vec<Step>>,
}

/// The variable that takes the value of a stand-in.
pub fn broken() -> Ident {
    crate::tokens::local("broken")
}

/// The variable that a value passes through.
pub fn carrier(value: ValueId) -> Ident {
    crate::tokens::local(&format!("value_{}", value.0))
}

pub enum Step {
    /// The user's own code.
    Code(TokenStream),
    /// A `let`, unless the steps before have it, and the locals that it declares.
    Let(TokenStream, Vec<LocalId>),
    /// Follows the macro statement.
    Doubt(DoubtId),
    Braces(Vec<Step>),
    Goto(PieceId),
    /// The code comes to a wait.
    Arrive(WaitId),
    /// It tries a wait again.
    Resume(WaitId),
    /// Starts a `for` loop over the range, which includes its end if the flag is set.
    Count {
        counter: LocalId,
        range: TokenStream,
        is_inclusive: bool,
        round: PieceId,
        after: PieceId,
    },
    /// Goes to the loop's next round.
    CountOn {
        counter: LocalId,
        round: PieceId,
        after: PieceId,
    },
    /// The script has reached its end.
    Finish,
}

pub struct Wait {
    pub kind: WaitKind,
    /// What a save records of it, in hex.
    pub clues: String,
    /// That of its `await`.
    pub span: Span,
    /// Those of its condition and its length.
    pub effects: Effects,
    /// Whether the arguments that are tried again could leave it, as with `?` or `break`.
    pub may_leave: bool,
    /// Its own if it is a sleep, and else that of its `.within(…)`.
    pub seconds: Option<TokenStream>,
    /// `Some` if it counts time.
    pub length: Option<Length>,
    /// Whether the locals that the length reads are kept, so that it can be evaluated for a save that lacks it.
    pub can_repeat_length: bool,
    pub result: Option<ValueId>,
    /// The piece that tries it again. What that needs is the wait's frame.
    pub resume: PieceId,
    pub after: PieceId,
}

pub enum WaitKind {
    Sleep,
    Until(TokenStream),
    NextUpdate,
    /// By its number.
    Event(usize),
    Call(Call),
}

pub struct Call {
    pub function: FunctionId,
    /// `self`, `super`, `super::<Base>` or `global`, then `.` and the function's name.
    pub callee: TokenStream,
    pub span: Span,
    /// Those that are evaluated once.
    pub arguments: Vec<TokenStream>,
    /// `dt` and the context.
    pub passed_on: Vec<TokenStream>,
    /// The conditions on which it is given up.
    pub unless: Vec<TokenStream>,
}

impl Wait {
    /// As the outline has it.
    pub fn letter(&self) -> char {
        match (&self.kind, self.seconds.is_some()) {
            (WaitKind::Sleep, _) => 's',
            (WaitKind::Until(_), false) => 'u',
            (WaitKind::Until(_), true) => 'w',
            (WaitKind::NextUpdate, _) => 'n',
            (WaitKind::Event(_), false) => 'e',
            (WaitKind::Event(_), true) => 'f',
            (WaitKind::Call(_), false) => 'c',
            (WaitKind::Call(_), true) => 'l',
        }
    }
}

impl Step {
    fn change_code(&mut self, change: &mut dyn FnMut(&mut TokenStream)) {
        match self {
            Self::Code(code) | Self::Let(code, _) | Self::Count { range: code, .. } => change(code),
            Self::Braces(steps) => steps.iter_mut().for_each(|step| step.change_code(change)),
            Self::Doubt(_)
            | Self::Goto(_)
            | Self::Arrive(_)
            | Self::Resume(_)
            | Self::CountOn { .. }
            | Self::Finish => {}
        }
    }
}

impl Graph {
    /// Hands `change` each stretch of the user's code.
    pub fn change_code(&mut self, change: &mut dyn FnMut(&mut TokenStream)) {
        change(&mut self.items);
        for piece in self.pieces.values_mut() {
            piece.steps.iter_mut().for_each(|step| step.change_code(change));
            piece.scope.iter_mut().for_each(|(_, Ambient::Items(code, _) | Ambient::Macro(code))| change(code));
        }
        for wait in self.waits.values_mut() {
            wait.seconds.iter_mut().for_each(&mut *change);
            match &mut wait.kind {
                WaitKind::Until(condition) => change(condition),
                WaitKind::Call(call) => call.arguments.iter_mut().chain(&mut call.unless).for_each(&mut *change),
                WaitKind::Sleep | WaitKind::NextUpdate | WaitKind::Event(_) => {}
            }
        }
    }

    /// Those of a wait's frame that are only held there.
    pub fn held(&self, wait: WaitId) -> &[LocalId] {
        &self.pieces[self.waits[wait].resume].holds
    }

    /// Those of a wait's frame that the code can go on without.
    pub fn spare(&self, wait: WaitId) -> &[LocalId] {
        &self.pieces[self.waits[wait].resume].spares
    }

    /// The locals that are kept at a wait.
    pub fn frame(&self, wait: WaitId) -> &[LocalId] {
        &self.pieces[self.waits[wait].resume].needs
    }
}
