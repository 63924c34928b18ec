use std::prelude::rust_2024::*;

/// What [`SaveGame::restore`](crate::save::SaveGame::restore) did, as lists of object ids.
///
/// `absent` is sorted, and the other lists follow the order in which the objects were given.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// The objects that have taken what was saved for them. They are as they were, but for what `adjusted` lists.
    pub restored: Vec<String>,
    /// Each thing that the load dropped or started again in one of those.
    pub adjusted: Vec<Adjusted>,
    /// The objects that are not in the save. Call `start` on them.
    pub new: Vec<String>,
    /// The objects that the save has marked as gone. They are left as they were, for the game to remove.
    pub gone: Vec<String>,
    /// The objects that are in the save, are not gone, and were not given.
    pub absent: Vec<String>,
    /// The objects that [`restore_partly`](crate::save::SaveGame::restore_partly) left as they were. Always empty after
    /// `restore`.
    pub skipped: Vec<Skipped>,
}

/// Something that a load dropped or started again.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Adjusted {
    /// The object's id.
    pub id: String,
    /// A message that names the field, data, timer, switch, region or label.
    pub reason: String,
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
