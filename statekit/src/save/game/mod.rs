mod check;
mod document;
mod entry;
mod object;
mod read;
mod restore;
#[cfg(any(unix, windows))]
mod write;

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;
use std::ops::Deref;
use std::prelude::rust_2024::*;

use self::entry::Entry;
use self::object::LeadsToSaved;
pub use self::object::Saved;
pub use self::restore::{Report, Skipped};
use super::{SaveError, SaveErrorKind};

const FORMAT: &str = "statekit-save";
const VERSION: u32 = 1;
const MAX_FILE_SIZE: u64 = 256 << 20;
/// The brackets that one state may nest. serde_json reads 128, which leaves room for the save around it.
const MAX_DEPTH: usize = 100;

type Level = BTreeSet<Entry>;

/// The states of a game's objects, by level and by object id.
///
/// It holds each object's class and its whole [`State`](crate::State): the name, data, timers and script position.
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
    levels: BTreeMap<String, Level>,
}

impl SaveGame {
    /// A save with no levels.
    pub fn new() -> Self {
        Self::default()
    }

    /// Records the objects' states under `level`. What the level holds for other objects stays.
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
        let objects = objects.into_iter();
        let (mut entries, mut refused) = (Vec::with_capacity(objects.size_hint().0), Vec::new());
        let mut scratch = Vec::new();
        for object in objects {
            match Entry::capture(LeadsToSaved::object(&*object), &mut scratch) {
                Ok(entry) => entries.push(entry),
                Err(problem) => refused.push(problem),
            }
        }
        if !refused.is_empty() {
            let problems = refused.iter().map(|(id, reason)| (id.as_str(), reason.as_str()));
            return Err(SaveError::in_level("capture", level, SaveErrorKind::Unsavable, problems));
        }
        self.insert(level, entries)
    }

    fn insert(&mut self, level: &str, mut entries: Vec<Entry>) -> Result<(), SaveError> {
        entries.sort_unstable();
        refuse_shared_ids("capture", level, &entries, Entry::id)?;
        match self.levels.get_mut(level) {
            Some(saved) => entries.into_iter().for_each(|entry| _ = saved.replace(entry)),
            None => _ = self.levels.insert(level.into(), entries.into_iter().collect()),
        }
        Ok(())
    }

    /// Drops one object, so that the next `restore` reports it as new. Tells whether it was there.
    pub fn forget(&mut self, level: &str, id: impl Display) -> bool {
        self.levels.get_mut(level).is_some_and(|level| level.remove(id.to_string().as_str()))
    }

    /// Drops a level with all its objects. Tells whether it was there.
    pub fn forget_level(&mut self, level: &str) -> bool {
        self.levels.remove(level).is_some()
    }

    /// The names of the levels that have been captured, sorted.
    pub fn levels(&self) -> impl Iterator<Item = &str> {
        self.levels.keys().map(String::as_str)
    }
}

fn refuse_shared_ids<T>(action: &str, level: &str, sorted: &[T], id: impl Fn(&T) -> &str) -> Result<(), SaveError> {
    let runs = sorted.chunk_by(|a, b| id(a) == id(b));
    let mut shared = runs.filter(|run| run.len() > 1).map(|run| (id(&run[0]), "another object has this id")).peekable();
    match shared.peek() {
        Some(_) => Err(SaveError::in_level(action, level, SaveErrorKind::DuplicateId, shared)),
        None => Ok(()),
    }
}
