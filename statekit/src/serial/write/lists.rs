//! Lists and maps that are written from a function which shows each item. A binary format needs their length first.

use serde::ser::{Serialize, SerializeMap, SerializeSeq, Serializer};

type Items<'a, T> = &'a dyn Fn(&mut dyn FnMut(T));
type Entries<'a, T> = &'a dyn Fn(&mut dyn FnMut(&'static str, T));

pub struct List<'a, T>(Items<'a, T>, usize);

/// `None` if it would be empty.
pub fn list<T>(items: Items<'_, T>) -> Option<List<'_, T>> {
    let mut count = 0;
    items(&mut |_| count += 1);
    (count > 0).then_some(List(items, count))
}

impl<T: Serialize> Serialize for List<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (mut list, mut outcome) = (serializer.serialize_seq(Some(self.1))?, Ok(()));
        self.0(&mut |item| {
            if outcome.is_ok() {
                outcome = list.serialize_element(&item);
            }
        });
        outcome.and_then(|()| list.end())
    }
}

pub struct Map<'a, T>(Entries<'a, T>, usize);

/// `None` if it would be empty.
pub fn map<T>(entries: Entries<'_, T>) -> Option<Map<'_, T>> {
    let mut count = 0;
    entries(&mut |_, _| count += 1);
    (count > 0).then_some(Map(entries, count))
}

impl<T: Serialize> Serialize for Map<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (mut map, mut outcome) = (serializer.serialize_map(Some(self.1))?, Ok(()));
        self.0(&mut |key, value| {
            if outcome.is_ok() {
                outcome = map.serialize_entry(key, &value);
            }
        });
        outcome.and_then(|()| map.end())
    }
}
