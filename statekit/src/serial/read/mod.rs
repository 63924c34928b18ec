//! Loads a `State` with no allocator, whatever the order of its parts.

mod code;
mod data;
mod loaded;
mod timers;

use core::fmt;
use core::marker::PhantomData;

use serde::de::{Deserialize, Deserializer, Error, MapAccess, SeqAccess, Visitor};

use self::code::{BinaryCode, SavedCode, TextCode};
use self::data::DataSeed;
use self::loaded::Loaded;
use self::timers::TimersSeed;
use super::names::SavedId;
use super::text::{field, once};
use crate::id::StateId;
use crate::state::abilities::DataIsDeserialize;
use crate::state::class::{Id, State, Stateful};
use crate::storage::layout::Layout;
use crate::storage::stored::LoadData;

impl<'de, C: DataIsDeserialize<'de>> Deserialize<'de> for State<C> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = deserializer.is_human_readable();
        let visitor = StateVisitor { text, class: PhantomData };
        if text { deserializer.deserialize_any(visitor) } else { deserializer.deserialize_tuple(4, visitor) }
    }
}

struct StateVisitor<C> {
    text: bool,
    class: PhantomData<C>,
}

impl<'de, C: Stateful<__Layout: LoadData<'de>>> Visitor<'de> for StateVisitor<C> {
    type Value = State<C>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let class = Id::<C>::__CATALOG.class;
        write!(f, "a state of `{class}`: its name in quotes, or its `name`, `data`, `timers` and `code`")
    }

    fn visit_str<E: Error>(self, name: &str) -> Result<State<C>, E> {
        let mut loaded = Loaded::new();
        loaded.name(SavedId::parse(name).map_err(E::custom)?);
        loaded.finish(SavedCode::Fresh)
    }

    fn visit_map<M: MapAccess<'de>>(self, mut map: M) -> Result<State<C>, M::Error> {
        const PARTS: &[&str] = &["name", "data", "timers", "code"];
        let (mut loaded, mut code, mut seen) = (Loaded::<C>::new(), SavedCode::Fresh, 0);
        while let Some(part) = field(&mut map, PARTS)? {
            match once(&mut seen, PARTS, part)? {
                "name" => loaded.name(map.next_value()?),
                "data" => map.next_value_seed(DataSeed { loaded: &mut loaded, skippable: true })?,
                "timers" => map.next_value_seed(TimersSeed(&mut loaded))?,
                _ => code = map.next_value_seed(TextCode(C::__Layout::LABEL_NAMES))?,
            }
        }
        loaded.finish(code)
    }

    // Also reached in text mode, when serde buffers a self-describing binary format for `flatten` or `untagged`.
    fn visit_seq<S: SeqAccess<'de>>(self, mut parts: S) -> Result<State<C>, S::Error> {
        let (short, mut loaded) = (|found| Error::invalid_length(found, &self), Loaded::<C>::new());
        loaded.name(parts.next_element()?.ok_or_else(|| short(0))?);
        parts.next_element_seed(DataSeed { loaded: &mut loaded, skippable: self.text })?.ok_or_else(|| short(1))?;
        parts.next_element_seed(TimersSeed(&mut loaded))?.ok_or_else(|| short(2))?;
        let code = parts.next_element_seed(BinaryCode(C::__Layout::LABEL_NAMES))?.ok_or_else(|| short(3))?;
        loaded.finish(code)
    }
}
