//! What a class says about itself, and the diagrams and the table made from it.

pub mod army;
mod awkward;
mod charts;
mod output;
mod rendered;
mod scripts;
mod structure;
