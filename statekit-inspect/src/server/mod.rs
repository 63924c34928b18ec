//! Serves the page and answers its calls, on a thread of its own.

pub mod calls;
pub mod connections;
pub mod gate;
mod page;
mod routes;
