//! Notes in the shape what subclasses must know of this class's signatures.

use super::class::{Class, Route};
use super::ir::Version;
use crate::analyze::HandlerId;
use crate::shape::{FunctionId, Openness, Role, Table};
use crate::syntax::{Mentions, Param};

pub fn note(class: &mut Class, versions: &Table<HandlerId, Version>) {
    for (function, first) in class.declarations.clone() {
        class.model.shape.functions[function].probed = is_probed(class, function, first);
    }
    let level = class.shape.level();
    class.model.shape.classes[level].trait_params = trait_params(class, versions);
}

/// Whether the function's result has to be asked about, should a subclass ignore it.
fn is_probed(class: &Class, function: FunctionId, first: HandlerId) -> bool {
    let handler = &class.handlers[first];
    let Some(result) = handler.syntax.result().filter(|_| class.routes[function] == Route::Table) else { return false };
    let own = handler.syntax.signature.generics.params.iter().map(|param| Param::of(param).name());
    let mut generics = class.names[handler.naming].params.iter().map(Param::name).chain(own).chain(["Self".to_owned()]);
    !generics.any(|name| result.mentions(&name)) && !class.is_ever_empty(function)
}

/// The generic parameters that the class trait takes: its parent's, and those that its signatures name.
fn trait_params(class: &Class, versions: &Table<HandlerId, Version>) -> Vec<usize> {
    let of_context = class.shape.context.iter().flat_map(|context| &context.params);
    let inherited: Vec<_> = of_context.chain(class.shape.classes.values().flat_map(|it| &it.trait_params)).collect();
    let is_used = |param: &usize| {
        let mut firsts = class.declarations.iter().map(|(&function, &first)| (function, &versions[first]));
        let name = class.header.params[*param].name();
        inherited.contains(&param)
            || firsts
                .any(|(function, first)| class.is_in_class_trait(function, first) && first.canonical.mentions(&name))
    };
    (0..class.header.params.len()).filter(is_used).collect()
}

impl Class {
    pub fn is_in_class_trait(&self, function: FunctionId, first: &Version) -> bool {
        let declared = &self.shape.functions[function];
        let names_kind = self.header.kind.as_ref().is_some_and(|kind| first.canonical.mentions(&kind.name()));
        declared.role == Role::Method && declared.openness == Openness::Public && !names_kind
    }
}
