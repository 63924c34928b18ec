//! Ids and `State` in JSON, RON, TOML, CBOR and postcard.

mod busy;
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
mod nones;
mod patches;
mod regions;
mod scripts;
mod stack;
mod text;
