//! Keeps a panic in the game's own code, run at the page's request, from ending the game or the server.

use std::panic::{AssertUnwindSafe, catch_unwind};

/// The error is the panic's message.
pub fn caught<T>(run: impl FnOnce() -> T) -> Result<T, String> {
    catch_unwind(AssertUnwindSafe(run)).map_err(|panic| {
        let message = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        message.unwrap_or("it gave no message").to_owned()
    })
}
