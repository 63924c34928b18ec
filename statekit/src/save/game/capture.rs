use std::io::Write;
use std::ops::Deref;
use std::prelude::rust_2024::*;
use std::{format, mem, ptr};

use super::level::{Bounds, Entry, Packed};
use super::object::Saved;
use super::order::sorted_places;
use super::pointers::LeadsToSaved;
use super::save_game::SaveGame;
use crate::meta::catalog::Catalog;
use crate::save::error::{SaveError, SaveErrorKind};

impl SaveGame {
    /// Records the objects' states and `#[saved]` fields under `level`. What the level holds for other objects stays.
    ///
    /// `objects` yields references, boxes or other pointers that lead to [`Saved`] objects: `&doors`,
    /// `&Vec<Box<dyn Saved>>` and `[&door as &dyn Saved, &console]` all do. The compiler infers `Via`.
    ///
    /// # Errors
    ///
    /// If two objects have one id, the level holds an id under another class, or an object would not load as it is. That
    /// is so while its own code runs, and for data that JSON cannot hold, such as a NaN. The save is then left as it was.
    pub fn capture<Via>(
        &mut self,
        level: &str,
        objects: impl IntoIterator<Item: Deref<Target: LeadsToSaved<Via>>>,
    ) -> Result<(), SaveError> {
        let mut batch = Batch::default();
        for object in objects {
            batch.add(LeadsToSaved::object(&*object));
        }
        let catalogs = mem::take(&mut batch.catalogs);
        let packed = batch.finish(level)?;
        self.refuse_other_classes(level, &packed, &catalogs)?;
        self.levels.entry(level.into()).or_default().update(packed);
        Ok(())
    }

    fn refuse_other_classes(&self, name: &str, packed: &Packed, catalogs: &[&Catalog]) -> Result<(), SaveError> {
        let is_same = |new, old| catalogs.iter().any(|catalog| catalog.class == new && catalog.is_class(old));
        let replaced = self.levels.get(name).into_iter().flat_map(|level| level.replaced(packed));
        let clashes =
            replaced.filter(|(new, old)| !old.is_gone() && new.class != old.class && !is_same(new.class, old.class));
        let reason = |(new, old): (Entry<'_>, Entry<'_>)| {
            let reason = format!(
                "its class is `{}`, and the level has a `{}` with this id; give it another, or `forget` that",
                new.class, old.class
            );
            (new.id.to_owned(), reason)
        };
        refuse(name, SaveErrorKind::DuplicateId, &Vec::from_iter(clashes.map(reason)))
    }
}

/// `problems` holds an id and a reason for each object at fault.
fn refuse(level: &str, kind: SaveErrorKind, problems: &[(String, String)]) -> Result<(), SaveError> {
    let listed = problems.iter().map(|(id, reason)| (id.as_str(), reason.as_str()));
    if problems.is_empty() { Ok(()) } else { Err(SaveError::in_level("capture", level, kind, listed)) }
}

/// The objects of one call, laid out as in a `Packed` but not yet sorted.
#[derive(Default)]
struct Batch {
    text: Vec<u8>,
    bounds: Vec<Bounds>,
    /// Each once.
    catalogs: Vec<&'static Catalog>,
    /// Ids and reasons.
    refused: Vec<(String, String)>,
}

impl Batch {
    fn add(&mut self, object: &(impl Saved + ?Sized)) {
        let id = self.text.len();
        write!(self.text, "{}", object.__id()).expect("a `Vec` takes any write");
        let class = self.text.len();
        let catalog = object.__contents().catalog();
        if !self.catalogs.iter().any(|&known| ptr::eq(known, catalog)) {
            self.catalogs.push(catalog);
        }
        self.text.extend_from_slice(catalog.class.as_bytes());
        let state = self.text.len();
        match object.__contents().append_to(&mut self.text) {
            Ok(fields) => self.bounds.push([id, class, state, fields, self.text.len()]),
            Err(reason) => self.refused.push((object.__id().to_string(), reason)),
        }
    }

    fn finish(self, level: &str) -> Result<Packed, SaveError> {
        let Self { text, bounds, refused, .. } = self;
        refuse(level, SaveErrorKind::Unsavable, &refused)?;
        let text = String::from_utf8(text).expect("`Display` and serde_json write UTF-8");
        let order = sorted_places("capture", level, bounds.len(), |place| &text[bounds[place][0]..bounds[place][1]])?;
        Ok(Packed { bounds: order.into_iter().map(|place| bounds[place]).collect(), text })
    }
}
