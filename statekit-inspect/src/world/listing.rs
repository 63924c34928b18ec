//! Counts, filters and sorts the objects of a class.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::{Value, json};

use super::roster::{Object, Roster, is_within};
use crate::limits;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Query {
    pub class: String,
    #[serde(default)]
    id: String,
    #[serde(default)]
    state: String,
    #[serde(default)]
    min_seconds: f64,
    #[serde(default)]
    order: Order,
    offset: usize,
    limit: usize,
}

#[derive(Default, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
enum Order {
    #[default]
    Game,
    Longest,
}

pub fn summary(roster: &Roster) -> Value {
    let mut counts = vec![0_usize; roster.states.len()];
    roster.objects.values().flat_map(|object| &object.states).for_each(|&state| counts[usize::from(state)] += 1);
    let counts: BTreeMap<_, _> = roster.states.iter().map(|it| it.name()).zip(counts).filter(|(_, n)| *n > 0).collect();
    json!({ "name": roster.name, "objects": roster.objects.len(), "counts": counts, "notes": roster.notes() })
}

pub fn list(roster: &Roster, query: &Query, now: f64) -> Result<Value, String> {
    let family = match query.state.as_str() {
        "" => None,
        name => Some(roster.state(name).ok_or_else(|| format!("`{}` has no state `{name}`", roster.name))?),
    };
    let is_wanted: Vec<_> = roster.states.iter().map(|&it| family.is_none_or(|family| is_within(it, family))).collect();
    let mut matches: Vec<_> = (roster.objects.iter())
        .filter(|(key, object)| {
            seconds(object, now) >= query.min_seconds
                && object.states.iter().any(|&state| is_wanted[usize::from(state)])
                && key.contains(query.id.trim())
        })
        .collect();
    if query.order == Order::Longest {
        matches.sort_by(|(_, a), (_, b)| a.since.total_cmp(&b.since));
    }
    if let Some(exact) = matches.iter().position(|(key, _)| &***key == query.id.trim()) {
        matches[..=exact].rotate_right(1);
    }
    let rows = matches.iter().skip(query.offset).take(query.limit.min(limits::LISTED_OBJECTS)).map(|(key, object)| {
        let states = object.states.iter().map(|&state| roster.states[usize::from(state)].name());
        json!({ "id": key, "states": Value::from_iter(states), "seconds": seconds(object, now), "atLeast": !object.has_moved })
    });
    Ok(json!({ "total": matches.len(), "rows": Value::from_iter(rows) }))
}

pub fn seconds(object: &Object, now: f64) -> f64 {
    (now - object.since).max(0.0)
}
