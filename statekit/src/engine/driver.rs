//! Runs state code for one update, through any jumps.

use super::hooks::Hooks;
use super::run::{MAX_STRAIGHT_WAITS, Outcome, Owner, Run};
use crate::id::StateId;
use crate::meta::catalog::Names;
use crate::meta::members::{BEGIN, FINISHED, Script};
use crate::state::class::{Flat, Id, Stateful};
use crate::storage::layout::{CodeLayout, Layout, Line};
use crate::storage::line::at_rest;
use crate::storage::part::{Part, Row};
use crate::storage::tree::Tree;
use crate::time::{Length, MAX_CATCH_UPS};

const MAX_JUMPS: usize = 10_000;

/// Runs the code of a line, if that is live.
#[inline(always)]
pub fn run_code<C: Hooks<Cx>, Cx: ?Sized>(object: &mut C, line: usize, dt: f32, cx: &mut Cx) {
    let Some(owner) = owner_of(object, line) else { return };
    if const { is_costly_to_resume::<Flat<C>>() } && owner.code_mut(object).sleep_on(dt) {
        return;
    }
    let turn = step(object, owner, 0.0, dt, cx);
    finish(object, owner, turn, dt, cx);
}

/// A chain of calls that is inlined, and moves no locals, comes to its sleep in a test or two.
const fn is_costly_to_resume<L: Layout>() -> bool {
    L::Calls::LEN > 0 && (!L::INLINES_CALLS || core::mem::needs_drop::<L::Frames>() || cfg!(debug_assertions))
}

/// As `run_code`, for code that runs out of its turn. Gives the part of `dt` that was left when its last timed wait ended.
#[inline]
pub fn run_code_early<C: Hooks<Cx>, Cx: ?Sized>(object: &mut C, line: usize, dt: f32, cx: &mut Cx) -> f64 {
    let Some(owner) = owner_of(object, line) else { return 0.0 };
    let turn = step_by_call(object, owner, 0.0, dt, cx);
    finish(object, owner, turn, dt, cx)
}

#[inline(always)]
fn owner_of<C: Stateful>(object: &C, line: usize) -> Option<Owner> {
    let id = object.state().updated_id(line)?;
    // With one line and no stack, the state matters only to code that watches it.
    Some(Owner {
        line,
        state: if const { Flat::<C>::IS_CHART } { StateId::__index(id) } else { 0 },
        may_be_paused: false,
    })
}

/// How a run of the code has ended.
struct Turn {
    jump: Option<u16>,
    overshoot: f64,
    is_behind: bool,
}

/// Gives the last overshoot.
#[inline(always)]
fn finish<C: Hooks<Cx>, Cx: ?Sized>(object: &mut C, owner: Owner, mut turn: Turn, dt: f32, cx: &mut Cx) -> f64 {
    let owner = Owner { may_be_paused: true, ..owner };
    if let Some(label) = turn.jump {
        turn = follow_jumps(object, owner, label, turn.overshoot, dt, cx);
    }
    if const { <Flat<C> as CodeLayout>::Limits::LEN > 0 } && turn.is_behind {
        turn = catch_up(object, owner, turn, cx);
    }
    turn.overshoot
}

/// Lets a call go through the waits that fell due before its limit.
#[cold]
fn catch_up<C: Hooks<Cx>, Cx: ?Sized>(object: &mut C, owner: Owner, mut turn: Turn, cx: &mut Cx) -> Turn {
    for _ in 0..MAX_CATCH_UPS {
        let left = turn.overshoot;
        owner.code_mut(object).rewind(left);
        turn = step_by_call(object, owner, 0.0, left as f32, cx);
        if let Some(label) = turn.jump {
            turn = follow_jumps(object, owner, label, turn.overshoot, left as f32, cx);
        }
        if !turn.is_behind {
            break;
        }
    }
    turn
}

/// A step may hold a copy of every script, so all the seldom paths share this one.
#[inline(never)]
fn step_by_call<C: Hooks<Cx>, Cx: ?Sized>(object: &mut C, owner: Owner, overshoot: f64, dt: f32, cx: &mut Cx) -> Turn {
    step(object, Owner { may_be_paused: true, ..owner }, overshoot, dt, cx)
}

/// Runs the code from where it stands.
#[inline(always)]
fn step<C: Hooks<Cx>, Cx: ?Sized>(object: &mut C, owner: Owner, overshoot: f64, dt: f32, cx: &mut Cx) -> Turn {
    let mut run = Run::new::<C>(owner, owner.code_mut(object), overshoot);
    C::run_label(object, &mut run, dt, cx);
    if run.ended(object) {
        return Turn { jump: None, overshoot: 0.0, is_behind: false };
    }
    let code = run.code_mut(object);
    if run.has_ended_call {
        code.listen(None);
    }
    match run.outcome {
        Outcome::Finished => code.move_code(FINISHED, 0.0, Length::UNKNOWN),
        Outcome::Sleeping if !run.is_watching() => code.clock = Part::new(run.clock),
        Outcome::Waiting if !run.is_watching() => {}
        Outcome::Sleeping | Outcome::Waiting | Outcome::Arrived => code.move_code(run.position, run.clock, run.length),
        Outcome::Jump(label) => return Turn { jump: Some(label), overshoot: run.overshoot, is_behind: false },
        // A label that panicked left the mark behind. It goes on from its last wait in the next update.
        Outcome::Idle => code.position = Part::new(at_rest(run.position)),
        Outcome::Lost => _ = start_label_again(code, run.position),
        Outcome::Spinning => {
            let label = start_label_again(code, run.position);
            refuse_to_spin(run.state(object), label)
        }
    }
    Turn { jump: None, overshoot: run.overshoot, is_behind: run.is_behind }
}

/// Gives the label's name.
#[cold]
fn start_label_again<L: Layout>(code: &mut Line<L>, position: u16) -> &'static str {
    let label = Script::at(L::SCRIPTS, position).expect("only a label's code reports to the driver");
    code.reset_code(label.start);
    label.name
}

#[cold]
fn refuse_to_spin(id: impl StateId, label: &str) -> ! {
    panic!("{MAX_STRAIGHT_WAITS} waits went straight on in one update of the state `{id}`, in the label `{label}`");
}

fn follow_jumps<C: Hooks<Cx>, Cx: ?Sized>(
    object: &mut C,
    owner: Owner,
    mut label: u16,
    mut overshoot: f64,
    dt: f32,
    cx: &mut Cx,
) -> Turn {
    let id = if const { Flat::<C>::IS_CHART } { Id::<C>::ALL[owner.state] } else { object.state().id() };
    let go_to = |object: &mut C, label| owner.code_mut(object).start_code(id, label);
    let mut recent = [BEGIN; 32];
    for jumps in 1..MAX_JUMPS {
        recent[jumps % recent.len()] = label;
        go_to(object, label);
        match step_by_call(object, owner, overshoot, dt, cx) {
            Turn { jump: Some(next), overshoot: left, .. } => (label, overshoot) = (next, left),
            turn => return turn,
        }
    }
    go_to(object, label);
    let labels = Names(recent.iter().map(|&label| Flat::<C>::LABEL_NAMES[usize::from(label)]));
    panic!("{MAX_JUMPS} jumps with no wait in the state `{id}`, through {labels}");
}

/// What `restart!(label)` becomes.
#[inline]
pub fn restart<C: Stateful>(object: &mut C, line: usize, label: u16) {
    if let Some(line) = C::__state_mut(object).line_mut(line) {
        line.start_code(line.id(), label);
    }
}
