//! The inspector as its page meets it: over HTTP, from a server that each test starts.

mod admission;
mod game;
mod history;
mod http;
mod objects;
mod subclasses;
mod world;
