//! Lets an engine's plugin keep more with an object than its class does.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::prelude::rust_2024::*;
use std::{format, iter};

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::value::RawValue;

use super::fields::EXTRA;
use super::json::{self, NumberCheck, Reading};
use super::level::Entry;
use super::object::{Contents, Saved};
use super::order::shared_ids;
use super::save_game::SaveGame;
use crate::meta::catalog::Catalog;
use crate::save::error::{SaveError, SaveErrorKind};
use crate::storage::references::References;

/// An object for one capture or restore, with what a plugin has to add.
pub struct Hosting<'a> {
    id: String,
    object: Lent<'a>,
    /// Members of a JSON map, each after a comma.
    extras: Vec<u8>,
    refusal: Option<String>,
    adjustments: Vec<String>,
    is_on_trial: bool,
    check: NumberCheck,
}

enum Lent<'a> {
    Shared(&'a dyn Contents),
    Exclusive(&'a mut dyn Contents),
}

impl<'a> Hosting<'a> {
    /// It can only be captured.
    pub fn shared(object: &'a (impl Saved + ?Sized)) -> Self {
        Self::new(object.__id().to_string(), Lent::Shared(object.__contents()))
    }

    /// It can also be mapped and restored.
    pub fn exclusive(object: &'a mut (impl Saved + ?Sized)) -> Self {
        Self::new(object.__id().to_string(), Lent::Exclusive(object.__contents_mut()))
    }

    fn new(id: String, object: Lent<'a>) -> Self {
        let (extras, adjustments) = Default::default();
        Self { id, object, extras, refusal: None, adjustments, is_on_trial: false, check: |_, _| Ok(()) }
    }

    /// Has a capture fail where `check` does, which so finds a reference that nothing has mapped. It gets each `u64` in the
    /// object and in the fields that are added later, and the `type_name` of what writes it, or of a pointer to that.
    pub fn checking_numbers(self, check: fn(&str, u64) -> Result<(), String>) -> Self {
        Self { check, ..self }
    }

    /// The object's `#[id]`.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// Has a capture keep this too, for [`ExtraFields`] to read. A restore without the plugin passes over it.
    pub fn add_field(&mut self, name: &str, value: &impl Serialize) {
        self.extras.push(b',');
        let key = json::append(&mut self.extras, &format!("{EXTRA}{name}"));
        self.extras.push(b':');
        let checked = key.and_then(|()| json::survey(value, self.check));
        if let Err(misfit) = checked.and_then(|_| json::append(&mut self.extras, value)) {
            self.refuse(misfit.message(name));
        }
    }

    /// Has a capture fail, or a restore find a mismatch.
    pub fn refuse(&mut self, reason: String) {
        self.refusal.get_or_insert(reason);
    }

    /// Has a restore report this as an adjustment.
    pub fn adjust(&mut self, reason: String) {
        self.adjustments.push(reason);
    }

    /// Has a restore tell whether the object fits, and leave it as it is.
    pub fn on_trial(self) -> Self {
        Self { is_on_trial: true, ..self }
    }

    /// Replaces each reference in its state and its `#[saved]` fields.
    pub fn map_references(&mut self, references: &mut References<'_>) {
        self.object.exclusive().map_saved_references(references);
    }
}

impl Lent<'_> {
    fn shared(&self) -> &dyn Contents {
        match self {
            Self::Shared(object) => *object,
            Self::Exclusive(object) => *object,
        }
    }

    fn exclusive(&mut self) -> &mut dyn Contents {
        match self {
            Self::Shared(_) => std::panic!("an object that is to be changed must be hosted with `exclusive`"),
            Self::Exclusive(object) => *object,
        }
    }
}

#[diagnostic::do_not_recommend]
impl Saved for Hosting<'_> {
    fn __id(&self) -> &dyn Display {
        &self.id
    }

    fn __contents(&self) -> &dyn Contents {
        self
    }

    fn __contents_mut(&mut self) -> &mut dyn Contents {
        self
    }
}

impl Contents for Hosting<'_> {
    fn catalog(&self) -> &'static Catalog {
        self.object.shared().catalog()
    }

    fn append_to(&self, text: &mut Vec<u8>) -> Result<usize, String> {
        self.refusal.clone().map_or(Ok(()), Err)?;
        let fields = self.object.shared().append_to(text)?;
        self.object.shared().check_numbers(self.check)?;
        if let [comma, extras @ ..] = &self.extras[..] {
            let has_fields = fields < text.len() && text.pop().is_some();
            text.push(if has_fields { *comma } else { b'{' });
            text.extend(extras.iter().chain(b"}"));
        }
        Ok(fields)
    }

    fn read_entry(&mut self, entry: Entry<'_>, reading: &mut Reading) -> Result<Box<dyn FnOnce() + '_>, String> {
        let change = self.object.exclusive().read_entry(entry, reading)?;
        self.refusal.clone().map_or(Ok(()), Err)?;
        reading.adjustments.append(&mut self.adjustments);
        Ok(if self.is_on_trial { Box::new(|| ()) } else { change })
    }
}

/// What [`Hosting::add_field`] has kept with one object. Each error is the reason for a mismatch.
pub struct ExtraFields<'a>(BTreeMap<String, &'a RawValue>);

impl<'a> ExtraFields<'a> {
    /// There are none if the level has no such object.
    pub fn of(save: &'a SaveGame, level: &str, id: &str) -> Result<Self, String> {
        let fields = save.entry(level, id).map(|entry| entry.fields).filter(|fields| !fields.is_empty());
        let all: BTreeMap<String, _> =
            serde_json::from_str(fields.unwrap_or("{}")).map_err(|error| json::reason(&error))?;
        Ok(Self(all.into_iter().filter_map(|(name, value)| Some((name.strip_prefix(EXTRA)?.into(), value))).collect()))
    }

    /// Reads the field of this name, if there is one.
    pub fn take<T: DeserializeOwned>(&mut self, name: &str) -> Result<Option<T>, String> {
        let value = self.0.remove(name).map(|value| Reading::default().parse(value.get()));
        value.transpose().map_err(|misfit| misfit.message(name))
    }

    /// The names of those that have not been taken.
    pub fn rest(self) -> impl Iterator<Item = String> {
        self.0.into_keys()
    }
}

/// The error for two objects of a level that have this id. `action` is "capture" or "restore".
pub fn duplicate_id(action: &str, level: &str, id: &str) -> SaveError {
    shared_ids(action, level, iter::once(id))
}

/// The error for a level that cannot be captured, because of the object with this id.
pub fn unsavable(level: &str, id: &str, reason: &str) -> SaveError {
    SaveError::in_level("capture", level, SaveErrorKind::Unsavable, iter::once((id, reason)))
}
