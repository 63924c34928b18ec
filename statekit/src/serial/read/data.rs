//! Loads `data`: the data of each state by its name, and the locals of the code.

use core::{fmt, iter};

use serde::de::{DeserializeSeed, Deserializer, Error, IgnoredAny, MapAccess, SeqAccess, Visitor};

use super::assemble::{current, is_on_line};
use super::loaded::{Loaded, twice};
use crate::id::StateId;
use crate::meta::members::Script;
use crate::serial::keys::{Chain, PAUSED, REGION, chain_label};
use crate::serial::text::Text;
use crate::state::class::{Flat, Id, Stateful};
use crate::storage::frames::Frames;
use crate::storage::layout::{CodeLayout, Layout, Paused};
use crate::storage::many::Many;
use crate::storage::part::{Part, Row};
use crate::storage::stored::{LoadData, LoadFrames};
use crate::storage::tree::Tree;

pub struct DataSeed<'a, C: Stateful, N> {
    pub loaded: &'a mut Loaded<C>,
    /// Whether the format can pass over a value of unknown type.
    pub skippable: bool,
    /// Reads a paused state or a region's. `None` inside one of those.
    pub nested: Option<N>,
}

pub trait Nested<'de, C: Stateful>: DeserializeSeed<'de, Value = Paused<Flat<C>>> + Copy {}

impl<'de, C: Stateful, N: DeserializeSeed<'de, Value = Paused<Flat<C>>> + Copy> Nested<'de, C> for N {}

enum Key<C: Stateful, E> {
    /// `None` for data that is to be dropped.
    State(Option<u16>),
    Locals(Chain<C>),
    /// By its place on the stack.
    Paused(usize),
    /// By its line.
    Region(usize),
    /// Locals that no longer fit, with the error for a format that cannot pass over them.
    StaleLocals(E),
}

impl<C: Stateful, N> DataSeed<'_, C, N> {
    fn slot(&self, key: u16) -> Option<usize> {
        Loaded::<C>::data_slot(self.loaded.id?, key)
    }

    fn key<E: Error>(&self, name: &str) -> Result<Key<C, E>, E> {
        if let Some(label) = chain_label(name) {
            return Ok(Chain::parse(name).map_or_else(
                || {
                    Key::StaleLocals(E::custom(format_args!(
                        "the label `{label}` has changed since it was saved, and this format cannot skip its locals"
                    )))
                },
                Key::Locals,
            ));
        }
        if let Some(place) = name.strip_prefix(PAUSED).filter(|_| Flat::<C>::HAS_STACK) {
            let (class, room) = (Id::<C>::__CATALOG.class, <Flat<C> as Layout>::Stack::LEN);
            let place = place.parse().ok().filter(|&place| place < room).map(Key::Paused);
            return place.ok_or_else(|| {
                E::custom(format_args!("more states are paused than `{class}` has room for, with `stack = {room}`"))
            });
        }
        let region = name.strip_prefix(REGION).and_then(|name| Id::<C>::__CATALOG.find(name));
        if let Some(place) = Flat::<C>::REGIONS.iter().position(|it| Some(it.key) == region) {
            return Ok(Key::Region(place + 1));
        }
        // A retired state may have been in families that its replacement is not in. Their data can still be read.
        let is_readable = |&key: &u16| {
            self.loaded.id.is_none()
                || self.slot(key).is_some()
                || self.loaded.is_replacement
                    && !self.skippable
                    && Id::<C>::ALL.iter().any(|&id| Loaded::<C>::data_slot(id, key).is_some())
        };
        match Id::<C>::__CATALOG.find(name).filter(is_readable) {
            None if !self.skippable => Err(E::custom(format_args!(
                "the saved state has data for `{name}`, which it no longer has and a binary format cannot skip"
            ))),
            key => Ok(Key::State(key)),
        }
    }
}

impl<'de, C: Stateful<__Layout: LoadData<'de>>, N: Nested<'de, C>> DataSeed<'_, C, N> {
    /// Reads a paused state or a region's, which must be one of this line.
    fn member<M: MapAccess<'de>>(&self, line: usize, map: &mut M) -> Result<Paused<Flat<C>>, M::Error> {
        let member = map
            .next_value_seed(self.nested.ok_or_else(|| Error::custom("only the main line has a stack and regions"))?)?;
        is_on_line::<C, _>(member.id, line).map(|()| member)
    }

    fn datum<M: MapAccess<'de>>(&mut self, key: Option<u16>, map: &mut M) -> Result<(), M::Error> {
        let datum = key.map(|key| Flat::<C>::entry(key, map)).transpose()?.flatten();
        let Some((key, datum)) = key.zip(datum) else { return map.next_value::<IgnoredAny>().map(drop) };
        let (slot, name, data) = (self.slot(key), Id::<C>::__CATALOG.name(key), &mut self.loaded.data);
        match slot {
            Some(slot) => data.placed.slot(slot).replace(datum).map_or(Ok(()), |_| Err(twice(name))),
            None => data.keep_early(key, datum, name),
        }
    }
}

impl<'de, C: Stateful<__Layout: LoadData<'de>>, N: Nested<'de, C>> DeserializeSeed<'de> for DataSeed<'_, C, N> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_map(self)
    }
}

impl<'de, C: Stateful<__Layout: LoadData<'de>>, N: Nested<'de, C>> Visitor<'de> for DataSeed<'_, C, N> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a map from state names to their data")
    }

    fn visit_map<M: MapAccess<'de>>(mut self, mut map: M) -> Result<(), M::Error> {
        while let Some(key) = map.next_key_seed(Text("the name of a state", |name: &str| self.key(name)))? {
            match key? {
                Key::State(key) => self.datum(key, &mut map)?,
                Key::StaleLocals(error) => _ = map.next_value::<IgnoredAny>().map_err(|_| error)?,
                Key::Paused(place) if const { Flat::<C>::HAS_STACK } => {
                    let member = self.member(0, &mut map)?;
                    self.loaded.stack.all_mut()[place]
                        .replace(member)
                        .map_or(Ok(()), |old| Err(twice(old.id.name())))?;
                }
                Key::Region(line) if const { Flat::<C>::HAS_REGIONS } => {
                    let member = current::<C, _>(self.member(line, &mut map)?)?;
                    self.loaded.regions.all_mut()[line - 1]
                        .replace(member)
                        .map_or(Ok(()), |old| Err(twice(old.id().name())))?;
                }
                Key::Paused(_) | Key::Region(_) => {}
                Key::Locals(chain) => {
                    let frames = map.next_value_seed(FramesSeed(&chain))?;
                    self.loaded.inner_code = Some((chain, frames));
                }
            }
        }
        Ok(())
    }
}

struct FramesSeed<'a, C: Stateful>(&'a Chain<C>);

impl<'de, C: Stateful<__Layout: LoadData<'de>>> DeserializeSeed<'de> for FramesSeed<'_, C> {
    type Value = <Flat<C> as CodeLayout>::Frames;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Self::Value, D::Error> {
        deserializer.deserialize_seq(self)
    }
}

impl<'de, C: Stateful<__Layout: LoadData<'de>>> Visitor<'de> for FramesSeed<'_, C> {
    type Value = <Flat<C> as CodeLayout>::Frames;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list with the locals of each script that keeps any")
    }

    fn visit_seq<S: SeqAccess<'de>>(self, mut list: S) -> Result<Self::Value, S::Error> {
        let mut frames = <Self::Value as Frames>::EMPTY;
        let positions = iter::once(self.0.position).chain(self.0.calls.all().iter().map(|call| call.get()));
        let rooms = positions.enumerate().filter_map(|(depth, position)| {
            let script = Script::at(Flat::<C>::SCRIPTS, position).filter(|it| it.keeps_locals(position))?;
            Some((!script.only_holds(position) || self.0.holding >> depth & 1 == 1).then_some(position))
        });
        frames.read(rooms, &mut list)?;
        Ok(frames)
    }
}
