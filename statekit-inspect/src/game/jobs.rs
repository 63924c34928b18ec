//! Does what the page has asked of one object.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Instant;

use serde_json::Value;
use statekit::live::{Inspect, goto_named};

use super::look::look;
use crate::control::{Job, Task};

/// The file that a forced transition names as its place.
pub const FORCED_IN: &str = file!();

pub fn run<Cx: ?Sized>(job: Job, object: &mut (impl Inspect<Cx> + ?Sized), cx: &mut Cx) {
    if Instant::now() > job.deadline {
        return;
    }
    // The page can put an object where its game never would. statekit leaves an object valid after a panic in a hook.
    let outcome = catch_unwind(AssertUnwindSafe(|| match &job.task {
        Task::Look => Ok(look(object, cx)),
        Task::Goto(state) => goto_named(object, state, cx).map(|()| Value::Null).map_err(|error| error.to_string()),
    }));
    let answer = outcome.unwrap_or_else(|panic| {
        let message = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        Err(format!("the game's own code panicked, and the game goes on: {}", message.unwrap_or("no message")))
    });
    _ = job.reply.try_send(answer);
}
