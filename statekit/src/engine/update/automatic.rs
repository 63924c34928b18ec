//! Takes the automatic transitions of one update.

use super::answers::Answers;
use super::bar::Bar;
use super::due::Frame;
use super::rules::{Outset, admit, countdown};
use super::turns::{Lines, Turn, take_turns};
use crate::engine::hooks::{Hooks, Judge};
use crate::engine::lines::Moment;
use crate::engine::transition::entry::transit;
use crate::meta::cause::Cause;
use crate::meta::way::Way;
use crate::state::class::{Flat, Id, Stateful};
use crate::state::target::Target;
use crate::storage::clock::Countdown;
use crate::storage::layout::CandidateLayout;
use crate::storage::tree::Tree;
use crate::time::{Deadline, counted};

/// Tells whether the object may have moved.
#[inline(always)]
pub fn take_transitions<C: Hooks<Cx>, Cx: ?Sized>(object: &mut C, frame: &mut Frame, cx: &mut Cx) -> bool {
    let outset = Outset { moment: Moment::of(object.state()), dt: counted(frame.dt), answers: Answers::default() };
    let mut taker =
        Taker { object, cx, frame, outset, asked: None, unasked: Lines::ALL, turn: Turn::Taken, has_taken: false };
    C::list_global_candidates(&mut taker);
    if const { !Flat::<C>::HAS_REGIONS } && taker.has_taken {
        return true;
    }
    take_turns::<Flat<C>>(
        #[inline(always)]
        |line, unasked| {
            let Some(id) = taker.outset.moment.unmoved_id(taker.object.state(), line) else { return Turn::Taken };
            taker.asked = Some((line, id));
            taker.unasked = unasked;
            C::list_candidates(id, &mut taker);
            core::mem::replace(&mut taker.turn, Turn::Taken)
        },
    );
    taker.has_taken || const { Frame::can_precede_afters::<C>() }
}

struct Taker<'a, C: Stateful, Cx: ?Sized> {
    object: &'a mut C,
    cx: &'a mut Cx,
    frame: &'a mut Frame,
    outset: Outset<C>,
    /// The line whose turn it is, and its state. `None` for the global blocks.
    asked: Option<(usize, Id<C>)>,
    unasked: Lines,
    turn: Turn,
    has_taken: bool,
}

impl<C: Hooks<Cx>, Cx: ?Sized> Taker<'_, C, Cx> {
    /// Tells whether the turn is over. It is not if the transition has moved only some other line.
    #[inline(always)]
    fn take(&mut self, target: impl Target<C>, way: Way, cause: Cause) -> bool {
        let before = Moment::of(self.object.state());
        transit(self.object, target, way, cause, self.cx);
        self.has_taken = true;
        let state = self.object.state();
        if const { !Flat::<C>::HAS_REGIONS } {
            self.frame.renew(|| Lines::ALL);
            return true;
        }
        self.frame.renew(|| Lines::matching::<Flat<C>>(|line| before.has_moved(state, line)));
        self.asked.is_some_and(|(line, _)| self.outset.moment.unmoved_id(state, line).is_none())
    }
}

/// Runs what fell due before the `after`. Gives the lines whose code has run, and whether the `after` is still to be taken.
#[inline(never)]
fn survives_what_fell_due_before<C: Hooks<Cx>, Cx: ?Sized>(
    object: &mut C,
    mut frame: Frame,
    after: usize,
    deadline: Deadline,
    cx: &mut Cx,
) -> (Lines, bool) {
    let declared = &Flat::<C>::AFTERS[after];
    let candidate = declared.candidate;
    let state = object.state();
    let counted = countdown(state, after);
    let ended = state.foresee(candidate.target, candidate.way).map_or(Lines::NONE, |route| {
        let is_ended = |line| line == route.line || line > 0 && !state.stays_in(route, Flat::<C>::region(line).key);
        Lines::matching::<Flat<C>>(is_ended)
    });
    frame.run_before_after(object, deadline, ended, cx);

    let state = object.state();
    let id = state.live_id(Flat::<C>::line_of(candidate.home));
    let survives = id.and_then(|id| Flat::<C>::after_at(id, declared.slot)) == Some(after)
        && countdown(state, after) == counted
        && admit(state, candidate, candidate.target).is_ok();
    (frame.ran, survives)
}

impl<C: Hooks<Cx>, Cx: ?Sized> Judge<C, Cx> for Taker<'_, C, Cx> {
    #[inline(always)]
    fn condition<T: Target<C>>(&mut self, condition: usize, ask: impl Fn(&C, u16, &Cx) -> Option<T>) -> bool {
        let asked = (condition, self.asked.map(|(_, id)| id));
        let Ok(Some(target)) = self.outset.judge_condition(self.object, asked, ask, self.cx, T::__named) else {
            return false;
        };
        let declared = &Flat::<C>::CONDITIONS[condition];
        if let Some((_, id)) = self.asked {
            self.outset.answers.note::<C>(condition, id);
        }
        self.take(target, declared.candidate.way, Cause::Condition(&declared.name))
    }

    #[inline(always)]
    fn after<T: Target<C>>(&mut self, after: usize, target: T) -> bool {
        let declared = &Flat::<C>::AFTERS[after];
        let own_line = Flat::<C>::line_of(declared.candidate.home);
        let deadline = match self.outset.judge_after(self.object.state(), after, self.unasked) {
            Ok(Some(deadline)) => deadline,
            Err(Bar::Earlier { line, .. }) if line != own_line => {
                self.turn = Turn::WaitsFor(line);
                return true;
            }
            Ok(None) | Err(_) => return false,
        };
        if const { Frame::can_precede_afters::<C>() } {
            let survives;
            (self.frame.ran, survives) =
                survives_what_fell_due_before(self.object, *self.frame, after, deadline, self.cx);
            if !survives {
                return true;
            }
        }
        if let Some(line) = C::__state_mut(self.object).line_mut(own_line) {
            line.set_timer(declared.slot, Countdown::FRESH);
        }
        self.take(target, declared.candidate.way, Cause::Timeout)
    }
}
