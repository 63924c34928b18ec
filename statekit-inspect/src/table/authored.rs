//! Reads what a table adds to its class.

use std::collections::HashMap;

use super::entries::{Entries, Place};
use super::registration::Registration;
use super::value::Value;
use crate::authoring::{Arrow, AuthoredState, Authoring};

pub fn authoring(table: &Registration, entries: &Entries) -> Authoring {
    let mut authoring = Authoring { table: Some(table.name.clone()), ..Authoring::default() };
    let mut lists = HashMap::<_, Vec<_>>::new();
    for (place, field, rules) in entries.cells() {
        let Some(verb) = table.verb_of(field) else { continue };
        let list = lists.entry((place.clone(), field)).or_default();
        for arrow in rules.items().iter().filter_map(|rule| arrow(entries, place, verb, rule)) {
            list.push(authoring.arrows.len());
            authoring.arrows.push(arrow);
        }
    }
    let mut verbs: Vec<_> = lists.keys().map(|(_, field)| *field).collect();
    verbs.sort_unstable();
    verbs.dedup();

    for row in entries.source.states() {
        let origins = verbs.iter().filter_map(|&verb| Some((entries.inherited(&Place::of(row.name), verb)?.0, verb)));
        authoring.applying.insert(row.name.into(), origins.flat_map(|list| &lists[&list]).copied().collect());
        let Some(base) = entries.base(row.name) else { continue };
        let of_compiled = || table.class.state(base).map(|state| state.default_child().unwrap_or(state).name());
        let Some(compiled) = authoring.states.get(base).map(|it| it.compiled).or_else(of_compiled) else { continue };
        let aliases: Vec<_> = entries.aliases(row.name).into_iter().map(String::from).collect();
        authoring.aliases.extend(aliases.iter().map(|alias| (alias.clone(), authoring.states.len())));
        authoring.states.insert(row.name.into(), AuthoredState { base: base.into(), compiled, aliases });
    }
    authoring
}

fn arrow(entries: &Entries, place: &Place, verb: &str, rule: &Value) -> Option<Arrow> {
    let to = entries.source.state(rule.field("to")?.as_text()?.split('.').next()?)?;
    let tests = if rule.field("if").is_some_and(|tests| !tests.items().is_empty()) { " if…" } else { "" };
    let object = place.object.as_ref().map(|id| format!(" @{id}")).unwrap_or_default();
    let from = Some(place.state.clone()).filter(|state| state != "*");
    Some(Arrow { from, to: to.into(), label: format!("on {verb}{tests}{object}") })
}
