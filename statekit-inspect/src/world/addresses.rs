//! Finds the object of an event that names none, by where it lay in memory.

use std::collections::HashMap;

use crate::report::Census;

/// By class and address: the key of the object, or `None` if the censuses have found several there.
#[derive(Default)]
pub struct Addresses<'a>(HashMap<(usize, usize), Option<&'a str>>);

impl<'a> Addresses<'a> {
    /// Takes the censuses from before and after the events. Where objects have changed places in between, it cannot be
    /// told whose an event was, and the next census gives a sampled transition.
    pub fn new(censuses: impl Iterator<Item = &'a Census>) -> Self {
        let mut keys = HashMap::new();
        for Census { texts, objects, .. } in censuses {
            for object in objects.iter().filter(|object| object.id.is_none()) {
                let key = Some(texts.get(&object.key));
                let known = keys.entry((object.class.into(), object.address)).or_insert(key);
                *known = key.filter(|_| *known == key);
            }
        }
        Self(keys)
    }

    pub fn key(&self, class: usize, address: usize) -> Option<&'a str> {
        *self.0.get(&(class, address))?
    }

    pub fn is_contested(&self, class: usize, address: usize) -> bool {
        self.0.get(&(class, address)) == Some(&None)
    }
}
