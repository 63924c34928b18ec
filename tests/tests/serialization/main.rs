//! Ids and `State` in JSON, RON, TOML and postcard.

mod classes;
mod formats;
mod frozen;
mod history;
mod ids;
mod long_times;
mod patches;
mod scripts;
mod text;
