use serde::ser::{Serialize, SerializeMap, SerializeTuple, Serializer};

use super::FINISHED;
use crate::abilities::DataIsSerialize;
use crate::layout::{Inbox, Layout, Slots};
use crate::script::Code;
use crate::{State, StateId, Stateful};

pub trait SaveData: Layout {
    /// Writes the live data, outermost family first, keyed by state name.
    fn entries<M: SerializeMap>(_this: &Self, _map: &mut M) -> Result<(), M::Error> {
        Ok(())
    }
}

impl<C: DataIsSerialize> Serialize for State<C> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (name, data, timers, code) = (self.id().name(), Data(self), Timers(self), self.code());
        if !serializer.is_human_readable() {
            let mut parts = serializer.serialize_tuple(4)?;
            parts.serialize_element(name)?;
            parts.serialize_element(&data)?;
            parts.serialize_element(&timers)?;
            parts.serialize_element(&match code {
                Code::Fresh => None,
                Code::Finished => Some(("", 0, 0.0, "")),
                Code::At { label, wait, time, waits } => Some((label, wait, time, waits)),
            })?;
            return parts.end();
        }

        let present @ [has_data, has_timers, has_code] =
            [data.count() > 0, timers.count() > 0, !matches!(code, Code::Fresh)];
        let extra_parts = present.into_iter().filter(|&present| present).count();
        if extra_parts == 0 {
            return serializer.serialize_str(name);
        }
        let mut parts = serializer.serialize_map(Some(1 + extra_parts))?;
        parts.serialize_entry("name", name)?;
        if has_data {
            parts.serialize_entry("data", &data)?;
        }
        if has_timers {
            parts.serialize_entry("timers", &timers)?;
        }
        if has_code {
            parts.serialize_entry("code", &TextCode(code))?;
        }
        parts.end()
    }
}

struct Data<'a, C: Stateful>(&'a State<C>);

impl<C: Stateful> Data<'_, C> {
    fn count(&self) -> usize {
        (0..Inbox::<C>::LEN).filter_map(|slot| C::__Layout::datum_at(self.0.id(), slot)).count()
    }
}

impl<C: Stateful> Serialize for Data<'_, C>
where
    C::__Layout: SaveData,
{
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(Some(self.count()))?;
        SaveData::entries(&self.0.__flat, &mut map)?;
        map.end()
    }
}

struct Timers<'a, C: Stateful>(&'a State<C>);

impl<C: Stateful> Timers<'_, C> {
    fn count(&self) -> usize {
        self.0.running_timers().count()
    }
}

impl<C: Stateful> Serialize for Timers<'_, C> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(Some(self.count()))?;
        self.0.running_timers().try_for_each(|(state, time)| map.serialize_entry(state, &time))?;
        map.end()
    }
}

struct TextCode(Code);

impl Serialize for TextCode {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Code::At { label, wait, time, waits } = self.0 else {
            return serializer.serialize_str(FINISHED);
        };
        let mut map = serializer.serialize_map(Some(4))?;
        map.serialize_entry("label", label)?;
        map.serialize_entry("wait", &wait)?;
        map.serialize_entry("time", &time)?;
        map.serialize_entry("waits", waits)?;
        map.end()
    }
}
