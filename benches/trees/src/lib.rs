//! Build scripts write the source of Deep and of the random trees with this, so each machine is described once.

pub mod classes;
mod deep;
pub mod flat;
mod random;
mod tree;

pub use deep::deep;
pub use random::random;
