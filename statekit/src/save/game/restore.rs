use std::fmt::Display;
use std::ops::DerefMut;
use std::prelude::rust_2024::*;

use serde::de::DeserializeOwned;

use super::json::Reading;
use super::level::{Entry, Level};
use super::object::{Saved, check_class, read_state};
use super::order::sorted_places;
use super::pointers::LeadsToSavedMut;
use super::report::{Adjusted, Report, Skipped};
use super::save_game::SaveGame;
use crate::save::error::{SaveError, SaveErrorKind};
use crate::state::class::{State, Stateful};

#[derive(Clone, Copy, PartialEq)]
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
    /// If two objects have one id, or an object was saved with another class, in a state that it no longer has,
    /// with data that it cannot read, or at a wait where its code cannot go on. No object is changed then.
    pub fn restore<Via>(
        &self,
        level: &str,
        objects: impl IntoIterator<Item: DerefMut<Target: LeadsToSavedMut<Via>>>,
    ) -> Result<Report, SaveError> {
        self.restore_with(level, objects, OnMismatch::Fail)
    }

    /// Like [`restore`](Self::restore), but an object that does not fit what is saved is left as it is and listed in
    /// [`Report::skipped`], and the others are restored. A label whose code cannot go on starts again.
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
    /// `object` is a [`Saved`] object or a pointer to one. It is looked up by its id, with no pass over the level. One that
    /// is [gone](Self::is_gone) is left as it is, and is not new.
    ///
    /// # Errors
    ///
    /// If the object does not fit what is saved for it. It is left as it was then.
    pub fn restore_one<Via>(
        &self,
        level: &str,
        object: &mut (impl LeadsToSavedMut<Via> + ?Sized),
    ) -> Result<bool, SaveError> {
        self.restore_one_with_report(level, object).map(|report| report.new.is_empty())
    }

    /// Like [`restore_one`](Self::restore_one), with a report on that one object.
    ///
    /// # Errors
    ///
    /// If the object does not fit what is saved for it. It is left as it was then.
    pub fn restore_one_with_report<Via>(
        &self,
        level: &str,
        object: &mut (impl LeadsToSavedMut<Via> + ?Sized),
    ) -> Result<Report, SaveError> {
        let object = LeadsToSavedMut::object_mut(object);
        let id = object.__id().to_string();
        let entry = self.entry(level, &id);
        load(level, [(object, id, entry)], OnMismatch::Fail)
    }

    /// The state that is saved for an object of the class `C`, or `None` if `level` has no such object or it is gone.
    ///
    /// # Errors
    ///
    /// If the object was saved with another class, or does not fit `C` as it is today.
    pub fn state_of<C: Stateful>(&self, level: &str, id: impl Display) -> Result<Option<State<C>>, SaveError>
    where
        State<C>: DeserializeOwned,
    {
        let Some(entry) = self.entry(level, &id.to_string()).filter(|entry| !entry.is_gone()) else { return Ok(None) };
        let state = check_class::<C>(entry.class).and_then(|()| read_state(entry.state, &mut Reading::default()));
        state.map(Some).map_err(|reason| {
            SaveError::in_level("read", level, SaveErrorKind::Mismatch, [(entry.id, reason.as_str())].into_iter())
        })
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
        let objects = objects.into_iter().zip(ids).zip(entries).map(|((object, id), entry)| (object, id, entry));
        load(level, objects, on_mismatch).map(|report| Report { absent, ..report })
    }
}

/// Reads all the objects before it changes any. Each comes with its id and its entry.
fn load<'a, T: Saved + ?Sized + 'a>(
    level: &str,
    objects: impl IntoIterator<Item = (&'a mut T, String, Option<Entry<'a>>)>,
    on_mismatch: OnMismatch,
) -> Result<Report, SaveError> {
    let mut report = Report::default();
    let mut changes = Vec::new();
    for (object, id, entry) in objects {
        let mut reading = Reading { restarts_any_label: on_mismatch == OnMismatch::Skip, ..Reading::default() };
        match entry.map(|entry| (!entry.is_gone()).then(|| object.__contents_mut().read_entry(entry, &mut reading))) {
            None => report.new.push(id),
            Some(None) => report.gone.push(id),
            Some(Some(Err(reason))) => report.skipped.push(Skipped { id, reason }),
            Some(Some(Ok(change))) => {
                report
                    .adjusted
                    .extend(reading.adjustments.into_iter().map(|reason| Adjusted { id: id.clone(), reason }));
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

/// The entry for each id, and the ids of the entries that are left over and not gone.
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
            absent.push(entry);
        }
        entries[place] = saved.next_if(|entry| entry.id == id);
    }
    absent.extend(saved);
    Ok((entries, absent.iter().filter(|entry| !entry.is_gone()).map(|entry| entry.id.into()).collect()))
}
