//! What the inspector knows of the game. A thread of its own keeps it, so that neither it nor the page costs the game.

mod addresses;
pub mod graph;
pub mod history;
pub mod keeper;
pub mod listing;
mod object;
mod reading;
pub mod roster;
pub mod rosters;
pub mod search;
mod steps;
