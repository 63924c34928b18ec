//! Saved games and designer tables.

mod charts;
mod classes;
mod data;
#[cfg(unix)]
mod durability;
mod embedding;
mod fields;
mod file;
mod formats;
mod patch;
mod random_types;
mod restore;
mod retired;
mod scripts;
mod single;
mod table;
mod table_enums;
mod table_forms;
mod table_mistakes;
mod table_objects;
mod table_random;
mod table_values;
