//! What a script does around a latent call: it counts the call's limit, and may give the call up.

use core::mem;

use super::run::{Outcome, Run};
use crate::id::StateId;
use crate::state::class::{Flat, Stateful};
use crate::storage::clock::{Clock, Limit};
use crate::storage::data::Keeps;
use crate::storage::frames::{Depth, Frames};
use crate::storage::layout::CodeLayout;
use crate::storage::part::{Cell, Row};
use crate::storage::tree::Tree;
use crate::time::{Length, counted};

/// A call, with all that it calls, while it is out of the object. To drop it is to end the call.
pub struct LiftedCall<L: CodeLayout> {
    calls: L::Calls,
    limits: L::Limits,
    frames: L::Frames,
}

impl Run {
    /// Starts the limit of a call. As for a sleep, the overshoot of the sleep before counts toward it.
    #[inline(always)]
    pub fn limit(&self, seconds: f32, is_computed: bool) -> Limit {
        let length = Length::new(seconds);
        let elapsed = Clock::at(self.overshoot.min(length.seconds()));
        Limit { elapsed, length: if is_computed { length } else { Length::UNKNOWN } }
    }

    /// The call that the script at `depth` has begun has come to a wait, unless it has ended the code.
    #[inline(always)]
    pub fn keep_limit<C: Stateful>(&self, object: &mut C, depth: Depth, limit: Limit) {
        if !self.ended(object) {
            self.code_mut(object).limits.all_mut()[depth.calls] = limit;
        }
    }

    #[inline(always)]
    pub fn drop_limit<C: Stateful>(&self, object: &mut C, depth: Depth) {
        self.code_mut(object).limits.all_mut().iter_mut().skip(depth.calls).for_each(|limit| *limit = Limit::BLANK);
    }

    /// Counts this update toward the limit of a call that has had its turn, and tells whether to give that up.
    #[inline(always)]
    pub fn is_late<C: Stateful>(&mut self, object: &mut C, depth: Depth, constant: Option<f32>, dt: f32) -> bool {
        // The call may have paused its own state, whose code then stands still.
        let is_live = const { !Flat::<C>::IS_CHART }
            || object.state().live_id(self.owner.line).map(StateId::__index) == Some(self.owner.state);
        let limit = &mut self.code_mut(object).limits.all_mut()[depth.calls];
        let elapsed = limit.elapsed.seconds() + counted(dt);
        limit.elapsed = Clock::at(elapsed);
        let length = constant.map_or(limit.length, Length::new);
        let is_late = length.ends(elapsed, dt) && is_live && !matches!(self.outcome, Outcome::Lost | Outcome::Spinning);
        if !is_late {
            return false;
        }
        let owed = self.begun.and_then(|wait| wait.further_deadline(self.overshoot));
        self.is_behind = owed.is_some_and(|wait| wait.is_before(length.deadline(elapsed)));
        if !self.is_behind {
            self.overshoot = length.overshoot(elapsed);
            self.begun = None;
        }
        !self.is_behind
    }

    /// Ends the call that runs at `callee`, and drops its locals.
    #[inline]
    pub fn give_up<C: Stateful>(&mut self, object: &mut C, callee: Depth) {
        self.outcome = Outcome::Finished;
        drop(self.lift_call(object, callee));
    }

    #[inline]
    pub fn lift_call<C: Stateful>(&mut self, object: &mut C, callee: Depth) -> LiftedCall<Flat<C>> {
        let mut lifted = LiftedCall { calls: Row::BLANK, limits: Row::BLANK, frames: Frames::EMPTY };
        self.swap_call(object, callee, &mut lifted);
        self.has_ended_call = true;
        lifted
    }

    #[inline]
    pub fn lower_call<C: Stateful>(&mut self, object: &mut C, callee: Depth, mut lifted: LiftedCall<Flat<C>>) {
        self.swap_call(object, callee, &mut lifted);
        self.has_ended_call = false;
    }

    #[inline]
    fn swap_call<C: Stateful>(&self, object: &mut C, callee: Depth, other: &mut LiftedCall<Flat<C>>) {
        fn swap_from<T>(first: usize, one: &mut [T], other: &mut [T]) {
            one.iter_mut().zip(other).skip(first).for_each(|(one, other)| mem::swap(one, other));
        }

        let code = self.code_mut(object);
        swap_from(callee.calls - 1, code.calls.all_mut(), other.calls.all_mut());
        swap_from(callee.calls - 1, code.limits.all_mut(), other.limits.all_mut());
        code.frames.swap_from(callee.room, &mut other.frames);
    }

    /// Takes a caller's frame out of the reach of a transition, if it could be told when that is dropped.
    #[inline(always)]
    pub fn lift<C: Stateful<__Layout: Keeps<F>>, F>(&self, object: &mut C, depth: Depth) -> Option<F> {
        if const { mem::needs_drop::<F>() } { self.kept(object, depth) } else { None }
    }

    #[inline(always)]
    pub fn lower<C: Stateful<__Layout: Keeps<F>>, F>(&self, object: &mut C, depth: Depth, lifted: Option<F>) {
        if let Some(frame) = lifted
            && !self.ended(object)
        {
            self.keep(object, depth, frame);
        }
    }
}
