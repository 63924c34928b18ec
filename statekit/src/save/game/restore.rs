use std::format;
use std::ops::DerefMut;
use std::prelude::rust_2024::*;

use super::level::Entry;
use super::object::LeadsToSavedMut;
use super::order::sorted_places;
use super::{Level, SaveGame, Saved};
use crate::save::{SaveError, SaveErrorKind};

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
    /// Gives each object the state that was captured for its id in `level`. No hook runs.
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
    if object.__class() != entry.class {
        return Err(format!("its class is `{}`, but it was saved as `{}`", object.__class(), entry.class));
    }
    object.__load(entry.state)
}
