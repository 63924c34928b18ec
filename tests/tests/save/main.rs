//! Saved games and designer tables.

mod adjusted;
mod authored;
mod authored_patches;
mod charts;
mod classes;
mod data;
#[cfg(unix)]
mod durability;
mod edits;
mod edits_together;
mod embedding;
mod fields;
mod file;
mod formats;
mod frozen;
mod gone;
mod patch;
mod random_types;
mod releases;
mod restore;
mod retired;
mod rule_mistakes;
mod rules;
mod rules_support;
mod scripts;
mod single;
mod table;
mod table_enums;
mod table_flatten;
mod table_forms;
mod table_frozen;
mod table_mistakes;
mod table_objects;
mod table_random;
mod table_values;
