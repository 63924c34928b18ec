//! A class that has been checked. Whatever was wrong in it has been reported and mended, so generation cannot fail.

use std::collections::HashMap;

use proc_macro2::{Span, TokenStream};

use crate::resolve::Lookup;
use crate::shape::{BlockId, FunctionId, Hook, Shape, StateKey};
use crate::syntax::{Attribute, Function, GenericParam, Impl, Receiver, Tokens, TypeItem};
use crate::tokens::Name;

pub struct Class {
    pub shape: Shape,
    pub lookup: Lookup,
    pub names: Names,
    pub header: Header,
    /// The path of the `statekit` crate.
    pub runtime: Tokens,
    /// The context as written, in a root class.
    pub context: Option<Tokens>,
    /// The path of the parent's module.
    pub parent: Option<Tokens>,
    pub own: Own,
}

#[derive(Default)]
pub struct Names {
    pub states: HashMap<String, StateKey>,
    pub functions: HashMap<String, FunctionId>,
}

/// Each name with its place.
pub fn numbered(names: &mut dyn Iterator<Item = &String>) -> HashMap<String, usize> {
    let mut places = HashMap::new();
    for (place, name) in names.enumerate() {
        places.insert(name.clone(), place);
    }
    places
}

/// The type and generics that all blocks of the class share.
pub struct Header {
    /// The class's own struct.
    pub name: Name,
    /// The object's type, then each subclass's struct inside it, down to this class's.
    pub levels: Vec<Tokens>,
    /// From the root class down, less `kind`.
    pub params: Vec<GenericParam>,
    /// The parameter of an open class that takes its subclass.
    pub kind: Option<GenericParam>,
    pub kind_bounds: Vec<Tokens>,
    /// What any block requires.
    pub predicates: Vec<Tokens>,
    /// What it takes to hold a `State`, which the struct's own bounds must imply.
    pub storage_predicates: Vec<Tokens>,
}

/// What this class's module declares, with its tokens.
#[derive(Default)]
pub struct Own {
    pub states: Vec<OwnState>,
    pub handlers: Vec<Handler>,
    /// Each function that the class introduces, with the place in `handlers` of its first declaration.
    pub declarations: Vec<(FunctionId, usize)>,
    /// The functions that have a version [in an arm](Handler::in_arm).
    pub with_arms: Vec<FunctionId>,
    /// The seconds of each `after`.
    pub timers: Vec<(BlockId, Tokens)>,
    /// Blocks whose `extends` was refused.
    pub lost_bases: Vec<BlockId>,
    /// Where `derive(..)` names a trait of serde.
    pub serde_promise: Option<Span>,
    pub ignored: Vec<(FunctionId, Span)>,
    /// States named in attributes and in the heads of blocks, which editors should be able to follow.
    pub mentions: Vec<Name>,
    /// Each block with its versions taken out.
    pub remainders: Vec<Impl>,
    pub items: Vec<Tokens>,
}

impl Own {
    /// The place in `handlers` of the function's first declaration, if this class introduces it.
    pub fn declaration(&self, function: FunctionId) -> Option<usize> {
        let first = self.declarations.first()?.0;
        Some(self.declarations.get(function.checked_sub(first)?)?.1)
    }
}

pub struct OwnState {
    pub key: StateKey,
    pub name: Name,
    pub attributes: Vec<Attribute>,
    pub data: Option<TypeItem>,
}

pub struct Handler {
    pub block: BlockId,
    /// `None` if a mistake keeps it from being a version. Its body is compiled all the same.
    pub function: Option<FunctionId>,
    pub syntax: Function,
    pub receiver: Receiver,
    /// What is between the braces, once `super`, `global` and waits have been rewritten. `None` if there are none.
    pub rewritten: Option<TokenStream>,
    /// Its body stands in an arm of its function's `match`, and has no method.
    pub in_arm: bool,
}

impl Handler {
    pub fn hook(&self) -> Option<Hook> {
        Hook::of(self.function?)
    }
}

impl Class {
    pub fn is_open(&self) -> bool {
        self.header.kind.is_some()
    }

    /// Whether it is open or has a parent.
    pub fn is_in_chain(&self) -> bool {
        self.is_open() || self.parent.is_some()
    }

    /// Whether calls of the function go through a table, because an open class introduced it.
    pub fn is_virtual(&self, function: FunctionId) -> bool {
        let declared = &self.shape.functions[function];
        self.is_method(function)
            && declared.fixed.is_none()
            && self.shape.classes[declared.class].kind_argument.is_some()
    }

    /// Whether the function is neither a hook nor a label.
    pub fn is_method(&self, function: FunctionId) -> bool {
        Hook::of(function).is_none() && self.shape.functions[function].label.is_none()
    }

    /// Whether the function's one version is the method itself, with nothing to choose.
    pub fn is_direct(&self, function: FunctionId) -> bool {
        let is_only_global = || {
            self.shape.blocks.iter().all(|block| match block.state {
                Some(_) => block.version(function).is_none(),
                None => block.conditions.iter().all(|condition| condition.function != function),
            })
        };
        self.shape.functions[function].fixed.is_some()
            || !self.is_in_chain() && self.is_method(function) && is_only_global()
    }

    /// `block`, unless it ignores the function.
    pub fn with_body(&self, block: Option<BlockId>, function: FunctionId) -> Option<BlockId> {
        block.filter(|&block| self.shape.blocks[block].version(function).is_some_and(|version| !version.ignored))
    }

    /// The block whose body runs for the function in that state. `None` if nothing does.
    pub fn running(&self, state: StateKey, function: FunctionId) -> Option<BlockId> {
        self.with_body(self.lookup.first(&self.shape, state, function), function)
    }
}
