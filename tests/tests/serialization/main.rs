//! Ids and `State` in JSON, RON, TOML and postcard.

mod classes;
#[macro_use]
pub mod couriers;
mod formats;
mod frozen;
mod held;
mod history;
mod ids;
mod locals;
mod long_times;
mod patches;
mod regions;
mod scripts;
mod stack;
mod text;
