//! Makes states of the entries that have `extends`.

use std::collections::HashMap;
use std::prelude::rust_2024::*;
use std::{format, slice};

use super::mistakes::Mistakes;
use super::read::value::Value;
use super::states::{ALL_STATES, AuthoredState, Slot, States};
use super::written::{Entry, OBJECT_MARK};
use crate::describe::Class;
use crate::meta::catalog::NONE;

const MAX_STATES: usize = 4096;
const MAX_LEVELS: usize = 128;

/// `None` if the table is past a limit. After any other mistake the tree is whole, so that the rest can be checked.
pub fn add_states(class: Class, entries: &[Entry], mistakes: &mut Mistakes) -> Option<States> {
    let mut states = States::compiled(class.catalog());
    let mut new = Vec::new();
    for entry in entries.iter().filter(|entry| entry.extends.is_some() || entry.alias.is_some()) {
        let (name, key) = (&entry.name, if entry.extends.is_some() { "extends" } else { "alias" });
        let problem = match &entry.object {
            Some(_) => Some(format!("`{key}` belongs in the class's entry, since a state is the same for all objects")),
            None if entry.extends.is_none() => {
                Some("only a new state, which has `extends`, can have an `alias`".into())
            }
            None if states.authored_names.contains_key(name.as_str()) => continue,
            None => unfit_name(&states, name).map(|problem| format!("`extends` makes a new state, but {problem}")),
        };
        if let Some(problem) = problem {
            mistakes.add(entry.object.as_deref(), format_args!("in the state `{name}`: {problem}"));
            continue;
        }
        if new.len() == MAX_STATES {
            mistakes.add(None, format_args!("a table can add {MAX_STATES} states at most, and this one has more"));
            return None;
        }
        if !class.is_authored() {
            let root = class.parents().last().unwrap_or(class.name());
            let problem = format!("`extends` makes a new state, which needs `#[states(authored)]` on `{root}`");
            mistakes.add(None, format_args!("in the state `{name}`: {problem}"));
        }
        states.authored_names.insert(name.as_str().into(), states.slot_of(new.len()));
        states.authored.push(AuthoredState { name: name.as_str().into(), base: states.root(), compiled: NONE });
        new.push(entry);
    }
    add_aliases(&mut states, &new, mistakes);
    let bases: Vec<_> = new.iter().map(|entry| base_of(class, &states, entry, mistakes)).collect();
    link(&mut states, &bases, mistakes)?;
    Some(states)
}

fn unfit_name(states: &States, name: &str) -> Option<String> {
    let is_plain = !name.is_empty()
        && name != ALL_STATES
        && name == name.trim()
        && !name.starts_with([OBJECT_MARK, '$'])
        && !name.contains(|c: char| c == '.' || c.is_control());
    match states.find(name) {
        Some(slot) if slot < states.root() => {
            Some(format!("`{name}` is the name of a compiled state of `{}`", states.catalog.class))
        }
        Some(slot) => Some(format!("`{name}` is a name of the state `{}` already", states.name(slot))),
        None if is_plain => None,
        None => Some(format!(
            "`{name}` cannot be a name; one is not empty or `*`, has no `.` and no spaces round it, and starts with \
             neither `@` nor `$`"
        )),
    }
}

fn add_aliases(states: &mut States, new: &[&Entry], mistakes: &mut Mistakes) {
    for (place, entry) in new.iter().enumerate() {
        let aliases = match &entry.alias {
            Some(Value::List(aliases)) => aliases,
            alias => alias.as_ref().map_or(&[][..], slice::from_ref),
        };
        for alias in aliases.iter().map(Value::as_text) {
            let no_text = || Some("expected a name in quotes, or a list of names".into());
            match (alias, alias.map_or_else(no_text, |alias| unfit_name(states, alias))) {
                (Some(alias), None) => _ = states.authored_names.insert(alias.into(), states.slot_of(place)),
                (_, problem) => add(mistakes, "alias", &entry.name, &problem.unwrap_or_default()),
            }
        }
    }
}

fn add(mistakes: &mut Mistakes, field: &str, state: &str, problem: &str) {
    mistakes.add(None, format_args!("in the field `{field}` of the state `{state}`: {problem}"));
}

/// After a mistake, the state that was likely meant.
fn base_of(class: Class, states: &States, entry: &Entry, mistakes: &mut Mistakes) -> Option<Slot> {
    let written = entry.extends.as_ref()?;
    let name = written.to_name(states.catalog.names);
    let base = states.find(&name);
    let (problem, meant) = match base.filter(|&base| base < states.root()).map(|base| class.state_at(base.0 as u16)) {
        Some(state) if state.region().is_some() => {
            (format!("`{name}` is in a region, and a new state extends one of the main line"), base)
        }
        Some(state) if state.is_abstract() && state.default_child().is_none() => {
            (format!("`{name}` is abstract and has no default, so it has no code to run; name a state inside it"), base)
        }
        _ if base.is_some() => return base,
        _ if written.as_text().is_none() => ("expected the name of one state, in quotes".into(), None),
        _ => {
            let mut names = states.names();
            names.retain(|known| *known != entry.name);
            let (advice, meant) = mistakes.advice(&name, &names);
            let meant = meant.and_then(|meant| states.catalog.find(meant)).map(Slot::from);
            (format!("`{}` has no state `{name}`{advice}", class.name()), meant)
        }
    };
    add(mistakes, "extends", &entry.name, &problem);
    meant
}

/// Hangs each state under its base, those above it first. A ring is cut where it is found.
fn link(states: &mut States, bases: &[Option<Slot>], mistakes: &mut Mistakes) -> Option<()> {
    let first = states.slot_of(0).0;
    let authored_base = |place: usize| bases[place]?.0.checked_sub(first);
    let mut levels = HashMap::new();
    for start in 0..bases.len() {
        let mut chain = Vec::new();
        let mut next = Some(start);
        while let Some(place) = next.filter(|place| !levels.contains_key(place)) {
            levels.insert(place, 0);
            chain.push(place);
            next = authored_base(place);
        }
        if let Some(ring) = chain.iter().position(|&place| Some(place) == next) {
            let mut names: Vec<_> = chain[ring..].iter().take(20).map(|&it| &*states.authored[it].name).collect();
            names.extend((chain.len() - ring > names.len()).then_some("…").into_iter().chain([names[0]]));
            mistakes.add(None, format_args!("`extends` goes round in a ring: `{}`", names.join("` extends `")));
            chain.pop();
        }
        for place in chain.into_iter().rev() {
            let level = authored_base(place).map_or(1, |base| levels[&base] + 1);
            if level > MAX_LEVELS {
                let problem = format!("new states can extend each other {MAX_LEVELS} levels deep at most");
                add(mistakes, "extends", &states.authored[place].name, &problem);
                return None;
            }
            levels.insert(place, level);
            let base = bases[place].unwrap_or(states.root());
            let entered = |key: u16| states.catalog.keys.get(usize::from(states.catalog.enters[usize::from(key)]));
            let compiled = states.key(base).and_then(entered).copied().unwrap_or(NONE);
            states.authored[place] = AuthoredState { base, compiled, name: states.authored[place].name.clone() };
        }
    }
    Some(())
}
