//! What the inspector knows of the game. A thread of its own keeps it, so that neither it nor the page costs the game.

pub mod graph;
pub mod history;
pub mod keeper;
pub mod listing;
pub mod roster;
