//! Ordinary Rust around and inside a class keeps its meaning.

mod attributes;
mod cfg;
mod declarative_macros;
mod generics;
mod names;
mod prelude;
mod visibility;
mod warnings;
