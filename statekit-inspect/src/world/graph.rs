//! A class's states, edges and versions, as the page draws them.

use std::collections::BTreeMap;

use serde_json::{Value, json};
use statekit::describe::{Block, Class, StateInfo, Trigger, Way};

pub fn class(name: &str, class: Class) -> Value {
    json!({
        "name": name,
        "parents": Value::from_iter(class.parents()),
        "initial": class.initial().name(),
        "states": Value::from_iter(class.states().map(state)),
        "edges": edges(class),
    })
}

fn state(state: StateInfo) -> Value {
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
    })
}

fn edges(class: Class) -> Vec<Value> {
    let mut edges = Vec::new();
    for block in class.blocks() {
        let named = block.transitions().map(|it| (it.trigger, it.way, Some(it.to)));
        for (trigger, way, to) in named.chain(block.pops().map(|trigger| (trigger, Way::Pop, None))) {
            let kind = match trigger {
                Trigger::Condition(_) => "condition",
                Trigger::After(_) => "after",
                Trigger::Timer(_) => "timer",
                _ => "call",
            };
            let edge = json!({
                "from": block.state().map(StateInfo::name),
                "to": to.map(StateInfo::name),
                "way": way.to_string(),
                "kind": kind,
                "label": trigger.to_string(),
            });
            // A subclass's block may repeat an edge of its parent's.
            if !edges.contains(&edge) {
                edges.push(edge);
            }
        }
    }
    edges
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
