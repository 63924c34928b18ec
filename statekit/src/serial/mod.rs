//! How ids and `State` serialize. Users keep what this writes; `docs/serialization.md` defines the format.

mod read;
mod write;

pub use read::{LoadData, load_id};
pub use write::SaveData;

const FINISHED: &str = "finished";
