//! What a class says about itself, and the diagrams and the table made from it.

mod awkward;
mod output;
mod rendered;
pub mod soldier;
mod structure;
