//! Checks the list of parts, and puts their items after the class's.

use std::collections::HashSet;

use quote::quote;

use crate::analyze::model::Part;
use crate::diagnostic::Errors;
use crate::shape::{PartId, Shape, Table};
use crate::syntax::{self, Item, ModuleHead, Owner, Qualifier, owners};
use crate::tokens::name_of;

pub struct Listed {
    /// The class's own are first.
    pub parts: Table<PartId, Part>,
    pub qualifiers: Table<PartId, Qualifier>,
    /// By item: the part that it stands in.
    pub homes: Vec<Option<PartId>>,
}

pub fn add(
    items: &mut Vec<Item>,
    parts: Vec<syntax::Part>,
    parent: &Shape,
    class: &ModuleHead,
    errors: &mut Errors,
) -> Listed {
    let mut names = HashSet::new();
    let mut is_sound = |part: &syntax::Part| {
        let mistake = mistake(part, &mut names, parent, class);
        mistake.map(|message| errors.over(&part.listed, message)).is_none()
    };
    let mut sound: Vec<_> = parts.into_iter().filter(&mut is_sound).collect();
    sound.sort_by_key(|part| part.of.is_none());

    let mut homes = vec![None; items.len()];
    let mut parts = Table::default();
    for syntax::Part { listed, of, module, imports } in sound {
        let is_shared = of.is_none();
        let owners = is_shared.then(|| owners(&module));
        let id = parts.push(Part { listed, is_shared, head: module.head, imports, items: Vec::new() });
        for (place, mut item) in module.items.into_iter().enumerate() {
            if let Item::Impl(block) = &mut item {
                block.part = Some(id);
            }
            // The part has reported a state's block that names a type.
            let is_refused = item.as_impl().is_some_and(|block| block.state.is_some() && !block.is_for_self);
            if owners.as_ref().is_none_or(|all| all[place] != Owner::Part && !is_refused) {
                items.push(item);
                homes.push(Some(id));
            }
        }
    }

    let own_states = items.iter().filter_map(|item| item.as_impl()?.state.as_ref()).map(|(name, _)| name_of(name));
    let states: Vec<_> = parent.states.values().map(|state| state.name.clone()).chain(own_states).collect();
    let qualifiers = parts.map(|id: PartId, part| {
        let scope = Part::scope_name(id);
        part.imports.qualifier(&Part::windows(id), quote!(__statekit::#scope), states.iter())
    });
    Listed { parts, qualifiers, homes }
}

fn mistake(part: &syntax::Part, names: &mut HashSet<String>, parent: &Shape, class: &ModuleHead) -> Option<String> {
    let name = name_of(&part.module.head.name);
    let owner = part.of.as_ref().and_then(|of| of.segments.last()).map(|last| name_of(&last.ident));
    let inherited = parent.blocks.values().find(|block| part.of.is_none() && block.part.as_ref() == Some(&name));
    if let Some(owner) = owner.filter(|owner| *owner != name_of(&class.name)) {
        Some(format!("`{name}` is a part of `{owner}` alone; remove it here, or share it by removing its `of`"))
    } else if let Some(block) = inherited {
        let class = &parent.classes[block.class].name;
        Some(format!(
            "the parent `{class}` lists a part `{name}` already; remove it here, or rename one of two that differ"
        ))
    } else if !names.insert(name.clone()) {
        Some(format!("the part `{name}` is listed twice; keep one, or rename one of two that differ"))
    } else {
        None
    }
}
