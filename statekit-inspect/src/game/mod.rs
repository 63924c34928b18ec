//! All that runs on the game's threads.

mod jobs;
pub mod listener;
mod look;
pub mod pointers;
pub mod watcher;
