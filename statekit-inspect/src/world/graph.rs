//! A class's states, edges and versions, as the page draws them.

use std::collections::BTreeMap;
use std::iter;

use indexmap::IndexSet;
use serde_json::{Value, json};
use statekit::__private::inspector::{Hindrance, WayOut, ways_out};
use statekit::describe::{Block, Class, StateInfo, Trigger, Way};

use crate::authoring::{Arrow, AuthoredState, Authoring};

pub fn class(name: &str, class: Class, authoring: &Authoring) -> Value {
    let compiled = class.states().map(|it| state(it, authoring));
    let authored = authoring.states.iter().map(|(name, it)| authored_state(name, it, class, authoring));
    json!({
        "name": name,
        "parents": Value::from_iter(class.parents()),
        "initial": class.initial().name(),
        "table": authoring.table,
        "states": Value::from_iter(compiled.chain(authored)),
        "edges": Value::from_iter(edges(class).into_iter().chain(authoring.arrows.iter().map(rule))),
    })
}

fn state(state: StateInfo, authoring: &Authoring) -> Value {
    // A subclass's own state has the rules of the nearest one that the table knows.
    let mut lineage = iter::successors(Some(state), |it| it.base()).map(StateInfo::name).chain(["*"]);
    let known = lineage.find(|&name| authoring.applying.contains_key(name)).unwrap_or_default();
    json!({
        "name": state.name(),
        "summary": state.summary(),
        "base": state.base().map(StateInfo::name),
        "declaredIn": state.declared_in(),
        "abstract": state.is_abstract(),
        "default": state.default_child().map(StateInfo::name),
        "region": state.is_region(),
        "host": state.host().map(StateInfo::name),
        "history": state.history(),
        "uninterruptible": state.is_uninterruptible(),
        "hasData": state.has_data(),
        "waysOut": Value::from_iter(ways_out(state).map(way_out).chain(rules_in(known, authoring))),
    })
}

fn authored_state(name: &str, state: &AuthoredState, class: Class, authoring: &Authoring) -> Value {
    let compiled = class.state(state.compiled).into_iter().flat_map(ways_out).map(way_out);
    json!({
        "name": name,
        "summary": "",
        "base": state.base,
        "declaredIn": class.name(),
        "abstract": false,
        "default": null,
        "region": false,
        "host": null,
        "history": null,
        "uninterruptible": false,
        "hasData": false,
        "authored": { "runs": state.compiled, "aliases": state.aliases },
        "waysOut": Value::from_iter(compiled.chain(rules_in(name, authoring))),
    })
}

fn rules_in<'a>(state: &str, authoring: &'a Authoring) -> impl Iterator<Item = Value> + use<'a> {
    authoring.applying.get(state).into_iter().flatten().map(|&arrow| rule(&authoring.arrows[arrow]))
}

fn rule(Arrow { from, to, label }: &Arrow) -> Value {
    json!({ "from": from, "to": to, "way": "goto", "kind": "rule", "label": label })
}

fn way_out(WayOut { block, trigger, way, to, hindrance }: WayOut) -> Value {
    let mut edge = edge(block, trigger, way, to);
    if let Some(hindrance) = hindrance {
        edge["hindrance"] = json!(match hindrance {
            Hindrance::IgnoredBy(block) => format!("`{block}` ignores it"),
            Hindrance::OverriddenBy(block) => format!("`{block}` overrides it, so it runs only if that calls it"),
            Hindrance::ReplacedBy(block) => format!("`{block}` replaces it"),
            Hindrance::AlreadyIn(family) => format!("skipped: already in `{}`", family.name()),
            Hindrance::Uninterruptible => "skipped: this state is uninterruptible".into(),
        });
    }
    edge
}

fn edge(block: Block, trigger: Trigger, way: Way, to: Option<StateInfo>) -> Value {
    let kind = match trigger {
        Trigger::Condition(_) => "condition",
        Trigger::After(_) => "after",
        Trigger::Timer(_) => "timer",
        _ => "call",
    };
    json!({
        "from": block.state().map(StateInfo::name),
        "to": to.map(StateInfo::name),
        "way": way.to_string(),
        "kind": kind,
        "label": trigger.to_string(),
    })
}

/// Those that some state can take. A subclass may have replaced or ignored one of its parent's in all of them.
fn edges(class: Class) -> Vec<Value> {
    let is_possible = |it: &WayOut| matches!(it.hindrance, None | Some(Hindrance::OverriddenBy(_)));
    let is_drawn = |it: &WayOut| it.to.is_some() || it.way == Way::Pop;
    let ways = class.states().flat_map(ways_out).filter(|it| is_possible(it) && is_drawn(it));
    ways.map(|it| edge(it.block, it.trigger, it.way, it.to)).collect::<IndexSet<_>>().into_iter().collect()
}

pub fn versions(state: StateInfo) -> Value {
    let kinds = |block: Block| {
        let tagged = |kind| move |name| (name, kind);
        let functions = block.functions().map(tagged("function"));
        functions.chain(block.labels().map(tagged("label"))).chain(block.latent_functions().map(tagged("latent")))
    };
    let ignored = state.lookup_order().flat_map(Block::ignores).map(|name| (name, "function"));
    let names: BTreeMap<_, _> = ignored.chain(state.lookup_order().flat_map(kinds)).collect();
    Value::from_iter(names.into_iter().filter_map(|(name, kind)| {
        let ignored = state.versions(name).next()?.ignores().any(|it| it == name);
        let blocks = Value::from_iter(state.versions(name).map(|block| block.to_string()));
        Some(json!({ "name": name, "kind": kind, "ignored": ignored, "blocks": blocks }))
    }))
}
