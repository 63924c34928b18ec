//! Reads the data of each state by its name.

use core::marker::PhantomData;

use serde::de::{DeserializeSeed, Deserializer};

use super::loaded::Loaded;
use crate::serial::find;
use crate::serial::form::OWN_NAME;
use crate::serial::nothing::Nothing;
use crate::serial::text::{EachName, Name, skip};
use crate::state::class::{Flat, Stateful};
use crate::storage::layout::StateLayout;
use crate::storage::stored::LoadData;

pub struct Key {
    name: Name,
    /// The key of today's state of that name.
    state: Option<u16>,
}

impl Key {
    pub fn parse<C: Stateful>(loaded: &mut Loaded<C>, name: &str) -> Self {
        let (shown, state) = loaded.family(name);
        if name != OWN_NAME && find::is_unknown::<Flat<C>>(name) {
            loaded.stray = Some(shown);
        }
        Self { name: shown, state }
    }
}

pub fn read<'de, C: Stateful<__Layout: LoadData<'de>>, D: Deserializer<'de>>(
    loaded: &mut Loaded<C>,
    Key { name, state }: Key,
    deserializer: D,
) -> Result<(), D::Error> {
    // A retired state may have been in families that its replacement is not in. In a format that may be unable to skip
    // their data, that is read.
    let is_read = |&key: &u16| {
        Flat::<C>::DESCRIPTION.states[usize::from(key)].has_data
            && (loaded.id.is_none_or(|id| Loaded::<C>::data_slot(id, key).is_some())
                || loaded.is_replacement && !deserializer.is_human_readable())
    };
    let Some(key) = state.filter(is_read) else {
        Loaded::<C>::note_dropped_data(name);
        return skip(deserializer, format_args!("the data of `{name}`, which the state no longer has"));
    };
    Flat::<C>::load_datum(key, deserializer)?.map_or(Ok(()), |datum| loaded.put_datum(key, datum))
}

pub fn read_nones<'de, C: Stateful<__Layout: LoadData<'de>>, D: Deserializer<'de>>(
    loaded: &mut Loaded<C>,
    deserializer: D,
) -> Result<(), D::Error> {
    let mut outcome = Ok(());
    let mut each = |name: &str| {
        let key = Key::parse(loaded, name);
        if outcome.is_ok() {
            outcome = read(loaded, key, Nothing(PhantomData));
        }
    };
    EachName(&mut each).deserialize(deserializer).and(outcome)
}
