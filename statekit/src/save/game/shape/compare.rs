//! Compares what a release had with today's class, apart from the scripts.

use std::format;
use std::prelude::rust_2024::*;

use super::describe::families;
use super::file::{Class, State};
use super::findings::Findings;
use super::scripts::Scripts;
use crate::id::StateId;
use crate::meta::catalog::NONE;
use crate::save::game::fields;
use crate::serial::find;
use crate::serial::names::SavedId;
use crate::state::class::{Flat, Stateful};
use crate::state::saved::SavedFields;
use crate::storage::layout::Layout;
use crate::storage::many::Many;
use crate::storage::stored::SaveData;
use crate::storage::tree::Tree;

pub fn class<C: Stateful<__Layout: SaveData> + SavedFields>(old: &Class, findings: &mut Findings) {
    for field in &old.fields {
        if !fields::names::<C>().any(|(name, aliases)| name == field || aliases.contains(&field.as_str())) {
            findings.adjusted(format_args!("the field `{field}` is dropped"), keep_or_alias(field));
        }
    }
    let mut scripts = Scripts::new(old);
    for (name, state) in &old.states {
        if let Some(id) = self::state::<Flat<C>>(name, state, findings) {
            scripts.compare::<Flat<C>>(id, &state.labels, findings);
        }
    }
    functions::<Flat<C>>(old, findings);
    histories::<Flat<C>>(old, findings);
    stack::<Flat<C>>(old, findings);
    regions::<Flat<C>>(old, findings);
}

fn keep_or_alias(name: &str) -> String {
    format!("keep it, or give the one in its place `alias = \"{name}\"`")
}

/// Gives today's state, if that takes over the code.
fn state<L: Layout>(name: &str, old: &State, findings: &mut Findings) -> Option<L::Id> {
    let saved = SavedId::<L::Id>::parse(name);
    let line = saved.as_ref().ok().map(|saved| L::line_of(StateId::__key(saved.id)));
    let old_line = old.region.as_deref().map_or(Some(0), find::region::<L>);
    if let Some(region) = old.region.as_ref().filter(|_| old_line.is_none() && line.is_none_or(|line| line == 0)) {
        let mend = format!("keep its states in a region, or give the one in its place `alias = \"{region}\"`");
        findings.adjusted(format_args!("the state of the region `{region}` is dropped"), mend);
        return None;
    }
    let Ok(SavedId { id, is_replacement }) = saved else {
        let mend = format!("{}, or have another say `replaces = \"{name}\"`", keep_or_alias(name));
        findings.mismatch(format_args!("the state `{name}` is gone or abstract"), mend);
        return None;
    };
    if old_line.is_some() && old_line != line {
        findings.mismatch(format_args!("the state `{name}` is on another line"), "keep it where it was");
        return None;
    }
    if is_replacement {
        let mend = format!("accept that, or write `alias = \"{name}\"` if the state has only been renamed");
        findings.adjusted(format_args!("`{id}` takes the place of `{name}`, and starts afresh"), mend);
    }
    parts::<L>(SavedId { id, is_replacement }, old, findings);
    (!is_replacement).then_some(id)
}

/// The data and the `after`s of a state and its families.
fn parts<L: Layout>(SavedId { id, is_replacement }: SavedId<L::Id>, old: &State, findings: &mut Findings) {
    let catalog = L::Id::__CATALOG;
    let [data, afters] = families::<L>(id);
    let is_among = |keys: &[u16], name: &str| catalog.find(name).is_some_and(|key| keys.contains(&key));
    let added: Vec<_> = data.iter().filter(|&&key| !old.data.iter().any(|name| is_among(&[key], name))).collect();
    let renamed = added.iter().find(|&&&key| !(is_replacement && key == StateId::__key(id)));
    for name in old.data.iter().filter(|name| !is_among(&data, name)) {
        match renamed.filter(|_| find::is_unknown::<L>(name)) {
            Some(&&key) => findings.mismatch(
                format_args!("the data of `{name}` has no place, and `{}` would have none", catalog.name(key)),
                format_args!("give that `alias = \"{name}\"`, or have a state say `replaces = \"{name}\"` to drop it"),
            ),
            None => {
                findings.adjusted(format_args!("the data of `{name}` is dropped in `{id}`"), "keep it in that family")
            }
        }
    }
    added.into_iter().for_each(|&key| needs_default::<L>(key, findings));
    for name in old.after.iter().filter(|name| !is_among(&afters, name)) {
        let mend = if catalog.find(name).is_some() { "keep that `after`".into() } else { keep_or_alias(name) };
        findings.adjusted(format_args!("the running `after` of `{name}` is dropped in `{id}`"), mend);
    }
}

fn needs_default<L: Layout>(key: u16, findings: &mut Findings) {
    if !L::has_default(key) {
        let name = L::Id::__CATALOG.name(key);
        findings.mismatch(format_args!("old saves lack the data of `{name}`"), "derive `Default` for it");
    }
}

/// Whether an object that was in the family `old`, or was anywhere if that is `None`, is in today's `family`.
fn stays_in<L: Layout>(class: &Class, old: Option<&String>, family: u16) -> bool {
    let is_inside = |(name, state): (&String, &State)| {
        let id = SavedId::<L::Id>::parse(name).ok()?.id;
        let was_inside = old.map_or(L::line_of(StateId::__key(id)) == L::line_of(family), |it| {
            it == name || state.extends.contains(it)
        });
        was_inside.then(|| StateId::__within(id, family))
    };
    family == NONE || class.states.iter().filter_map(is_inside).all(|is_inside| is_inside)
}

fn functions<L: Layout>(old: &Class, findings: &mut Findings) {
    for (name, owner) in &old.timer_functions {
        let reason = format!("the running timer `{name}` is dropped");
        match find::timer_function::<L>(name).map(|timer| L::TIMER_FUNCTIONS[timer].owner) {
            None => findings.adjusted(reason, keep_or_alias(name)),
            Some(today) if stays_in::<L>(old, owner.as_ref(), today) => {}
            Some(_) => findings.adjusted(reason + " outside its new family", "declare it where it was"),
        }
    }
    for name in old.switches.iter().filter(|name| find::switch::<L>(name).is_none()) {
        findings.adjusted(format_args!("the switch `{name}` is dropped"), keep_or_alias(name));
    }
}

fn histories<L: Layout>(old: &Class, findings: &mut Findings) {
    for (family, states) in &old.histories {
        let Some(place) = find::history::<L>(family) else {
            findings.adjusted(format_args!("the history of `{family}` is dropped"), keep_or_alias(family));
            continue;
        };
        for state in states.iter().filter(|state| find::remembered::<L>(place, state).is_none()) {
            findings.adjusted(
                format_args!("the history of `{family}` is dropped if that was left in `{state}`"),
                format_args!("have a state of that family say `replaces = \"{state}\"`"),
            );
        }
    }
}

fn stack<L: Layout>(old: &Class, findings: &mut Findings) {
    let mend = format!("keep `stack = {}`", old.stack);
    match L::Stack::LEN {
        room if room >= old.stack => {}
        0 => findings.adjusted("what was paused is dropped", mend),
        _ => findings.mismatch("more states may be paused than there is room for", mend),
    }
    let mut ids: Vec<_> = old.states.keys().filter_map(|name| L::Id::__parse(name).ok()).collect();
    ids.sort();
    for merged in ids.chunk_by(PartialEq::eq).filter(|same| same.len() > 1 && old.stack > 0) {
        let reason = format!("a paused state is dropped if it and one above it are both `{}`", merged[0]);
        findings.adjusted(reason, "keep them apart");
    }
}

fn regions<L: Layout>(old: &Class, findings: &mut Findings) {
    for (line, region) in (1..).zip(L::REGIONS) {
        let is_on_line =
            |name: &str| SavedId::<L::Id>::parse(name).is_ok_and(|it| L::line_of(StateId::__key(it.id)) == line);
        let was = old.states.iter().find_map(|(name, state)| state.region.as_ref().filter(|_| is_on_line(name)));
        match was.and_then(|name| old.regions.get_key_value(name)) {
            Some((_, host)) if stays_in::<L>(old, host.as_ref(), region.host) => {}
            Some((name, _)) => {
                let reason = format!("the state of the region `{name}` is dropped outside its new host");
                findings.adjusted(reason, "keep it `within` the host that it had");
            }
            None => {
                let data = L::entered(region.key).map(|id| families::<L>(id)).into_iter().flat_map(|[data, _]| data);
                data.for_each(|key| needs_default::<L>(key, findings));
            }
        }
    }
}
