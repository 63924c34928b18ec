//! Finds transitions in the history.

use parking_lot::Mutex;
use serde::Deserialize;
use serde_json::{Value, json};

use super::rosters::World;
use crate::limits;
use crate::transition::Transition;

#[derive(Deserialize)]
pub struct Search {
    /// With no `id`, its subclasses count too.
    class: Option<String>,
    id: Option<String>,
    /// Words that a transition must all have.
    #[serde(default)]
    find: String,
    limit: usize,
}

pub fn search(world: &Mutex<World>, Search { class, id, find, limit }: &Search) -> Result<Value, String> {
    let find = find.to_lowercase();
    let words: Vec<_> = find.split_whitespace().collect();
    let world = world.lock();
    let rosters = match (class, id) {
        (Some(class), Some(_)) => vec![world.roster(class)?],
        (Some(class), None) => world.roster(class).map(|_| world.family(class))?,
        (None, _) => world.rosters.iter().collect(),
    };
    let is_selected = |it: &Transition| {
        id.as_deref().is_none_or(|id| id == &*it.id) && rosters.iter().any(|roster| roster.name == it.step.class)
    };
    // Among many objects, what each has kept from earlier would be a list full of holes. Only a search wants that.
    let owners = rosters.iter().flat_map(|roster| {
        let all = roster.objects.values().take(if id.is_none() && !words.is_empty() { usize::MAX } else { 0 });
        id.as_deref().and_then(|id| roster.objects.get(id)).into_iter().chain(all)
    });
    let mut found: Vec<_> = world.history.kept(owners, is_selected).cloned().collect();
    let notes: Vec<_> = rosters.iter().flat_map(|roster| roster.notes()).collect();
    let record = json!({ "wholeSince": world.history.whole_since(), "lastGap": world.history.last_gap });
    // The keeper must not wait for a search.
    drop(world);

    if !words.is_empty() {
        found.retain(|it| words.iter().all(|word| it.step.words.contains(word) || it.id.to_lowercase().contains(word)));
        found.sort_by_key(|it| it.number);
    }
    let newest = &found[found.len().saturating_sub(*limit.min(&limits::LISTED_TRANSITIONS))..];
    Ok(json!({ "transitions": newest, "total": found.len(), "record": record, "notes": notes }))
}
