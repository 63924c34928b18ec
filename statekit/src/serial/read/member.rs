//! Reads the parts of one current or paused state, and through them the stack and the regions.

use core::fmt;
use core::marker::PhantomData;

use serde::de::{Deserialize, DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};

use super::loaded::{Loaded, Member, Role};
use super::timers::{self, Map};
use super::{data, released, script};
use crate::id::StateId;
use crate::serial::form::{NO_NAME, Part, VERSION};
use crate::serial::record::{FieldSeed, ReadFields, RecordSeed, element};
use crate::serial::text::{EachEntry, EachName, Entries, LongText, Name, Text, skip};
use crate::serial::{find, notes};
use crate::state::class::{Flat, Id, Stateful};
use crate::storage::stored::LoadData;
use crate::storage::tree::Tree;

/// Reads what a `State` was saved as, in this release or an earlier one.
pub fn read_any_form<'de, C: Stateful<__Layout: LoadData<'de>>, D: Deserializer<'de>>(
    loaded: &mut Loaded<C>,
    deserializer: D,
) -> Result<(), D::Error> {
    if deserializer.is_human_readable() {
        deserializer.deserialize_any(AnyForm(loaded))
    } else {
        deserializer.deserialize_tuple(4, AnyForm(loaded))
    }
}

struct AnyForm<'a, C: Stateful>(&'a mut Loaded<C>);

impl<'de, C: Stateful<__Layout: LoadData<'de>>> Visitor<'de> for AnyForm<'_, C> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        ReadFields::expecting(self.0, f)
    }

    fn visit_str<E: Error>(self, name: &str) -> Result<(), E> {
        self.0.name(name)
    }

    // The two forms share only `name` and `data`, so the `version` may come last.
    fn visit_map<M: MapAccess<'de>>(self, map: M) -> Result<(), M::Error> {
        RecordSeed(self.0).visit_map(map).map(drop)
    }

    fn visit_seq<S: SeqAccess<'de>>(self, mut parts: S) -> Result<(), S::Error> {
        let name = |name: &str| (name != NO_NAME).then(|| self.0.name(name)).transpose();
        if element(&mut parts, Text("the name of a state", name))??.is_some() {
            element(&mut parts, FieldSeed(self.0, Part::Data))?;
            return released::end_tuple(self.0, parts);
        }
        element(&mut parts, FieldSeed(self.0, Part::Version))?;
        RecordSeed(self.0).visit_seq(parts).map(drop)
    }
}

impl<'de, C: Stateful<__Layout: LoadData<'de>>> ReadFields<'de> for Loaded<C> {
    type Field = Part;

    fn read<D: Deserializer<'de>>(&mut self, part: Part, deserializer: D) -> Result<(), D::Error> {
        let catalog = Id::<C>::__CATALOG;
        match part {
            Part::Name => Text("the name of a state", |name: &str| self.name(name)).deserialize(deserializer)?,
            Part::Data => EachEntry(Data(self)).deserialize(deserializer),
            Part::None => data::read_nones(self, deserializer),
            Part::After => timers::read(self, Map::Afters, deserializer),
            Part::Script => script::read(self, deserializer),
            Part::Disabled => EachName(&mut |name: &str| _ = self.disable(name)).deserialize(deserializer),
            Part::Pushed => Text("a family", |name: &str| self.pushed = catalog.find(name)).deserialize(deserializer),
            Part::Authored => LongText(Text("a name", |name: &str| self.author(name))).deserialize(deserializer),
            Part::Version => match u8::deserialize(deserializer)? {
                VERSION => Ok(()),
                version => {
                    Err(Error::custom(format_args!("the state has version {version}, and this game reads {VERSION}")))
                }
            },
            Part::ReleasedTimers => released::read_timers(self, deserializer),
            Part::ReleasedCode => released::read_code(self, deserializer),
            _ if self.role != Role::Whole => Err(only_the_main_line()),
            Part::TimerFunctions => timers::read(self, Map::TimerFunctions, deserializer),
            Part::Unstarted => bool::deserialize(deserializer).map(|it| self.is_unstarted = it),
            Part::History => timers::read(self, Map::Histories, deserializer),
            Part::Forgotten => EachName(&mut |family: &str| self.forget(family)).deserialize(deserializer),
            Part::Paused if const { Flat::<C>::HAS_STACK } => deserializer.deserialize_seq(Stack(self)),
            Part::Paused => drop_paused(deserializer),
            Part::Regions => EachEntry(Regions(self)).deserialize(deserializer),
        }
    }

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a state of `{}`: its name in quotes, or its `name` and `data`", Id::<C>::__CATALOG.class)
    }

    fn read_word<E: Error>(&mut self, name: &str) -> Option<Result<(), E>> {
        Some(self.name(name))
    }
}

fn only_the_main_line<E: Error>() -> E {
    E::custom("only the outermost state has a stack, regions, histories and timer functions")
}

fn drop_paused<'de, D: Deserializer<'de>>(deserializer: D) -> Result<(), D::Error> {
    notes::adjusted(format_args!("what was paused is dropped, since the class has no `stack`"));
    skip(deserializer, "the paused states of a class that has lost its stack")
}

/// A paused state or a region's.
struct Nested<C> {
    role: Role,
    is_released: bool,
    class: PhantomData<C>,
}

impl<C> Nested<C> {
    fn new(role: Role, is_released: bool) -> Self {
        Self { role, is_released, class: PhantomData }
    }
}

impl<'de, C: Stateful<__Layout: LoadData<'de>>> DeserializeSeed<'de> for Nested<C> {
    type Value = Loaded<C>;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Loaded<C>, D::Error> {
        let mut loaded = Loaded::new(self.role);
        match self.is_released {
            true => read_any_form(&mut loaded, deserializer)?,
            false => _ = RecordSeed(&mut loaded).deserialize(deserializer)?,
        }
        Ok(loaded)
    }
}

struct Stack<'a, C: Stateful>(&'a mut Loaded<C>);

impl<'de, C: Stateful<__Layout: LoadData<'de>>> Visitor<'de> for Stack<'_, C> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of paused states, from the bottom")
    }

    fn visit_seq<S: SeqAccess<'de>>(self, mut list: S) -> Result<(), S::Error> {
        for place in 0.. {
            let Some(mut paused) = list.next_element_seed(Nested::<C>::new(Role::Nested, false))? else { break };
            self.0.put_paused(place, paused.member()?)?;
        }
        Ok(())
    }
}

struct Regions<'a, C: Stateful>(&'a mut Loaded<C>);

impl<'de, C: Stateful<__Layout: LoadData<'de>>> Entries<'de> for Regions<'_, C> {
    /// With its line, if the class still has a region of that name.
    type Key = (Name, Option<usize>);

    fn key(&mut self, name: &str) -> Self::Key {
        (Name::new(name), find::region::<Flat<C>>(name))
    }

    fn value<D: Deserializer<'de>>(&mut self, key: Self::Key, deserializer: D) -> Result<(), D::Error> {
        read_region(self.0, key, false, deserializer)
    }
}

fn read_region<'de, C: Stateful<__Layout: LoadData<'de>>, D: Deserializer<'de>>(
    loaded: &mut Loaded<C>,
    (name, line): (Name, Option<usize>),
    is_released: bool,
    deserializer: D,
) -> Result<(), D::Error> {
    let member: Option<Member<C>> = if const { Flat::<C>::HAS_REGIONS } {
        let role = if line.is_some() { Role::Nested } else { Role::Orphan };
        let mut region = Nested::<C>::new(role, is_released).deserialize(deserializer)?;
        (line.is_some() || region.id.is_some()).then(|| region.member()).transpose()?
    } else {
        skip(deserializer, format_args!("the state of the lost region `{name}`")).map(|()| None)?
    };
    loaded.put_region(name, line, member)
}

/// The first form keeps more than data there.
struct Data<'a, C: Stateful>(&'a mut Loaded<C>);

enum DataKey<C: Stateful> {
    State(data::Key),
    Released(released::DataKey<C>),
}

impl<'de, C: Stateful<__Layout: LoadData<'de>>> Entries<'de> for Data<'_, C> {
    type Key = DataKey<C>;

    fn key(&mut self, name: &str) -> DataKey<C> {
        released::DataKey::parse(name).map_or_else(|| DataKey::State(data::Key::parse(self.0, name)), DataKey::Released)
    }

    fn value<D: Deserializer<'de>>(&mut self, key: DataKey<C>, deserializer: D) -> Result<(), D::Error> {
        use released::DataKey::{Locals, Paused, Region};

        match key {
            DataKey::State(key) => data::read(self.0, key, deserializer),
            DataKey::Released(Locals(label, chain)) => released::read_locals(self.0, label, chain, deserializer),
            _ if self.0.role != Role::Whole => Err(only_the_main_line()),
            DataKey::Released(Paused(place)) if const { Flat::<C>::HAS_STACK } => {
                self.0.put_paused(place, Nested::<C>::new(Role::Nested, true).deserialize(deserializer)?.member()?)
            }
            DataKey::Released(Paused(_)) => drop_paused(deserializer),
            DataKey::Released(Region(name, line)) => read_region(self.0, (name, line), true, deserializer),
        }
    }
}
