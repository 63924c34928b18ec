//! Ids and `State` in JSON, RON, TOML and postcard.

mod classes;
mod formats;
mod frozen;
mod ids;
mod patches;
mod scripts;
mod text;
