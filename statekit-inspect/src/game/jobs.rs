//! Does what the page has asked of one object.

use std::sync::atomic::Ordering;
use std::time::Instant;

use serde_json::Value;
use statekit::live::Inspect;

use super::look::look;
use crate::control::{Job, Task};
use crate::panics::caught;

/// The file that a forced transition names as its place.
pub const FORCED_IN: &str = file!();

pub fn run<Cx: ?Sized>(job: Job, object: &mut (impl Inspect<Cx> + ?Sized), cx: &mut Cx) {
    if Instant::now() > job.deadline || job.is_settled.swap(true, Ordering::Relaxed) {
        return;
    }
    // The page can put an object where its game never would. statekit leaves an object valid after a panic in a hook.
    let outcome = caught(|| match &job.task {
        Task::Look => Ok(look(object, cx)),
        Task::Goto { state, authored } => {
            object.__goto_named(state, authored.as_deref(), cx).map(|()| Value::Null).map_err(|error| error.to_string())
        }
    });
    let answer =
        outcome.unwrap_or_else(|message| Err(format!("the game's own code panicked, and the game goes on: {message}")));
    _ = job.reply.try_send(answer);
}
