//! A class that has been checked. Whatever was wrong in it has been reported and mended.

use std::collections::{BTreeMap, HashMap};

use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote};
use syn::{Attribute, DeriveInput, Expr, Path, Type, TypeParamBound, WherePredicate};

use crate::shape::{BlockId, FunctionId, Hook, Lookup, PartId, Role, Shape, StateKey, Table, indices};
use crate::syntax::{
    Function, Impl, Imports, ModuleHead, Other, Param, Receiver, Renaming, StateOptions, with_unit_for,
};
use crate::tokens::{name_of, text};

indices! {
    HandlerId,
}

pub struct Model {
    pub head: ModuleHead,
    /// Without its scripts and its `super` and `global` calls, which later stages find.
    pub shape: Shape,
    pub lookup: Lookup,
    pub state_keys: HashMap<String, StateKey>,
    pub function_ids: HashMap<String, FunctionId>,
    pub header: Header,
    /// From each way in which blocks name the generic parameters to the header's. The first changes nothing.
    pub namings: Vec<Renaming>,
    /// By naming: the part whose blocks have it. No two modules share one.
    pub naming_parts: Vec<Option<PartId>>,
    pub parts: Table<PartId, Part>,
    /// The path of the `statekit` crate, if it was given.
    pub runtime: Option<Path>,
    /// The context as written, in a root class.
    pub context: Option<Type>,
    /// The path of the parent's module.
    pub parent: Option<Path>,
    pub id_attributes: Vec<syn::Meta>,
    /// The states that this class declares.
    pub states: BTreeMap<StateKey, OwnState>,
    pub handlers: Table<HandlerId, Handler>,
    /// The first declaration of each function that the class introduces.
    pub declarations: BTreeMap<FunctionId, HandlerId>,
    /// The seconds of each `after`.
    pub afters: Vec<(BlockId, Expr)>,
    /// Blocks whose `extends` was refused.
    pub lost_bases: Vec<BlockId>,
    /// Where `derive(..)` names a trait of serde.
    pub serde_promise: Option<Span>,
    /// Where a root class has the option `authored`.
    pub authored_option: Option<Span>,
    /// Timer functions whose signature has been reported, and which must not be called.
    pub refused_timers: Vec<FunctionId>,
    pub ignored: Vec<(FunctionId, Span)>,
    /// States named in attributes and in the heads of blocks, which editors should be able to follow.
    pub mentions: Vec<Ident>,
    /// With their handlers taken out. Those of the parts too.
    pub blocks: Vec<Block>,
    pub items: Vec<Other>,
}

/// The type and generics that all blocks of the class share.
pub struct Header {
    /// The class's own struct.
    pub name: Ident,
    /// The object's type, then each subclass's struct inside it, down to this class's.
    pub levels: Vec<Type>,
    /// From the root class down, less `kind`.
    pub params: Vec<Param>,
    /// The parameter of an open class that takes its subclass.
    pub kind: Option<Param>,
    pub kind_bounds: Vec<TypeParamBound>,
    /// What any block requires.
    pub predicates: Vec<WherePredicate>,
    /// What it takes to hold a `State`, which the struct's own bounds must imply.
    pub storage_predicates: Vec<WherePredicate>,
}

impl Header {
    pub fn object(&self) -> &Type {
        &self.levels[0]
    }

    /// The type for an object of exactly this class, which has `()` for its subclass.
    pub fn exactly(&self, ty: &Type) -> Type {
        self.kind.as_ref().map_or_else(|| ty.clone(), |kind| with_unit_for(ty, kind))
    }

    /// Every generic parameter, the one for the subclass last.
    pub fn all_params(&self) -> impl Iterator<Item = &Param> {
        self.params.iter().chain(&self.kind)
    }
}

pub(super) fn is_static(bound: &TypeParamBound) -> bool {
    matches!(bound, TypeParamBound::Lifetime(lifetime) if lifetime.ident == "static")
}

pub struct OwnState {
    pub name: Ident,
    pub attributes: Vec<Attribute>,
    pub data: Option<DeriveInput>,
    /// The part that the data stands in.
    pub data_part: Option<PartId>,
}

pub struct Part {
    /// As the class names it.
    pub listed: Path,
    /// It is for any class.
    pub is_shared: bool,
    pub head: ModuleHead,
    pub imports: Imports,
    /// What passes through. Of a shared part, only what each class has a copy of.
    pub items: Vec<Other>,
}

impl Part {
    pub fn name(&self) -> String {
        name_of(&self.head.name)
    }

    /// What the class's hidden module calls the module of the part's windows.
    pub fn windows_name(id: PartId) -> Ident {
        format_ident!("__part{}", id.0)
    }

    pub fn windows(id: PartId) -> TokenStream {
        let name = Self::windows_name(id);
        quote!(__statekit::#name)
    }

    /// The hidden module that has what the part's globs bring, and what the class's module has.
    pub fn scope_name(id: PartId) -> Ident {
        format_ident!("__scope{}", id.0)
    }
}

/// An `impl` of the class.
pub struct Block {
    /// The block of the shape that it adds to.
    pub id: BlockId,
    pub syntax: Impl,
    pub naming: usize,
    /// It repeats an earlier block of the same state, and that has been reported.
    pub is_repeated: bool,
}

impl Block {
    /// The name and the options of a state's block. Those of a repeated block count for nothing.
    pub fn options(&self) -> Option<&(Ident, StateOptions)> {
        self.syntax.state.as_ref().filter(|_| !self.is_repeated)
    }
}

pub struct Handler {
    pub block: BlockId,
    pub naming: usize,
    /// `None` if a mistake keeps it from being a version. Its body is compiled all the same.
    pub function: Option<FunctionId>,
    pub syntax: Function,
    pub receiver: Receiver,
    /// It has a variable named `global`, which has been reported.
    pub global_is_variable: bool,
    /// Its name is both a label's and a function's, which has been reported.
    pub clashes: bool,
}

impl Handler {
    pub fn hook(&self) -> Option<&'static Hook> {
        Hook::of(self.function?)
    }
}

impl Model {
    pub(super) fn new(
        head: ModuleHead,
        shape: Shape,
        header: Header,
        namings: Vec<(Renaming, Option<PartId>)>,
        parts: Table<PartId, Part>,
    ) -> Self {
        let (namings, naming_parts) = namings.into_iter().unzip();
        Self {
            head,
            lookup: Lookup::new(&Shape::default()),
            state_keys: shape.states.iter().map(|(key, state)| (state.name.clone(), key)).collect(),
            function_ids: shape.functions.iter().map(|(id, function)| (function.name.clone(), id)).collect(),
            shape,
            header,
            namings,
            naming_parts,
            parts,
            runtime: None,
            context: None,
            parent: None,
            id_attributes: Vec::new(),
            states: BTreeMap::new(),
            handlers: Table::default(),
            declarations: BTreeMap::new(),
            afters: Vec::new(),
            lost_bases: Vec::new(),
            serde_promise: None,
            authored_option: None,
            refused_timers: Vec::new(),
            ignored: Vec::new(),
            mentions: Vec::new(),
            blocks: Vec::new(),
            items: Vec::new(),
        }
    }

    pub fn is_open(&self) -> bool {
        self.header.kind.is_some()
    }

    /// Whether its bounds say that no object of it, or of a subclass, borrows anything.
    pub fn is_static(&self) -> bool {
        let is_bound = |param: &Param| {
            self.header.predicates.iter().any(|predicate| match predicate {
                WherePredicate::Type(it) => text(&it.bounded_ty) == param.name() && it.bounds.iter().any(is_static),
                WherePredicate::Lifetime(it) => {
                    it.lifetime.to_string() == param.name() && it.bounds.iter().any(|bound| bound.ident == "static")
                }
                _ => false,
            })
        };
        (!self.is_open() || self.shape.has_static_kind)
            && self.header.params.iter().all(|param| matches!(param, Param::Const(..)) || is_bound(param))
    }

    pub fn is_shared(&self, part: Option<PartId>) -> bool {
        part.is_some_and(|part| self.parts[part].is_shared)
    }

    pub fn has_own_parts(&self) -> bool {
        self.parts.values().any(|part| !part.is_shared)
    }

    /// The part that a handler stands in.
    pub fn part_of(&self, handler: &Handler) -> Option<PartId> {
        self.naming_parts[handler.naming]
    }

    /// What passes through a part, or else the class's module.
    pub fn items_mut(&mut self, part: Option<PartId>) -> &mut Vec<Other> {
        part.map_or(&mut self.items, |part| &mut self.parts[part].items)
    }

    /// For a message.
    pub fn place_of(&self, part: Option<PartId>) -> String {
        part.map_or("the class's module".to_owned(), |part| format!("the part `{}`", self.parts[part].name()))
    }

    /// What ends the message of a mistake in a shared part, which may be a mistake in one class alone.
    pub fn remark_on(&self, part: Option<PartId>) -> Option<String> {
        self.is_shared(part).then(|| format!(" (in {}, for `{}`)", self.place_of(part), self.shape.class().name))
    }

    /// Whether it is open or has a parent.
    pub fn is_in_chain(&self) -> bool {
        self.is_open() || self.shape.parent().is_some()
    }

    pub fn state(&self, name: &Ident) -> Option<StateKey> {
        self.state_keys.get(&name_of(name)).copied()
    }

    pub fn function(&self, name: &Ident) -> Option<FunctionId> {
        self.function_ids.get(&name_of(name)).copied()
    }

    /// The function that a call by this name runs, if it has this role.
    pub fn function_as(&self, name: &Ident, role: Role) -> Option<FunctionId> {
        self.function(name).filter(|&function| self.shape.functions[function].role == role)
    }

    /// Whether a method of this name takes a target.
    pub fn takes_target(&self, method: &Ident) -> bool {
        method == "goto" || self.shape.stack > 0 && (method == "push_state" || method == "replace_state")
    }

    /// The state of the block that a handler stands in.
    pub fn home(&self, handler: &Handler) -> Option<StateKey> {
        self.shape.blocks[handler.block].state
    }
}
