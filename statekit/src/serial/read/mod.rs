//! Loads a `State` with no allocator, whatever the order of its parts.

mod assemble;
mod code;
mod data;
mod loaded;
mod time;
mod timers;

use core::fmt;
use core::marker::PhantomData;

use serde::de::{Deserialize, DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};

use self::code::{BinaryCode, SavedCode, TextCode};
use self::data::DataSeed;
use self::loaded::Loaded;
use self::timers::TimersSeed;
use super::names::SavedId;
use super::text::{field, once};
use crate::id::StateId;
use crate::state::abilities::DataIsDeserialize;
use crate::state::class::{Flat, Id, State, Stateful};
use crate::storage::layout::{CodeLayout, Paused};
use crate::storage::stored::LoadData;

impl<'de, C: DataIsDeserialize<'de>> Deserialize<'de> for State<C> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (main, loaded) = read(deserializer, true)?;
        assemble::state(main, loaded)
    }
}

type Read<C> = (Paused<Flat<C>>, Loaded<C>);

fn read<'de, C: Stateful<__Layout: LoadData<'de>>, D: Deserializer<'de>>(
    deserializer: D,
    is_main: bool,
) -> Result<Read<C>, D::Error> {
    let text = deserializer.is_human_readable();
    let visitor = StateVisitor { text, nested: is_main.then_some(MemberSeed(PhantomData)) };
    if text { deserializer.deserialize_any(visitor) } else { deserializer.deserialize_tuple(4, visitor) }
}

/// For a paused state or a region's.
struct MemberSeed<C>(PhantomData<C>);

impl<C> Clone for MemberSeed<C> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<C> Copy for MemberSeed<C> {}

impl<'de, C: Stateful<__Layout: LoadData<'de>>> DeserializeSeed<'de> for MemberSeed<C> {
    type Value = Paused<Flat<C>>;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Self::Value, D::Error> {
        read::<C, D>(deserializer, false).map(|(member, _)| member)
    }
}

struct StateVisitor<C> {
    text: bool,
    nested: Option<MemberSeed<C>>,
}

impl<'de, C: Stateful<__Layout: LoadData<'de>>> Visitor<'de> for StateVisitor<C> {
    type Value = Read<C>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let class = Id::<C>::__CATALOG.class;
        write!(f, "a state of `{class}`: its name in quotes, or its `name`, `data`, `timers` and `code`")
    }

    fn visit_str<E: Error>(self, name: &str) -> Result<Read<C>, E> {
        let mut loaded = Loaded::<C>::new();
        loaded.name(SavedId::parse(name).map_err(E::custom)?);
        Ok((loaded.member(SavedCode::Fresh)?, loaded))
    }

    fn visit_map<M: MapAccess<'de>>(self, mut map: M) -> Result<Read<C>, M::Error> {
        const PARTS: &[&str] = &["name", "data", "timers", "code"];
        let (mut loaded, mut code, mut seen) = (Loaded::<C>::new(), SavedCode::Fresh, 0);
        while let Some(part) = field(&mut map, PARTS)? {
            match once(&mut seen, PARTS, part)? {
                "name" => loaded.name(map.next_value()?),
                "data" => {
                    map.next_value_seed(DataSeed { loaded: &mut loaded, skippable: true, nested: self.nested })?
                }
                "timers" => map.next_value_seed(TimersSeed(&mut loaded))?,
                _ => code = map.next_value_seed(TextCode(C::__Layout::LABEL_NAMES))?,
            }
        }
        Ok((loaded.member(code)?, loaded))
    }

    // Also reached in text mode, when serde buffers a self-describing binary format for `flatten` or `untagged`.
    fn visit_seq<S: SeqAccess<'de>>(self, mut parts: S) -> Result<Read<C>, S::Error> {
        let (short, mut loaded) = (|found| Error::invalid_length(found, &self), Loaded::<C>::new());
        loaded.name(parts.next_element()?.ok_or_else(|| short(0))?);
        parts
            .next_element_seed(DataSeed { loaded: &mut loaded, skippable: self.text, nested: self.nested })?
            .ok_or_else(|| short(1))?;
        parts.next_element_seed(TimersSeed(&mut loaded))?.ok_or_else(|| short(2))?;
        let code = parts.next_element_seed(BinaryCode(C::__Layout::LABEL_NAMES))?.ok_or_else(|| short(3))?;
        Ok((loaded.member(code)?, loaded))
    }
}
