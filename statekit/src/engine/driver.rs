//! Runs state code for one update, through any jumps.

use super::hooks::Hooks;
use super::run::{MAX_STRAIGHT_WAITS, Outcome, Run};
use crate::meta::catalog::Names;
use crate::meta::members::{BEGIN, FINISHED, Script};
use crate::state::class::{Flat, State, Stateful};
use crate::state::code::at_rest;
use crate::storage::layout::Layout;
use crate::storage::part::{Part, Row};

const MAX_JUMPS: usize = 10_000;

/// The third step of `update`.
#[inline(always)]
pub fn run_code<C: Hooks<Cx>, Cx: ?Sized>(object: &mut C, dt: f32, cx: &mut Cx) {
    if const { <Flat<C> as Layout>::Position::USED }
        && let Some((label, overshoot)) = step(object, 0.0, dt, cx)
    {
        follow_jumps(object, label, overshoot, dt, cx);
    }
}

/// Runs the code from where it stands. If it jumps, gives the label and the overshoot to take there.
#[inline(always)]
fn step<C: Hooks<Cx>, Cx: ?Sized>(object: &mut C, overshoot: f32, dt: f32, cx: &mut Cx) -> Option<(u16, f32)> {
    let state = object.state();
    let remainder = state.remainders.all().get(State::<C>::CLOCK).copied();
    let mut run = Run::new(state.position.get(), state.clock.get(), remainder, overshoot);
    C::run_label(object, &mut run, dt, cx);
    if run.ended(object) {
        return None;
    }
    let state = C::__state_mut(object);
    match run.outcome {
        Outcome::Finished => state.move_code(FINISHED, 0.0),
        Outcome::Sleeping if !run.is_watching() => state.clock = Part::new(run.clock),
        Outcome::Waiting if !run.is_watching() => {}
        Outcome::Sleeping | Outcome::Waiting | Outcome::Arrived => state.move_code(run.position, run.clock),
        Outcome::Jump(label) => return Some((label, run.overshoot)),
        // A label that panicked left the mark behind. It goes on from its last wait in the next update.
        Outcome::Idle => state.position = Part::new(at_rest(run.position)),
        Outcome::Lost => _ = start_label_again(state, run.position),
        Outcome::Spinning => refuse_to_spin(state, run.position),
    }
    if let (Outcome::Sleeping, Some(remainder)) = (run.outcome, run.remainder) {
        state.keep_clock_remainder(remainder);
    }
    None
}

/// Gives the label's name.
#[cold]
fn start_label_again<C: Stateful>(state: &mut State<C>, position: u16) -> &'static str {
    let label = Script::at(Flat::<C>::SCRIPTS, position).expect("only a label's code reports to the driver");
    state.reset_code(label.start);
    label.name
}

#[cold]
fn refuse_to_spin<C: Stateful>(state: &mut State<C>, position: u16) -> ! {
    let (label, id) = (start_label_again(state, position), state.id());
    panic!("{MAX_STRAIGHT_WAITS} waits went straight on in one update of the state `{id}`, in the label `{label}`");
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
    let labels = Names(recent.iter().map(|&label| Flat::<C>::LABEL_NAMES[usize::from(label)]));
    panic!("{MAX_JUMPS} jumps with no wait in the state `{}`, through {labels}", object.state().id());
}

/// What `restart!(label)` becomes.
#[inline]
pub fn restart<C: Stateful>(object: &mut C, label: u16) {
    let state = C::__state_mut(object);
    state.start_code(state.id(), label);
}
