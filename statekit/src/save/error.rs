use std::fmt::{self, Display, Write};
use std::path::Path;
use std::prelude::rust_2024::*;
use std::{format, io};

/// Why a save or a table could not be made, read, written or restored.
///
/// Its message names the file, or the level and the objects. [`kind`](Self::kind) is for code that reacts to it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct SaveError {
    kind: SaveErrorKind,
    message: String,
}

/// The kinds of [`SaveError`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum SaveErrorKind {
    /// The system refused to read or write the file. A slot that was never written gives
    /// [`NotFound`](io::ErrorKind::NotFound).
    Io(io::ErrorKind),
    /// The file is something other than a save.
    NotASave,
    /// The file is empty, or ends before the save does.
    CutOff,
    /// The save has a format version that this release of statekit does not know.
    NewerVersion,
    /// The file is a save, but part of it is malformed or nested too deep.
    Damaged,
    /// The file is, or would be, over the size limit.
    TooLarge,
    /// Two of the objects given have one id, or the level holds one of their ids under another class.
    DuplicateId,
    /// An object would not load as it is: its code is running, or its data does not come back from JSON.
    Unsavable,
    /// What is saved for an object does not fit it: another class, an unknown state, data of another shape, or a wait
    /// at which its code cannot go on.
    Mismatch,
    /// The file is not a valid [`StateTable`](super::StateTable).
    BadTable,
    /// [`write`](super::SaveGame::write) put the new save in place, but the system could not confirm that it would
    /// outlast a power cut. After any other error from `write`, the old save is in place.
    Unsynced,
}

impl SaveError {
    /// What kind of error this is.
    pub fn kind(&self) -> SaveErrorKind {
        self.kind
    }

    pub(super) fn reading(path: &Path, kind: SaveErrorKind, reason: impl Display) -> Self {
        Self { kind, message: format!("cannot read `{}`: {reason}", path.display()) }
    }

    pub(super) fn unreadable(path: &Path, error: &io::Error) -> Self {
        Self::reading(path, SaveErrorKind::Io(error.kind()), error)
    }

    #[cfg(any(unix, windows))]
    pub(super) fn writing(path: &Path, kind: SaveErrorKind, reason: impl Display) -> Self {
        Self { kind, message: format!("cannot write `{}`: {reason}", path.display()) }
    }

    #[cfg(any(unix, windows))]
    pub(super) fn unsynced(path: &Path, error: &io::Error) -> Self {
        let message =
            format!("the new save is in place at `{}`, but may not outlast a power cut: {error}", path.display());
        Self { kind: SaveErrorKind::Unsynced, message }
    }

    #[cfg(any(unix, windows))]
    pub(super) fn changed_shape(path: &Path, changes: &[impl Display]) -> Self {
        let mut message = format!("some saves of the release in `{}` would not load exactly:", path.display());
        changes.iter().for_each(|change| _ = write!(message, "\n  {change}"));
        Self { kind: SaveErrorKind::Mismatch, message }
    }

    /// `problems` holds an id and a reason for each object at fault.
    pub(super) fn in_level<'a>(
        action: &str,
        level: &str,
        kind: SaveErrorKind,
        mut problems: impl Iterator<Item = (&'a str, &'a str)>,
    ) -> Self {
        const LISTED: usize = 10;
        let mut message = format!("cannot {action} the level `{level}`:");
        for (id, reason) in problems.by_ref().take(LISTED) {
            _ = write!(message, "\n  object `{id}`: {reason}");
        }
        if let more @ 1.. = problems.count() {
            _ = write!(message, "\n  and {more} more");
        }
        Self { kind, message }
    }
}

impl Display for SaveError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for SaveError {}
