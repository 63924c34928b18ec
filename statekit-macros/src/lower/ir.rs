//! What is handed to the code generator.

use std::collections::{BTreeMap, HashSet};
use std::ops::Deref;

use proc_macro2::{Delimiter, Group, Ident, TokenStream};
use quote::{format_ident, quote};
use syn::{Signature, Type};

use super::candidates::Candidates;
use super::class::Class;
use super::depths::Calls;
use crate::analyze::{Handler, HandlerId};
use crate::script::{Graph, LocalId, WaitId};
use crate::shape::{FrameId, FunctionId, PartId, Table};
use crate::syntax::Attributes;
use crate::tokens::group;

pub struct Ir {
    class: Class,
    pub versions: Table<HandlerId, Version>,
    /// By function: the handlers of this class that are versions of it.
    pub handlers_of: Table<FunctionId, Vec<HandlerId>>,
    /// Those of this class's scripts.
    pub frames: BTreeMap<FrameId, Frame>,
    pub calls: Calls,
    pub candidates: Candidates,
    /// By part: the members of the hidden type `__Constants` that it defines.
    pub constants: Table<PartId, Vec<TokenStream>>,
}

impl Ir {
    pub(super) fn new(
        class: Class,
        versions: Table<HandlerId, Version>,
        frames: BTreeMap<FrameId, Frame>,
        calls: Calls,
        constants: Table<PartId, Vec<TokenStream>>,
    ) -> Self {
        let mut handlers_of = class.shape.functions.map(|_, _| Vec::new());
        for (id, handler) in class.handlers.iter() {
            handler.function.into_iter().for_each(|function| handlers_of[function].push(id));
        }
        let candidates = Candidates::of(&class);
        Self { class, versions, handlers_of, frames, calls, candidates, constants }
    }

    /// Whether a version wants to know its caller, which every layer between the two then has to pass on.
    pub fn tracks_caller(&self, function: FunctionId) -> bool {
        self.handlers_of[function].iter().any(|&id| self.handlers[id].syntax.attributes.named("track_caller").is_some())
    }
}

impl Deref for Ir {
    type Target = Class;

    fn deref(&self) -> &Class {
        &self.class
    }
}

/// The method that holds a handler's body.
pub struct Version {
    /// In its block's names for the generic parameters.
    pub own: Signature,
    /// In the header's.
    pub canonical: Signature,
    pub inner_attributes: TokenStream,
    /// Statements that go before the user's.
    pub prelude: TokenStream,
    pub body: Body,
}

impl Version {
    /// The body with its braces. `script` has the statements of a script.
    pub fn braces(&self, handler: &Handler, script: Option<TokenStream>) -> Group {
        let Self { inner_attributes, prelude, .. } = self;
        let written = &handler.syntax.body;
        let statements = if let Body::Statements(statements) = &self.body { Some(statements) } else { script.as_ref() };
        statements.map_or_else(
            || written.clone(),
            |it| group(Delimiter::Brace, written.span(), quote!(#inner_attributes #prelude #it)),
        )
    }
}

impl Script {
    /// The bit of each of these locals in the pool.
    pub fn bits(&self, locals: &[LocalId]) -> u128 {
        bits(&self.pool, locals)
    }
}

pub(super) fn bits(pool: &[LocalId], locals: &[LocalId]) -> u128 {
    locals.iter().filter_map(|local| pool.binary_search(local).ok()).map(|place| 1 << place).sum()
}

pub enum Body {
    AsWritten,
    Statements(TokenStream),
    Script(Box<Script>),
    /// That of a script which does not parse.
    Unparsed(TokenStream),
}

pub struct Script {
    pub graph: Graph,
    /// Its first position. Each wait has one of those that follow.
    pub start: usize,
    pub frames: Table<WaitId, Option<FrameId>>,
    /// If all its waits share one frame, the local for each field of that. Otherwise there are none.
    pub pool: Vec<LocalId>,
    pub callees: Table<WaitId, Option<Callee>>,
}

/// How a script calls a latent function.
pub struct Callee {
    pub path: TokenStream,
    /// The arguments before the script's own.
    pub leading: TokenStream,
}

/// The locals that a script keeps at some of its waits.
pub struct Frame {
    pub fields: Vec<Field>,
    pub fillings: Vec<Filling>,
    /// It has room for every local of its script.
    pub is_pool: bool,
}

/// The fields of a frame that are filled at one wait, as bits.
pub struct Filling {
    pub position: usize,
    pub all: u128,
    /// Those whose values are read again.
    pub needed: u128,
}

impl Frame {
    /// The name of the struct's field at this place.
    pub fn member(place: usize) -> Ident {
        format_ident!("local{place}")
    }

    /// The types that must have a trait for the frame to have it.
    pub fn deciding_types(&self) -> impl Iterator<Item = &Type> {
        let mut seen = HashSet::new();
        let deciding = self.fields.iter().filter(|field| field.kind == FieldKind::Value);
        deciding.map(|field| &field.ty).filter(move |ty| seen.insert(*ty))
    }
}

pub struct Field {
    /// As `Debug` and the first form of a saved `State` have it.
    pub outlined_name: String,
    pub saved: SavedAs,
    /// In the header's names.
    pub ty: Type,
    pub kind: FieldKind,
    /// It is in a pool, or it is only held and a save may lack it.
    pub is_optional: bool,
}

pub enum SavedAs {
    Value {
        name: String,
        type_digest: u8,
        is_primitive: bool,
    },
    /// With its first and its last round, where those are constants.
    Counter {
        rounds: [Option<TokenStream>; 2],
    },
}

#[derive(Clone, Copy, PartialEq)]
pub enum FieldKind {
    Value,
    /// It compares and hashes by its bits.
    Float,
    Counter,
}
