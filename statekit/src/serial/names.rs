//! Ids and destinations, which are strings in every format.

use serde::de::{Deserialize, DeserializeSeed, Deserializer, Error};
use serde::ser::{Serialize, Serializer};

use super::notes::{adjusted, is_in_a_table};
use super::text::Text;
use crate::id::{StateId, UnknownState};
use crate::state::class::{Id, Stateful};
use crate::state::destination::Destination;

/// The state that a saved name stands for.
#[derive(Clone, Copy)]
pub(crate) struct SavedId<I> {
    pub id: I,
    /// The name is that of a retired state, which this one replaces.
    pub is_replacement: bool,
}

impl<I: StateId> SavedId<I> {
    pub fn parse(name: &str) -> Result<Self, UnknownState> {
        match I::__CATALOG.replacement(name) {
            Some(index) => Ok(Self { id: I::ALL[index], is_replacement: true }),
            None => Ok(Self { id: I::__parse(name)?, is_replacement: false }),
        }
    }
}

impl<'de, I: StateId> Deserialize<'de> for SavedId<I> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Text("the name of a state", Self::parse).deserialize(deserializer)?.map_err(Error::custom)
    }
}

pub fn load_id<'de, I: StateId, D: Deserializer<'de>>(deserializer: D) -> Result<I, D::Error> {
    SavedId::deserialize(deserializer).map(|saved| saved.id)
}

impl<C: Stateful> Serialize for Destination<C> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de, C: Stateful> Deserialize<'de> for Destination<C> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let parse = |text: &str| {
            let (state, label) = text.split_once('.').map_or((text, None), |(state, label)| (state, Some(label)));
            let saved = || SavedId::<Id<C>>::parse(state).map(|saved| (saved.id.into(), saved.is_replacement));
            // A family that has lost its history leads to its default.
            let catalog = Id::<C>::__CATALOG;
            let default = || {
                Id::<C>::ALL.get(usize::from(catalog.enters[usize::from(catalog.find(state)?)])).map(|&id| id.into())
            };
            let (state, is_replacement) =
                Self::recalled(state).or_else(default).map_or_else(saved, |family| Ok((family, false)))?;
            let Some(label) = label else { return Ok(state) };
            match state.at_saved(label).filter(|_| !is_replacement) {
                Some(at_label) => Ok(at_label),
                None if is_in_a_table() && !is_replacement => Err(UnknownState::label(label, state.id())),
                None => {
                    adjusted(format_args!("the label of the destination `{text}` is gone, so it leads to `begin`"));
                    Ok(state.at_begin())
                }
            }
        };
        Text("a state, or a state and a label", parse).deserialize(deserializer)?.map_err(Error::custom)
    }
}
