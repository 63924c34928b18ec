//! Saved games and designer tables.

mod classes;
mod data;
#[cfg(unix)]
mod durability;
mod embedding;
mod file;
mod patch;
mod restore;
mod table;
mod table_values;
