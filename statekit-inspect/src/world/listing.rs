//! Counts, filters and sorts the objects of a class.

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;
use serde_json::{Value, json};

use super::object::{Object, Stay};
use super::roster::Roster;
use super::rosters::{AuthoringOf, World};
use crate::authoring::Authoring;
use crate::limits;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Query {
    class: String,
    #[serde(default)]
    id: String,
    #[serde(default)]
    state: String,
    /// Leaves out the states that extend `state`.
    #[serde(default)]
    exact: bool,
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

/// Today's name of an object's authored state. One that its table does not have acts as its compiled state.
fn authored<'a>(object: &Object, authoring: &'a Authoring) -> Option<&'a str> {
    authoring.find(object.authored.as_deref()?).map(|(name, _)| name)
}

/// By name: how many objects have a state as a current one.
pub fn counts<'a>(roster: &Roster, authoring: &'a Authoring) -> BTreeMap<&'a str, usize> {
    let mut compiled = vec![0; roster.states.len()];
    let mut counts = BTreeMap::new();
    for object in roster.objects.values() {
        let authored = authored(object, authoring).inspect(|&name| *counts.entry(name).or_default() += 1);
        object.states.iter().skip(authored.iter().len()).for_each(|&state| compiled[usize::from(state)] += 1);
    }
    counts.extend(roster.states.iter().map(|it| it.name()).zip(compiled).filter(|(_, count)| *count > 0));
    counts
}

/// A search for an id goes through the subclasses too.
pub fn list(world: &World, query: &Query, now: f64, authoring_of: AuthoringOf<'_>) -> Result<Value, String> {
    let own = world.roster(&query.class)?;
    let id = query.id.trim();
    let rosters = if id.is_empty() { vec![own] } else { world.family(&query.class) };
    let authorings: Vec<_> = rosters.iter().map(|roster| authoring_of(roster.class)).collect();
    if !query.state.is_empty() && own.index_of(&query.state).is_none() && authorings[0].find(&query.state).is_none() {
        return Err(format!("`{}` has no state `{}`", own.name, query.state));
    }
    let mut matches = Vec::new();
    for (&roster, authoring) in rosters.iter().zip(&authorings) {
        let family = roster.index_of(&query.state);
        for (key, object) in roster.objects.iter().filter(|(key, _)| key.contains(id)) {
            let stay = wanted_stay(object, family, query, authoring);
            let stay = stay.filter(|stay| stay.seconds(now) >= query.min_seconds);
            matches.extend(stay.map(|stay| (stay, key, object, roster, authoring)));
        }
    }
    if query.order == Order::Longest {
        matches.sort_by(|(a, ..), (b, ..)| a.since.total_cmp(&b.since));
    }
    if let Some(exact) = matches.iter().position(|(_, key, ..)| &***key == id) {
        matches[..=exact].rotate_right(1);
    }
    let shown = matches.iter().skip(query.offset).take(query.limit.min(limits::LISTED_OBJECTS));
    let rows = shown.map(|(stay, key, object, roster, authoring)| {
        let authored = authored(object, authoring);
        let compiled = object.states.iter().skip(authored.iter().len()).map(|&state| roster.name_of(state) as &str);
        json!({
            "class": roster.name,
            "id": key,
            "states": Value::from_iter(authored.into_iter().chain(compiled)),
            "seconds": stay.seconds(now),
            "atLeast": !stay.was_entered,
        })
    });
    Ok(json!({ "total": matches.len(), "rows": Value::from_iter(rows), "counts": counts(own, &authorings[0]) }))
}

/// The object's stay in the state that is asked for, or else in that of its main line. `family` is that state's index,
/// if it is a compiled one.
fn wanted_stay(object: &Object, family: Option<u16>, query: &Query, authoring: &Authoring) -> Option<Stay> {
    let main = *object.states.first()?;
    let authored = authored(object, authoring);
    let is_wanted = match family {
        _ if query.state.is_empty() => true,
        Some(state) if query.exact => object.states[authored.iter().len()..].contains(&state),
        Some(_) => true,
        None if query.exact => authored == Some(&query.state),
        None => authoring.is_within(authored, &query.state),
    };
    object.stay(family.unwrap_or(main)).filter(|_| is_wanted)
}

/// The `#[id]`s in a class and its subclasses that have this text in them, and which of the `asked` ones no object has.
pub fn ids(world: &World, class: &str, text: &str, asked: &[String]) -> Value {
    let rosters = world.family(class);
    let ids =
        || rosters.iter().flat_map(|it| it.objects.values()).filter_map(|it| it.id_field.as_deref()).map(str::trim);
    let mut unknown: BTreeSet<_> = asked.iter().map(String::as_str).collect();
    ids().for_each(|id| _ = unknown.remove(id));
    // Nothing can be said of a class that the game does not show.
    unknown.retain(|_| !rosters.is_empty());
    let offered = ids().filter(|id| id.contains(text.trim())).take(limits::OFFERED_IDS);
    json!({ "ids": Value::from_iter(offered), "unknown": unknown })
}
