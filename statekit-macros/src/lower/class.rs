//! A checked class, with the way that calls of each function take.

use std::ops::Deref;

use proc_macro2::Span;
use quote::quote;
use syn::{Type, WherePredicate, parse_quote};

use crate::analyze::Model;
use crate::shape::{BlockId, FunctionId, Level, Role, StateKey, Table};
use crate::syntax::{Param, Qualifier, apply};
use crate::tokens::ident;

pub struct Class {
    pub model: Model,
    pub routes: Table<FunctionId, Route>,
    /// In the order of the model's. The first is the header's own.
    pub names: Vec<Naming>,
}

/// How a call finds its version.
#[derive(Clone, Copy, PartialEq)]
pub enum Route {
    /// It is a hook or a label, which only the engine runs.
    Engine,
    /// Its one version is the method itself.
    Direct,
    /// By a `match` on the state.
    Match,
    /// Through the real class's table, because an open class introduced it.
    Table,
}

/// The class's header, with the generic parameters named as some of its blocks name them.
pub struct Naming {
    /// The one for the subclass is last.
    pub params: Vec<Param>,
    pub kind: Option<Param>,
    pub object: Type,
    pub predicates: Vec<WherePredicate>,
    /// With its lifetimes elided, or `()`.
    pub context: Type,
}

impl Deref for Class {
    type Target = Model;

    fn deref(&self) -> &Model {
        &self.model
    }
}

impl Class {
    pub fn new(model: Model) -> Self {
        let mut has_choice = model.shape.functions.map(|_, _| false);
        let mut has_version = has_choice.clone();
        for block in model.shape.blocks.values() {
            for function in block.versions.iter().map(|version| version.function) {
                has_choice[function] |= std::mem::replace(&mut has_version[function], true) || block.state.is_some();
            }
            block.conditions.iter().for_each(|condition| has_choice[condition.function] = true);
        }
        let timers = model.shape.timers.iter().map(|timer| &timer.function);
        timers
            .chain(&model.shape.switches)
            .chain(&model.shape.events)
            .for_each(|&function| has_choice[function] = true);

        let routes = has_choice.map(|function, &has_choice| route(&model, function, has_choice));
        let mut class = Self { model, routes, names: Vec::new() };
        class.names = (0..class.namings.len()).map(|naming| class.renamed(naming)).collect();
        class
    }

    /// A part does not have the names of the class's module, so it reaches the types there through aliases.
    fn renamed(&self, naming: usize) -> Naming {
        let renaming = self.namings[naming].reversed();
        let part = self.naming_parts[naming];
        let params: Vec<_> = self.header.all_params().map(|param| renaming.param(param)).collect();
        let arguments = apply(&params, None);
        let object =
            part.map_or_else(|| renaming.ty(self.header.object()), |_| parse_quote!(__statekit::__Object #arguments));
        let context = self.context.clone().filter(|_| part.is_none()).unwrap_or_else(|| self.context_alias());
        let for_predicates = renaming.clone().with(self.is_shared(part).then(|| self.own_names()));
        Naming {
            params,
            kind: self.header.kind.as_ref().map(|kind| renaming.param(kind)),
            object,
            predicates: self.header.predicates.iter().map(|predicate| for_predicates.predicate(predicate)).collect(),
            context: renaming.ty(&context),
        }
    }

    /// Spells the names of the class's module for a shared part, whose code stands in a module inside that.
    fn own_names(&self) -> Qualifier {
        let module = quote!(__statekit::__class);
        let named = self.items.iter().flat_map(|item| &item.names).map(|name| {
            let ident = ident(name, Span::call_site());
            (name.clone(), quote!(#module::#ident))
        });
        let relative = vec![module.clone(), quote!(#module::__outside)];
        Qualifier::new(named, Some(module.clone()), relative).keeping(self.header.all_params().cloned())
    }

    fn context_alias(&self) -> Type {
        let Some(context) = &self.shape.context else { return parse_quote!(()) };
        let elided = Param::Lifetime(parse_quote!('_));
        let params = context.params.iter().map(|&param| &self.header.params[param]);
        let arguments = apply(std::iter::repeat_n(&elided, context.lifetimes).chain(params), None);
        let root = self.level(Level(0));
        parse_quote!(#root::__Context #arguments)
    }

    /// The block whose body runs for the function in that state. `None` if nothing does.
    pub fn running(&self, state: StateKey, function: FunctionId) -> Option<BlockId> {
        self.lookup.running(&self.shape, state, function)
    }

    /// The block whose body a `super` or `global` call runs.
    pub fn reached(&self, site: &crate::shape::Site) -> Option<BlockId> {
        self.shape.with_body(self.lookup.reached(&self.shape, site), site.function)
    }

    /// Whether a `super` or `global` call can end up in the version that does nothing.
    pub fn has_empty_site(&self, function: FunctionId) -> bool {
        self.shape.sites.values().any(|site| site.function == function && self.reached(site).is_none())
    }

    /// Whether any call can, in an object of exactly this class.
    pub fn is_ever_empty(&self, function: FunctionId) -> bool {
        self.shape.concrete().any(|state| self.running(state, function).is_none()) || self.has_empty_site(function)
    }
}

fn route(model: &Model, function: FunctionId, has_choice: bool) -> Route {
    let declared = &model.shape.functions[function];
    // A subclass's methods stand in one `impl` of a trait, which has the header's names.
    let is_renamed = |first: &_| model.handlers[*first].naming > 0 && model.shape.parent().is_some();
    match declared.role {
        Role::Hook | Role::Label => Route::Engine,
        _ if declared.fixed.is_some() && !model.declarations.get(&function).is_some_and(is_renamed) => Route::Direct,
        _ if declared.fixed.is_none() && model.shape.classes[declared.class].kind_argument.is_some() => Route::Table,
        Role::Method if !has_choice && !model.is_in_chain() => Route::Direct,
        Role::Method | Role::Latent => Route::Match,
    }
}
