//! Classes that are written in several modules, and parts that classes share.

#![deny(warnings)]

#[path = "../behaviour/support.rs"]
#[allow(unused)]
#[macro_use]
mod support;

mod generics;
mod own;
mod sameness;
mod shared;
mod troll;
