//! Saves a whole world as one level.
//!
//! Each object is an entry under its handle. One more entry holds the game's data, and what the world needs to give out
//! the same handles and to update in the same order.

use std::any::{Any, TypeId, type_name};
use std::fmt::{self, Debug, Display};
use std::format;
use std::prelude::rust_2024::*;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::json::{self, Reading};
use super::level::Entry;
use super::object::{Contents, Saved};
use super::report::{Adjusted, Report, Skipped};
use super::save_game::SaveGame;
use crate::id::StateId;
use crate::meta::catalog::Catalog;
use crate::save::error::{SaveError, SaveErrorKind};
use crate::state::class::{Id, State, Stateful};
use crate::state::saved::SavedFields;
use crate::world::slots::{ClassId, Slots};
use crate::world::{Handle, Resident, World};

/// The id of the world's own entry, which no handle has.
const WORLD: &str = "world";

#[derive(Serialize, Deserialize)]
struct WorldEntry<Data> {
    data: Data,
    /// From the oldest on.
    objects: Vec<Handle>,
    gone: Vec<Handle>,
}

/// The classes whose objects a saved [`World`] can hold, each with a way to make one.
pub struct Classes<Data> {
    all: Vec<Class<Data>>,
}

struct Class<Data> {
    id: ClassId,
    catalog: &'static Catalog,
    make: Box<dyn Fn() -> Box<dyn Resident<Data>>>,
    contents: fn(&dyn Any) -> Option<&dyn Contents>,
    contents_mut: fn(&mut dyn Any) -> Option<&mut dyn Contents>,
}

impl<Data: 'static> Classes<Data> {
    /// With no class yet.
    pub fn new() -> Self {
        Self { all: Vec::new() }
    }

    /// Adds a class. `make`, such as `Troll::default`, gives what an object has in the fields that are not `#[saved]`.
    ///
    /// # Panics
    ///
    /// If a class of this name has been added, since a save could not tell the two apart.
    #[must_use]
    #[track_caller]
    pub fn with<C>(mut self, make: impl Fn() -> C + 'static) -> Self
    where
        C: Resident<Data> + Stateful + SavedFields,
        State<C>: Serialize + DeserializeOwned,
    {
        let catalog = Id::<C>::__CATALOG;
        let is_rival =
            |other: &Class<Data>| other.catalog.is_class(catalog.class) || catalog.is_class(other.catalog.class);
        assert!(!self.all.iter().any(is_rival), "`{}` has the name of a class that is added already", type_name::<C>());
        self.all.push(Class {
            id: TypeId::of::<C>,
            catalog,
            make: Box::new(move || Box::new(make())),
            contents: |object| Some(object.downcast_ref::<C>()?),
            contents_mut: |object| Some(object.downcast_mut::<C>()?),
        });
        self
    }
}

impl<Data: 'static> Default for Classes<Data> {
    fn default() -> Self {
        Self::new()
    }
}

impl<Data> Debug for Classes<Data> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.all.iter().map(|class| class.catalog.class)).finish()
    }
}

fn not_added(class: &str) -> String {
    format!("its class `{class}` is not among the `Classes`; add it with `with`")
}

/// An object under its handle.
enum Named<'a> {
    Captured(Handle, &'a dyn Contents),
    Restored(Handle, &'a mut dyn Contents),
}

impl Saved for Named<'_> {
    fn __id(&self) -> &dyn Display {
        let (Self::Captured(handle, _) | Self::Restored(handle, _)) = self;
        handle
    }

    fn __contents(&self) -> &dyn Contents {
        match self {
            Self::Captured(_, contents) => *contents,
            Self::Restored(_, contents) => *contents,
        }
    }

    fn __contents_mut(&mut self) -> &mut dyn Contents {
        let Self::Restored(_, contents) = self else { unreachable!("a capture changes no object") };
        *contents
    }
}

fn error(action: &str, level: &str, kind: SaveErrorKind, id: &str, reason: &str) -> SaveError {
    SaveError::in_level(action, level, kind, [(id, reason)].into_iter())
}

impl SaveGame {
    /// Records a world under `level`, in the place of all that the level held: the game's data, and each object's state
    /// and `#[saved]` fields.
    ///
    /// # Errors
    ///
    /// If an object's class is not among `classes`, or the data or an object would not load as it is. The save is then
    /// left as it was.
    pub fn capture_world<Data: Serialize + DeserializeOwned + 'static>(
        &mut self,
        level: &str,
        world: &World<Data>,
        classes: &Classes<Data>,
    ) -> Result<(), SaveError> {
        let unsavable = |id: &str, reason: &str| error("capture", level, SaveErrorKind::Unsavable, id, reason);
        let slots = &world.store.slots;
        if !world.store.pending.is_empty() {
            return Err(unsavable(WORLD, "a panic has left objects that have yet to start or to go; update it first"));
        }
        let entry = WorldEntry { data: &**world, objects: slots.handles().collect(), gone: slots.gone().collect() };
        let fields = written(&entry).map_err(|reason| unsavable(WORLD, &reason))?;

        let objects = entry.objects.iter().filter_map(|&handle| Some((handle, &**slots.get(slots.place(handle)?)?)));
        let named = objects.map(|(handle, object)| {
            let contents = classes.all.iter().find_map(|class| (class.contents)(object));
            let contents = contents.ok_or_else(|| unsavable(&handle.to_string(), &not_added(object.class_name())))?;
            Ok(Named::Captured(handle, contents))
        });
        let mut fresh = Self::new();
        fresh.capture(level, &named.collect::<Result<Vec<_>, SaveError>>()?)?;
        let entry = Entry { id: WORLD, class: "World", state: "\"World\"", fields: &fields };
        fresh.levels.entry(level.into()).or_default().insert(entry);
        self.levels.append(&mut fresh.levels);
        Ok(())
    }

    /// Makes `world` what was captured under `level`: its data, and its objects under the same handles. No hook runs,
    /// also not in the objects that it had. The report has handles for ids.
    ///
    /// If the level was never captured, the world is left as it is, and the report lists its objects as `new`. They have
    /// started already.
    ///
    /// # Errors
    ///
    /// If the data or an object does not fit what is saved, or its class is not among `classes`. The world is then left
    /// as it was.
    pub fn restore_world<Data: DeserializeOwned + 'static>(
        &self,
        level: &str,
        world: &mut World<Data>,
        classes: &Classes<Data>,
    ) -> Result<Report, SaveError> {
        self.restore_world_with(level, world, classes, false)
    }

    /// Like [`restore_world`](Self::restore_world), but an object that does not fit is left out of the world, and listed
    /// in [`Report::skipped`]. A label whose code cannot go on starts again.
    ///
    /// # Errors
    ///
    /// If the data does not fit what is saved. The world is then left as it was.
    pub fn restore_world_partly<Data: DeserializeOwned + 'static>(
        &self,
        level: &str,
        world: &mut World<Data>,
        classes: &Classes<Data>,
    ) -> Result<Report, SaveError> {
        self.restore_world_with(level, world, classes, true)
    }

    fn restore_world_with<Data: DeserializeOwned + 'static>(
        &self,
        level: &str,
        world: &mut World<Data>,
        classes: &Classes<Data>,
        skips: bool,
    ) -> Result<Report, SaveError> {
        if !self.levels.contains_key(level) {
            return Ok(Report { new: world.handles().map(|handle| handle.to_string()).collect(), ..Report::default() });
        }
        let refuse = |kind, id: &str, reason: &str| error("restore", level, kind, id, reason);
        let own = self.entry(level, WORLD).ok_or_else(|| {
            refuse(SaveErrorKind::Mismatch, WORLD, "the level was not captured as a world; use `restore`")
        })?;
        let mut reading = Reading { restarts_any_label: skips, ..Reading::default() };
        let WorldEntry { data, objects, mut gone } =
            reading.parse(own.fields).map_err(|it| refuse(SaveErrorKind::Mismatch, WORLD, &it.message("")))?;

        let mut made = Vec::new();
        let mut skipped = Vec::new();
        for handle in objects {
            let id = handle.to_string();
            let Some(entry) = self.entry(level, &id).filter(|entry| !entry.is_gone()) else {
                gone.push(handle);
                continue;
            };
            match classes.all.iter().find(|class| class.catalog.is_class(entry.class)) {
                Some(class) => made.push((handle, (class.make)(), class)),
                None if skips => {
                    gone.push(handle);
                    skipped.push(Skipped { id, reason: not_added(entry.class) });
                }
                None => return Err(refuse(SaveErrorKind::Mismatch, &id, &not_added(entry.class))),
            }
        }

        let named = made
            .iter_mut()
            .filter_map(|(handle, object, class)| Some(Named::Restored(*handle, (class.contents_mut)(&mut **object)?)));
        let named = &mut named.collect::<Vec<_>>();
        let mut report = if skips { self.restore_partly(level, named) } else { self.restore(level, named) }?;
        // They are in the order of the objects.
        let mut misfits = report.skipped.iter().peekable();
        let is_misfit = |(handle, ..): &mut (Handle, _, _)| misfits.next_if(|it| it.id == handle.to_string()).is_some();
        gone.extend(made.extract_if(.., is_misfit).map(|(handle, ..)| handle));

        let made = made.into_iter().map(|(handle, object, class)| (handle, object, class.id)).collect();
        let slots = Slots::restored(made, &gone)
            .ok_or_else(|| refuse(SaveErrorKind::Damaged, WORLD, "its handles do not name each slot once"))?;
        *world = World::new(data);
        world.store.slots = slots;

        report.absent.clear();
        report.skipped.append(&mut skipped);
        report.adjusted.extend(reading.adjustments.into_iter().map(|reason| Adjusted { id: WORLD.into(), reason }));
        Ok(report)
    }
}

/// Fails unless it can be read back.
fn written<Data: Serialize + DeserializeOwned>(entry: &WorldEntry<&Data>) -> Result<String, String> {
    let mut text = Vec::new();
    json::append(&mut text, entry).map_err(|misfit| misfit.message(""))?;
    let text = String::from_utf8(text).map_err(|error| error.to_string())?;
    let read = Reading::default().parse::<WorldEntry<Data>>(&text);
    read.map(|_| text).map_err(|misfit| format!("it would not load: {}", misfit.message("")))
}
