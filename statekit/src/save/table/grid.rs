//! Something for each state, of the class and of single objects.

use std::collections::HashMap;
use std::prelude::rust_2024::*;

use super::states::Slot;

/// A state of the class, or of the object with this place among the sorted ids.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Place {
    pub object: Option<usize>,
    pub slot: Slot,
}

#[derive(Clone, PartialEq)]
pub struct Grid<T> {
    /// By slot.
    pub class: Box<[Option<T>]>,
    /// Where an object differs from its class.
    pub objects: HashMap<Place, T>,
}

impl<T> Grid<T> {
    pub fn get(&self, place: Place) -> Option<&T> {
        place.object.and_then(|_| self.objects.get(&place)).or(self.class[place.slot.0].as_ref())
    }

    pub fn filter_map<U>(self, make: impl Fn(T) -> Option<U>) -> Grid<U> {
        Grid {
            class: self.class.into_iter().map(|it| make(it?)).collect(),
            objects: self.objects.into_iter().filter_map(|(place, it)| Some((place, make(it)?))).collect(),
        }
    }
}
