use std::io::Write;
use std::ops::Deref;
use std::prelude::rust_2024::*;

use super::level::{Bounds, Packed};
use super::object::Saved;
use super::order::sorted_places;
use super::pointers::LeadsToSaved;
use super::save_game::SaveGame;
use crate::save::error::{SaveError, SaveErrorKind};

impl SaveGame {
    /// Records the objects' states and `#[saved]` fields under `level`. What the level holds for other objects stays.
    ///
    /// `objects` yields references, boxes or other pointers that lead to [`Saved`] objects: `&doors`,
    /// `&Vec<Box<dyn Saved>>` and `[&door as &dyn Saved, &console]` all do. The compiler infers `Via`.
    ///
    /// # Errors
    ///
    /// If two objects have one id, or JSON cannot hold an object's data: a NaN or an infinity, `Some(None)`, a map
    /// with compound keys, or more than 100 levels of nesting. The save is then left as it was.
    pub fn capture<Via>(
        &mut self,
        level: &str,
        objects: impl IntoIterator<Item: Deref<Target: LeadsToSaved<Via>>>,
    ) -> Result<(), SaveError> {
        let mut batch = Batch::default();
        for object in objects {
            batch.add(LeadsToSaved::object(&*object));
        }
        let packed = batch.finish(level)?;
        self.levels.entry(level.into()).or_default().update(packed);
        Ok(())
    }
}

/// The objects of one call, laid out as in a `Packed` but not yet sorted.
#[derive(Default)]
struct Batch {
    text: Vec<u8>,
    bounds: Vec<Bounds>,
    /// Ids and reasons.
    refused: Vec<(String, String)>,
}

impl Batch {
    fn add(&mut self, object: &(impl Saved + ?Sized)) {
        let id = self.text.len();
        write!(self.text, "{}", object.__id()).expect("a `Vec` takes any write");
        let class = self.text.len();
        self.text.extend_from_slice(object.__class().as_bytes());
        let state = self.text.len();
        match object.__save(&mut self.text) {
            Ok(fields) => self.bounds.push([id, class, state, fields, self.text.len()]),
            Err(reason) => self.refused.push((object.__id().to_string(), reason)),
        }
    }

    fn finish(self, level: &str) -> Result<Packed, SaveError> {
        let Self { text, bounds, refused } = self;
        if !refused.is_empty() {
            let problems = refused.iter().map(|(id, reason)| (id.as_str(), reason.as_str()));
            return Err(SaveError::in_level("capture", level, SaveErrorKind::Unsavable, problems));
        }
        let text = String::from_utf8(text).expect("`Display` and serde_json write UTF-8");
        let order = sorted_places("capture", level, bounds.len(), |place| &text[bounds[place][0]..bounds[place][1]])?;
        Ok(Packed { bounds: order.into_iter().map(|place| bounds[place]).collect(), text })
    }
}
