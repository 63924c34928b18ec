//! Runs state code.
//!
//! A *position* numbers the start of each version of a label, and each of its waits, throughout a class and its
//! parents. The position and the time spent there are all that a script keeps between updates.

use crate::catalog::Names;
use crate::layout::{Layout, Part};
use crate::time::{counted, is_over};
use crate::transition::Hooks;
use crate::{Id, State, Stateful, rarely};

pub(crate) const BEGIN: u16 = 0;

/// The position in a state that has no `begin`.
const NO_CODE: u16 = 0;
const FINISHED: u16 = 1;
/// Added to the position while statements run that could make a transition. Any transition or restart writes a
/// position without it, which is how the running code learns that it has been ended.
const RUNNING: u16 = 1 << 15;

const MAX_JUMPS: usize = 10_000;

/// One version of a label.
pub struct Label {
    pub number: u16,
    pub start: u16,
    /// `s` for each `sleep` and `u` for each `until`, in source order.
    pub waits: &'static str,
}

#[inline(always)]
pub(crate) fn at_rest(position: u16) -> u16 {
    position & !RUNNING
}

#[derive(Clone, Copy)]
enum Outcome {
    Finished,
    /// Still at the `sleep` where it was.
    Sleeping,
    /// Still at the `until` where it was.
    Waiting,
    /// At a new wait.
    Arrived,
    Jump(u16),
    Idle,
}

/// A label's view of one update. It is apart from the object, so a label can use it while its locals borrow `self`.
pub struct Run {
    position: u16,
    clock: f32,
    overshoot: f32,
    watching: bool,
    outcome: Outcome,
}

impl Run {
    #[inline(always)]
    fn new(position: u16, clock: f32, overshoot: f32) -> Self {
        Self { position, clock, overshoot, watching: false, outcome: Outcome::Finished }
    }

    #[inline(always)]
    pub fn position(&self) -> u16 {
        self.position
    }

    /// Starts the label, and gives the number of its first piece.
    #[inline(always)]
    pub fn begin(&self) -> u32 {
        rarely();
        0
    }

    /// Called before statements that could make a transition.
    #[inline(always)]
    pub fn watch<C: Stateful>(&mut self, object: &mut C) {
        if !self.watching {
            self.watching = true;
            C::__state_mut(object).position = Part::new(self.position | RUNNING);
        }
    }

    #[inline(always)]
    pub fn ended<C: Stateful>(&self, object: &C) -> bool {
        self.watching && object.state().position.get() & RUNNING == 0
    }

    #[inline(always)]
    pub fn start_sleep(&mut self, position: u16, length: f32) {
        self.position = position;
        self.clock = if self.overshoot < length { self.overshoot } else { counted(length) };
        self.outcome = Outcome::Arrived;
    }

    /// Goes on with a sleep, and tells whether it is over.
    #[inline(always)]
    pub fn slept(&mut self, length: f32, dt: f32) -> bool {
        self.clock += counted(dt);
        let over = is_over(self.clock, length);
        if over {
            rarely();
            self.overshoot = counted(self.clock - counted(length));
        } else {
            self.outcome = Outcome::Sleeping;
        }
        over
    }

    /// Arrives at an `until`, and tells whether the code goes on.
    #[inline(always)]
    pub fn start_until(&mut self, position: u16, holds: bool) -> bool {
        self.overshoot = 0.0;
        if !holds {
            (self.position, self.clock, self.outcome) = (position, 0.0, Outcome::Arrived);
        }
        holds
    }

    /// Tries an `until` again, and tells whether the code goes on.
    #[inline(always)]
    pub fn waited(&mut self, holds: bool) -> bool {
        if holds {
            rarely();
        } else {
            self.outcome = Outcome::Waiting;
        }
        holds
    }

    #[inline(always)]
    pub fn jump(&mut self, label: u16) {
        self.outcome = Outcome::Jump(label);
    }

    /// The position is in no label.
    #[inline(always)]
    pub fn idle(&mut self) {
        self.outcome = Outcome::Idle;
    }
}

/// The third step of `update`.
#[inline(always)]
pub fn run_code<C: Hooks<Cx>, Cx: ?Sized>(object: &mut C, dt: f32, cx: &mut Cx) {
    if const { <C::__Layout as Layout>::Position::USED }
        && let Some((label, overshoot)) = step(object, 0.0, dt, cx)
    {
        follow_jumps(object, label, overshoot, dt, cx);
    }
}

/// Runs the code from where it stands. If it jumps, gives the label and the overshoot to take there.
#[inline(always)]
fn step<C: Hooks<Cx>, Cx: ?Sized>(object: &mut C, overshoot: f32, dt: f32, cx: &mut Cx) -> Option<(u16, f32)> {
    let state = object.state();
    let mut run = Run::new(state.position.get(), state.clock.get(), overshoot);
    C::run_label(object, &mut run, dt, cx);
    if run.ended(object) {
        return None;
    }
    let state = C::__state_mut(object);
    match run.outcome {
        Outcome::Finished => state.move_code(FINISHED, 0.0),
        Outcome::Sleeping if !run.watching => state.clock = Part::new(run.clock),
        Outcome::Waiting if !run.watching => {}
        Outcome::Sleeping | Outcome::Waiting | Outcome::Arrived => state.move_code(run.position, run.clock),
        Outcome::Jump(label) => return Some((label, run.overshoot)),
        // A label that panicked left the mark behind. It goes on from its last wait in the next update.
        Outcome::Idle => state.position = Part::new(at_rest(run.position)),
    }
    None
}

fn follow_jumps<C: Hooks<Cx>, Cx: ?Sized>(object: &mut C, mut label: u16, mut overshoot: f32, dt: f32, cx: &mut Cx) {
    let mut recent = [BEGIN; 32];
    for jumps in 1..MAX_JUMPS {
        recent[jumps % recent.len()] = label;
        restart(object, label);
        match step(object, overshoot, dt, cx) {
            Some(jump) => (label, overshoot) = jump,
            None => return,
        }
    }
    restart(object, label);
    let labels = Names(recent.iter().map(|&label| C::__Layout::LABEL_NAMES[usize::from(label)]));
    panic!("{MAX_JUMPS} jumps with no wait in the state `{}`, through {labels}", object.state().id());
}

/// What `restart!(label)` becomes.
#[inline]
pub fn restart<C: Stateful>(object: &mut C, label: u16) {
    let state = C::__state_mut(object);
    state.start_code(state.id(), label);
}

/// Where a state's code stands, in terms that outlast a patch.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Code {
    /// As in a state that was just entered.
    Fresh,
    Finished,
    /// `wait` counts from 1; 0 is the start of the label.
    #[cfg_attr(not(feature = "serde"), expect(dead_code, reason = "read by `Debug` alone"))]
    At {
        label: &'static str,
        wait: u16,
        time: f32,
        waits: &'static str,
    },
}

impl<C: Stateful> State<C> {
    #[inline(always)]
    pub(crate) fn move_code(&mut self, position: u16, clock: f32) {
        self.position = Part::new(position);
        self.clock = Part::new(clock);
    }

    #[inline(always)]
    pub(crate) fn start_code(&mut self, id: Id<C>, label: u16) {
        let start = C::__Layout::label_start(id, label);
        self.move_code(if start == NO_CODE && label != BEGIN { FINISHED } else { start }, 0.0);
    }

    /// Stops the code of a state that has any.
    #[cfg(feature = "serde")]
    pub(crate) fn finish_code(&mut self) {
        let mut labels = 0..C::__Layout::LABEL_NAMES.len() as u16;
        if labels.any(|label| C::__Layout::label_start(self.id(), label) != NO_CODE) {
            self.move_code(FINISHED, 0.0);
        }
    }

    pub(crate) fn code(&self) -> Code {
        let position = at_rest(self.position.get());
        if position == C::__Layout::label_start(self.id(), BEGIN) {
            return Code::Fresh;
        }
        C::__Layout::LABELS.iter().rfind(|label| label.start <= position).map_or(Code::Finished, |label| Code::At {
            label: C::__Layout::LABEL_NAMES[usize::from(label.number)],
            wait: position - label.start,
            time: self.clock.get().min(f32::MAX),
            waits: label.waits,
        })
    }
}
