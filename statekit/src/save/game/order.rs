//! Sorts a level's objects by id, which would otherwise be most of the cost of a save.

use std::prelude::rust_2024::*;

use crate::save::error::{SaveError, SaveErrorKind};

/// The start of an id, and the place of its object.
type Key = (u64, u64, usize);

/// The places `0..count` in the order of their ids. Fails if two have one id.
pub fn sorted_places<'a>(
    action: &str,
    level: &str,
    count: usize,
    id: impl Fn(usize) -> &'a str,
) -> Result<Vec<usize>, SaveError> {
    // Most comparisons are settled by the keys, without a trip to the text.
    let mut keys: Vec<_> = (0..count).map(|place| key(id(place), place)).collect();
    let start = |&(high, low, _): &Key| u128::from(high) << 64 | u128::from(low);
    keys.sort_unstable_by_key(start);

    let mut shared = Vec::new();
    for tied in keys.chunk_by_mut(|a, b| start(a) == start(b)).filter(|run| run.len() > 1) {
        tied.sort_unstable_by_key(|key| id(key.2));
        let equal = tied.chunk_by(|a, b| id(a.2) == id(b.2)).filter(|run| run.len() > 1);
        shared.extend(equal.map(|run| id(run[0].2)));
    }
    if !shared.is_empty() {
        return Err(shared_ids(action, level, shared.into_iter()));
    }
    Ok(keys.into_iter().map(|key| key.2).collect())
}

pub fn shared_ids<'a>(action: &str, level: &str, ids: impl ExactSizeIterator<Item = &'a str>) -> SaveError {
    SaveError::in_level(action, level, SaveErrorKind::DuplicateId, ids.map(|id| (id, "another object has this id")))
}

#[inline]
fn key(id: &str, place: usize) -> Key {
    let mut start = [0; 16];
    let len = id.len().min(start.len());
    start[..len].copy_from_slice(&id.as_bytes()[..len]);
    let start = u128::from_be_bytes(start);
    ((start >> 64) as u64, start as u64, place)
}
