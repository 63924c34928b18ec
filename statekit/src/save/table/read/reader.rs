//! A place in a view from which the user's type is read, and what is noted on the way.

use std::cell::RefCell;
use std::prelude::rust_2024::*;
use std::ptr;

use super::value::Value;
use super::view::{Item, View};

/// What a reading is at, in one list, map or variant.
#[derive(Clone, Copy)]
pub enum At<'a> {
    /// Before, between or after its items.
    Holder,
    Key(Item<'a>),
    Value(Item<'a>),
    /// The same, in a map whose type has not listed its fields.
    UnlistedValue(Item<'a>),
    Variant(Item<'a>),
}

#[derive(Clone, Copy)]
pub struct Step<'a> {
    pub holder: &'a Value,
    pub at: At<'a>,
}

impl<'a> Step<'a> {
    pub fn item(&self) -> Option<Item<'a>> {
        match self.at {
            At::Holder => None,
            At::Key(item) | At::Value(item) | At::UnlistedValue(item) | At::Variant(item) => Some(item),
        }
    }
}

/// The way from the root to a value.
pub type Trail<'a> = Vec<Step<'a>>;

#[derive(Default)]
pub struct Notes<'a> {
    /// A fault leaves it where it was raised.
    pub trail: Trail<'a>,
    /// How many items have been read.
    pub progress: usize,
    /// How many keys a struct has asked for as the names of fields.
    pub identifiers: usize,
    /// The fields that were read with no type named, so that nothing may have used them. Outer ones come first.
    pub untyped_fields: Vec<Trail<'a>>,
    /// The numbers that were read so too, and that an `f32` cannot hold.
    pub huge_numbers: Vec<(Trail<'a>, &'a Value)>,
    /// The lists and maps that hold much. Inner ones come first.
    pub large: Vec<Trail<'a>>,
}

#[derive(Clone, Copy)]
pub struct Reader<'r, 'a> {
    pub view: &'r View<'r, 'a>,
    pub notes: &'r RefCell<Notes<'a>>,
    pub value: &'a Value,
    /// JSON and TOML put a key in quotes whatever its type.
    pub is_key: bool,
}

impl<'a> Reader<'_, 'a> {
    pub fn at(self, value: &'a Value) -> Self {
        Self { value, ..self }
    }

    pub fn untagged(self) -> Self {
        self.at(self.value.untagged())
    }

    pub fn is_spoiled(self) -> bool {
        self.view.spoiled.is_some_and(|spoiled| ptr::eq(spoiled, self.value))
    }

    pub fn note_untyped(self) {
        let notes = &mut *self.notes.borrow_mut();
        if matches!(notes.trail.last(), Some(Step { at: At::UnlistedValue(it), .. }) if ptr::eq(it.value, self.value)) {
            notes.untyped_fields.push(notes.trail.clone());
        }
        if self.value.is_too_large_for_f32() {
            notes.huge_numbers.push((notes.trail.clone(), self.value));
        }
    }
}
