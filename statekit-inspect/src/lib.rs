//! A live inspector and a designer's table editor, served by the game to a browser.

#[allow(dead_code, reason = "the server is its only user")]
mod table;

pub use table::{StateName, TableFile, TableFormat, table_schema};
