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
        let mut loaded = Loaded::<C>::new(Role::Whole);
        member::read_any_form(&mut loaded, deserializer)?;
        assemble::state(loaded)
    }
}
