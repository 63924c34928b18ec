//! The transitions of a class that has a stack or regions.

pub mod automatic;
#[cfg(feature = "host")]
pub mod leave;
mod moves;
mod regions;
pub mod requests;
