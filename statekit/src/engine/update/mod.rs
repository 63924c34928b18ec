//! An `update`: which automatic transitions it takes, and in what order things happen in it.

pub(crate) mod answers;
mod automatic;
pub(crate) mod bar;
mod due;
pub(crate) mod rules;
pub mod steps;
pub(crate) mod turns;
pub mod work;
