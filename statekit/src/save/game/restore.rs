use std::fmt::Display;
use std::iter;
use std::ops::DerefMut;
use std::prelude::rust_2024::*;

use serde::de::DeserializeOwned;

use super::level::{Entry, Level};
use super::object::{Saved, check_class, read_state};
use super::order::sorted_places;
use super::pointers::LeadsToSavedMut;
use super::save_game::SaveGame;
use crate::save::error::{SaveError, SaveErrorKind};
use crate::state::class::State;
use crate::state::class::Stateful;

/// What [`SaveGame::restore`] did, as lists of object ids.
///
/// `absent` is sorted, and the other lists follow the order in which the objects were given.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// The objects that are now as they were saved.
    pub restored: Vec<String>,
    /// The objects that are not in the save. Call `start` on them.
    pub new: Vec<String>,
    /// The objects that are in the save and were not given.
    pub absent: Vec<String>,
    /// The objects that [`SaveGame::restore_partly`] left as they were. Always empty after `restore`.
    pub skipped: Vec<Skipped>,
}

/// An object that does not fit what is saved for it.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Skipped {
    /// The object's id.
    pub id: String,
    /// A message that names the class, state or field at fault.
    pub reason: String,
}

#[derive(PartialEq)]
enum OnMismatch {
    Fail,
    Skip,
}

impl SaveGame {
    /// Gives each object the state and the `#[saved]` fields that were captured for its id in `level`. No hook runs.
    ///
    /// `objects` is as for [`capture`](Self::capture), but mutable. In a level that was never captured, all are new.
    ///
    /// # Errors
    ///
    /// If two objects have one id, or an object was saved with another class, in a state that it no longer has, or
    /// with data that it cannot read. No object is changed then.
    pub fn restore<Via>(
        &self,
        level: &str,
        objects: impl IntoIterator<Item: DerefMut<Target: LeadsToSavedMut<Via>>>,
    ) -> Result<Report, SaveError> {
        self.restore_with(level, objects, OnMismatch::Fail)
    }

    /// Like [`restore`](Self::restore), but an object that does not fit what is saved is left as it is and listed in
    /// [`Report::skipped`], and the others are restored.
    ///
    /// # Errors
    ///
    /// If two objects have one id. No object is changed then.
    pub fn restore_partly<Via>(
        &self,
        level: &str,
        objects: impl IntoIterator<Item: DerefMut<Target: LeadsToSavedMut<Via>>>,
    ) -> Result<Report, SaveError> {
        self.restore_with(level, objects, OnMismatch::Skip)
    }

    /// Restores one object, as when it spawns, and tells whether the save had it. If not, call `start` on it.
    ///
    /// `object` is a [`Saved`] object or a pointer to one. It is looked up by its id, with no pass over the level.
    ///
    /// # Errors
    ///
    /// If the object does not fit what is saved for it. It is left as it was then.
    pub fn restore_one<Via>(
        &self,
        level: &str,
        object: &mut (impl LeadsToSavedMut<Via> + ?Sized),
    ) -> Result<bool, SaveError> {
        let object = LeadsToSavedMut::object_mut(object);
        let Some(entry) = self.entry(level, object.__id()) else { return Ok(false) };
        let change = load(object, entry).map_err(|reason| mismatch("restore", level, entry, &reason))?;
        change();
        Ok(true)
    }

    /// The state that is saved for an object of the class `C`, or `None` if `level` has no object with this id.
    ///
    /// # Errors
    ///
    /// If the object was saved with another class, in a state that `C` no longer has, or with data that it cannot
    /// read.
    pub fn state_of<C: Stateful>(&self, level: &str, id: impl Display) -> Result<Option<State<C>>, SaveError>
    where
        State<C>: DeserializeOwned,
    {
        let Some(entry) = self.entry(level, &id) else { return Ok(None) };
        let state = check_class::<C>(entry.class).and_then(|()| read_state(entry.state));
        state.map(Some).map_err(|reason| mismatch("read", level, entry, &reason))
    }

    fn entry(&self, level: &str, id: &dyn Display) -> Option<Entry<'_>> {
        self.levels.get(level)?.get(&id.to_string())
    }

    fn restore_with<Via>(
        &self,
        level: &str,
        objects: impl IntoIterator<Item: DerefMut<Target: LeadsToSavedMut<Via>>>,
        on_mismatch: OnMismatch,
    ) -> Result<Report, SaveError> {
        let mut pointers: Vec<_> = objects.into_iter().collect();
        let objects: Vec<_> = pointers.iter_mut().map(|pointer| LeadsToSavedMut::object_mut(&mut **pointer)).collect();
        let ids: Vec<_> = objects.iter().map(|object| object.__id().to_string()).collect();
        let unvisited = Level::default();
        let (entries, absent) = pair_up(level, self.levels.get(level).unwrap_or(&unvisited), &ids)?;

        let (mut report, mut changes) = (Report { absent, ..Report::default() }, Vec::new());
        for ((object, id), entry) in objects.into_iter().zip(ids).zip(entries) {
            match entry.map(|entry| load(object, entry)) {
                None => report.new.push(id),
                Some(Err(reason)) => report.skipped.push(Skipped { id, reason }),
                Some(Ok(change)) => {
                    report.restored.push(id);
                    changes.push(change);
                }
            }
        }
        if on_mismatch == OnMismatch::Fail && !report.skipped.is_empty() {
            let problems = report.skipped.iter().map(|object| (object.id.as_str(), object.reason.as_str()));
            return Err(SaveError::in_level("restore", level, SaveErrorKind::Mismatch, problems));
        }
        changes.into_iter().for_each(|change| change());
        Ok(report)
    }
}

/// The entry for each id, and the ids of the entries that are left over.
fn pair_up<'a>(
    name: &str,
    level: &'a Level,
    ids: &[String],
) -> Result<(Vec<Option<Entry<'a>>>, Vec<String>), SaveError> {
    let order = sorted_places("restore", name, ids.len(), |place| &ids[place])?;
    let (mut saved, mut entries, mut absent) = (level.iter().peekable(), std::vec![None; ids.len()], Vec::new());
    for place in order {
        let id = ids[place].as_str();
        while let Some(entry) = saved.next_if(|entry| entry.id < id) {
            absent.push(entry.id.into());
        }
        entries[place] = saved.next_if(|entry| entry.id == id);
    }
    absent.extend(saved.map(|entry| entry.id.into()));
    Ok((entries, absent))
}

fn load<'a>(object: &'a mut (impl Saved + ?Sized), entry: Entry<'_>) -> Result<Box<dyn FnOnce() + 'a>, String> {
    object.__load(entry.class, entry.state, entry.fields)
}

fn mismatch(action: &str, level: &str, entry: Entry<'_>, reason: &str) -> SaveError {
    SaveError::in_level(action, level, SaveErrorKind::Mismatch, iter::once((entry.id, reason)))
}
