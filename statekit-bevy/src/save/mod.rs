//! Captures and restores the objects of a world.

mod capture;
mod members;
mod references;
mod restore;
mod roster;

use bevy_ecs::prelude::*;
use statekit::save::{Report, SaveError, SaveGame};

use self::members::Members;
pub use self::members::{SavedClasses, SavedComponent};
pub use self::references::SaveId;
pub use self::restore::Restored;
pub(crate) use self::roster::{Rosters, note_death};

/// Adds the saving of levels to a `World`.
///
/// `L` is a tuple of what the level has: classes, an [`OfClass`](crate::OfClass) for a class with all its subclasses, and a
/// [`SavedComponent`] for each other component to save with them.
pub trait LevelWorldExt {
    /// Records every object of these classes under `level`, as [`SaveGame::capture`] does. Those of the level that have been
    /// despawned are marked as gone.
    ///
    /// # Errors
    ///
    /// As that, and if an object names a live entity that has no id, or holds one that is not mapped. Also if the level
    /// was not entered by a restore, and over 250,000 objects of a class have died that no capture had seen. The save is then left
    /// as it was.
    fn capture_level<L: SavedClasses>(&mut self, save: &mut SaveGame, level: &str) -> Result<(), SaveError>;

    /// Calls `spawn` to make the level's objects, and then restores every object of these classes, as
    /// [`SaveGame::restore`] does. Those that are gone are despawned. Of those that `spawn` made, only the ones that were
    /// not restored are started.
    ///
    /// To restore only the objects that exist already, pass `|_| {}`.
    ///
    /// # Errors
    ///
    /// If any object does not fit the save. None is restored then, and all that `spawn` made are started.
    fn restore_level<L: SavedClasses>(
        &mut self,
        save: &SaveGame,
        level: &str,
        spawn: impl FnOnce(&mut World),
    ) -> Result<Report, SaveError>;

    /// Like [`restore_level`](Self::restore_level), but an object that does not fit is skipped, as by
    /// [`SaveGame::restore_partly`].
    fn restore_level_partly<L: SavedClasses>(
        &mut self,
        save: &SaveGame,
        level: &str,
        spawn: impl FnOnce(&mut World),
    ) -> Result<Report, SaveError>;
}

impl LevelWorldExt for World {
    fn capture_level<L: SavedClasses>(&mut self, save: &mut SaveGame, level: &str) -> Result<(), SaveError> {
        let members = Members::of::<L>(self);
        capture::level(self, &members, save, level)
    }

    fn restore_level<L: SavedClasses>(
        &mut self,
        save: &SaveGame,
        level: &str,
        spawn: impl FnOnce(&mut World),
    ) -> Result<Report, SaveError> {
        restore::Restore { members: Members::of::<L>(self), save, level, is_partial: false }.run(self, spawn)
    }

    fn restore_level_partly<L: SavedClasses>(
        &mut self,
        save: &SaveGame,
        level: &str,
        spawn: impl FnOnce(&mut World),
    ) -> Result<Report, SaveError> {
        restore::Restore { members: Members::of::<L>(self), save, level, is_partial: true }.run(self, spawn)
    }
}
