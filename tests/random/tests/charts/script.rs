//! A run as the interpreter wrote it down, for a compiled object to play.
//!
//! The interpreter chooses what each hook does, since only it knows which transitions are allowed at that moment.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::fmt;

use fastrand::Rng;
use statekit_random_tests::chart::{FIRST_EXTRA, Move};

use crate::reckless::choose;

/// What a hook, a function or the test does to an object. A `u32` is the value of the target's data, if it has any.
#[derive(Clone, Copy, Debug)]
pub enum Action {
    Move(Move, u32),
    GotoId(usize),
    /// For runs in which nobody knows how full the stack is.
    PushIfRoom(usize),
    Reenter(usize, u32),
    Forget(usize),
    Hit(u8),
    Poke,
}

#[derive(Clone, Copy, Debug)]
pub enum Step {
    Start,
    Update(f32),
    Act(Action),
}

/// All that an object shows between two steps.
#[derive(Default)]
pub struct View {
    pub ids: Vec<usize>,
    pub regions: Vec<Option<usize>>,
    pub families: Vec<usize>,
    pub paused: Vec<usize>,
    pub paused_families: Vec<usize>,
    pub data: Vec<(usize, u32)>,
    pub timers: Vec<(usize, Option<f32>)>,
    pub value: String,
}

impl fmt::Display for View {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { ids, regions, families, paused, paused_families, data, timers, value } = self;
        write!(
            f,
            "now {ids:?} over {paused:?}, regions {regions:?}, is {families:?}, is paused {paused_families:?}, "
        )?;
        write!(f, "data {data:?}, timers {timers:?}, value of {value}")
    }
}

#[derive(Clone, Default)]
pub struct Script {
    pub steps: Vec<Step>,
    /// The actions of hooks and functions in the order in which they run. `None` ends one's turn.
    pub cues: VecDeque<Option<Action>>,
    pub trace: Vec<String>,
}

/// Whether a condition holds in a step, and with which value. It does not depend on who else was asked.
pub fn answer(step: usize, condition: usize) -> Option<u32> {
    let mut rng = Rng::with_seed((step * 1000 + condition) as u64);
    (rng.u8(..7) == 0).then(|| rng.u32(1..100))
}

thread_local! {
    /// Outside the object, so that it outlives a reload and a panic.
    pub static PLAYED: RefCell<Script> = RefCell::default();
    /// Whether the extra region moves.
    pub static IS_RESTLESS: Cell<bool> = const { Cell::new(false) };
}

pub fn log(line: &str) {
    PLAYED.with_borrow_mut(|played| played.trace.push(line.into()));
}

pub fn log_ids(ids: &mut dyn Iterator<Item = String>) {
    log(&format!("  in {:?}", ids.filter(|id| !is_extra(id)).map(number).collect::<Vec<_>>()));
}

pub fn cue() -> Option<Action> {
    let action = PLAYED.with_borrow_mut(|played| played.cues.pop_front().unwrap_or_else(|| choose(&played.trace)));
    log(&action.map_or("  ends".into(), |action| format!("  does {action:?}")));
    action
}

pub fn ask(condition: usize) -> Option<u32> {
    answer(PLAYED.with_borrow(|played| played.steps.len()), condition)
}

pub fn number(id: impl ToString) -> usize {
    id.to_string()[1..].parse().unwrap()
}

pub fn is_extra(id: impl ToString) -> bool {
    number(id) >= FIRST_EXTRA
}

/// The length of the extra region's `after`.
pub fn rest() -> f32 {
    if IS_RESTLESS.get() { 0.125 } else { 1e9 }
}
