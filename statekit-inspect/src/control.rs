//! What the page asks of the game. Its lock is only ever held to read or write a few fields.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::mpsc::SyncSender;
use std::time::Instant;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use statekit::describe::Class;

use crate::limits;
use crate::transition::{Moment, Transition};

#[derive(Default)]
pub struct Control {
    pub moment: Moment,
    pub is_paused: bool,
    /// Ticks to run although the game is paused.
    pub steps: u32,
    pub paused_by: Option<Arc<Transition>>,
    pub stops: Vec<Stop>,
    pub jobs: Vec<Job>,
    pub page_seen: Option<Instant>,
    /// When the game last called `running`, or first called `watch`.
    pub game_seen: Option<Instant>,
}

impl Control {
    /// Whether anybody wants to know what the game does.
    pub fn is_attended(&self) -> bool {
        !self.stops.is_empty() || self.page_seen.is_some_and(|seen| seen.elapsed() < limits::PAGE_STAYS_OPEN)
    }

    pub fn set_paused(&mut self, is_paused: bool, by: Option<Arc<Transition>>) {
        (self.is_paused, self.steps, self.paused_by) = (is_paused, 0, by);
    }

    pub fn step(&mut self) {
        (self.is_paused, self.steps, self.paused_by) = (true, self.steps.saturating_add(1), None);
    }

    /// Whether the game is to run a tick, which this counts.
    pub fn begin_tick(&mut self) -> bool {
        let runs = !self.is_paused || self.steps > 0;
        self.steps = self.steps.saturating_sub(1);
        self.moment.tick += u64::from(runs);
        runs
    }
}

/// Pauses the game after a tick with a matching transition.
#[derive(Clone, Serialize, Deserialize)]
pub struct Stop {
    pub class: String,
    pub id: Option<String>,
    /// A state or a family that is entered.
    pub state: Option<String>,
}

/// Something that needs the object itself, and so the game's thread.
pub struct Job {
    pub class: Class,
    pub key: String,
    /// Where the last census found the object, among those of its class.
    pub place: Option<usize>,
    pub task: Task,
    /// After this the page has been told that the game did not answer, so the job must not be done.
    pub deadline: Instant,
    /// Whoever sets this first decides: the game by beginning the job, or the server by giving it up.
    pub is_settled: Arc<AtomicBool>,
    pub reply: SyncSender<Result<Value, String>>,
}

pub enum Task {
    Look,
    /// To a compiled state, and perhaps to an authored one that leads there.
    Goto {
        state: String,
        authored: Option<String>,
    },
}
