use std::collections::BTreeMap;
use std::fmt::Display;
use std::prelude::rust_2024::*;

use super::level::{Entry, Level};

/// The states of a game's objects, by level and by object id.
///
/// It holds each object's class and its whole [`State`](crate::State): the name, data, timers and script position.
/// It holds the object's `#[saved]` fields too.
///
/// It is `Serialize` and `Deserialize`, so it can be a field of a game's own save, in any format.
///
/// ```
/// use statekit::save::SaveGame;
/// use statekit::{State, Stateful};
///
/// #[derive(Stateful)]
/// struct Door {
///     #[id]
///     id: &'static str,
///     #[state]
///     state: State<Self>,
/// }
///
/// #[statekit::states]
/// mod door {
///     use super::*;
///
///     #[state(initial)]
///     impl Closed for Door {}
///
///     #[state]
///     impl Opened for Door {}
/// }
///
/// fn main() -> Result<(), statekit::save::SaveError> {
///     let cellar = || ["north", "south"].map(|id| Door { id, state: State::default() });
///     let mut doors = cellar();
///     doors[1].goto(door::Opened);
///     let mut save = SaveGame::new();
///     save.capture("cellar", &doors)?;
///
///     let mut doors = cellar();
///     let report = save.restore("cellar", &mut doors)?;
///     assert_eq!(report.restored, ["north", "south"]);
///     assert_eq!(doors[1].state.name(), "Opened");
///     Ok(())
/// }
/// ```
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct SaveGame {
    pub(super) levels: BTreeMap<String, Level>,
}

impl SaveGame {
    /// A save with no levels.
    pub fn new() -> Self {
        Self::default()
    }

    /// Records that an object has left the world, in the place of whatever was saved for it.
    ///
    /// A `restore` then lists it in [`Report::gone`](crate::save::Report::gone). Capturing the id again revives it.
    pub fn mark_gone(&mut self, level: &str, id: impl Display) {
        self.levels.entry(level.into()).or_default().insert(Entry::gone(&id.to_string()));
    }

    /// Whether the object has been marked as gone, and has not been captured or forgotten since.
    pub fn is_gone(&self, level: &str, id: impl Display) -> bool {
        self.entry(level, &id.to_string()).is_some_and(|entry| entry.is_gone())
    }

    /// The objects of a level that are not gone, sorted by id. A game can spawn from these what it lacks.
    pub fn entries(&self, level: &str) -> impl Iterator<Item = Entry<'_>> + use<'_> {
        self.levels.get(level).into_iter().flat_map(Level::iter).filter(|entry| !entry.is_gone())
    }

    /// Drops one object, so that the next `restore` reports it as new. Tells whether it was there.
    pub fn forget(&mut self, level: &str, id: impl Display) -> bool {
        self.levels.get_mut(level).is_some_and(|level| level.remove(id.to_string()))
    }

    /// Drops a level with all its objects. Tells whether it was there.
    pub fn forget_level(&mut self, level: &str) -> bool {
        self.levels.remove(level).is_some()
    }

    /// The names of the levels that have been captured, sorted.
    pub fn levels(&self) -> impl Iterator<Item = &str> {
        self.levels.keys().map(String::as_str)
    }

    pub(super) fn entry(&self, level: &str, id: &str) -> Option<Entry<'_>> {
        self.levels.get(level)?.get(id)
    }
}
