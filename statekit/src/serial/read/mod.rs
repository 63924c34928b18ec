//! Loads a `State` with no allocator, whatever the order of its parts.

mod assemble;
mod data;
mod loaded;
mod locals;
mod member;
mod promoted;
mod released;
mod released_parts;
mod script;
mod timers;
mod wait;

use serde::de::{Deserialize, Deserializer};

use self::loaded::{Loaded, Role};
use crate::state::abilities::DataIsDeserialize;
use crate::state::class::State;

impl<'de, C: DataIsDeserialize<'de>> Deserialize<'de> for State<C> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserialize(deserializer).map(|(state, _)| state)
    }
}

/// Reads a `State`, and whether its object had been started. One whose form does not say had been.
pub fn deserialize<'de, C: DataIsDeserialize<'de>, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<(State<C>, bool), D::Error> {
    let mut loaded = Loaded::<C>::new(Role::Whole);
    member::read_any_form(&mut loaded, deserializer)?;
    let has_started = !loaded.is_unstarted;
    Ok((assemble::state(loaded)?, has_started))
}
