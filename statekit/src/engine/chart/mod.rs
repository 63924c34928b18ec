//! The transitions of a class that has a stack or regions.

pub mod automatic;
mod moves;
mod regions;
pub mod requests;
