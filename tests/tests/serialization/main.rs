//! Ids and `State` in JSON, RON, TOML and postcard.

mod classes;
#[macro_use]
pub mod couriers;
mod formats;
mod frozen;
mod ids;
mod locals;
mod patches;
mod scripts;
mod text;
