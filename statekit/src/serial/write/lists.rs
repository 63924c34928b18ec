//! Lists and maps that are written from an iterator. A binary format needs their length first.

use serde::ser::{Serialize, SerializeMap, SerializeSeq, Serializer};

pub struct List<I>(I);

/// `None` if it would be empty.
pub fn list<I: Iterator + Clone>(items: I) -> Option<List<I>> {
    items.clone().next().map(|_| List(items))
}

impl<I: Iterator<Item: Serialize> + Clone> Serialize for List<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut list = serializer.serialize_seq(Some(self.0.clone().count()))?;
        self.0.clone().try_for_each(|item| list.serialize_element(&item))?;
        list.end()
    }
}

pub struct Map<I>(I);

/// `None` if it would be empty.
pub fn map<I: Iterator + Clone>(entries: I) -> Option<Map<I>> {
    entries.clone().next().map(|_| Map(entries))
}

impl<K: Serialize, V: Serialize, I: Iterator<Item = (K, V)> + Clone> Serialize for Map<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(Some(self.0.clone().count()))?;
        self.0.clone().try_for_each(|(key, value)| map.serialize_entry(&key, &value))?;
        map.end()
    }
}
