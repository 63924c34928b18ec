//! What a script's generated code calls while it runs.

use core::ptr;

use super::hint::rarely;
use crate::id::StateId;
use crate::meta::members::NO_CODE;
use crate::state::class::{Flat, Id, State, Stateful};
use crate::storage::data::Keeps;
use crate::storage::frames::Depth;
use crate::storage::layout::Line;
use crate::storage::line::RUNNING;
use crate::storage::part::{Part, Row};
use crate::storage::tree::Tree;
use crate::time::{Length, counted};

pub(super) const MAX_STRAIGHT_WAITS: u32 = 1_000_000;

#[derive(Clone, Copy)]
pub(super) enum Outcome {
    Finished,
    /// Still at the timed wait where it was.
    Sleeping,
    /// Still at the `until` where it was.
    Waiting,
    /// At a new wait.
    Arrived,
    Jump(u16),
    /// The position is in no label.
    Idle,
    /// The locals or the calls of the wait are missing: the `State` was cloned, or its code panicked, while they ran.
    Lost,
    /// Too many waits have gone straight on.
    Spinning,
}

/// The `State` as it was when the running code marked it. One that was moved out while its own code ran has a mark
/// too, so the mark alone would not show that it has been put back.
#[derive(Clone, Copy)]
struct Watched {
    field: *const (),
    position: u16,
}

/// Whose code runs.
#[derive(Clone, Copy)]
pub(super) struct Owner {
    pub line: usize,
    /// The index of its id.
    pub state: usize,
    /// Until code has run that could push another state, its own need not be looked for on the stack.
    pub may_be_paused: bool,
}

impl Owner {
    #[inline(always)]
    pub fn code_mut<C: Stateful>(self, object: &mut C) -> &mut Line<Flat<C>> {
        C::__state_mut(object).code_mut(self.line, self.may_be_paused.then_some(self.state))
    }
}

/// A script's view of one update. It is apart from the object, so a script can use it while its locals borrow `self`.
#[derive(Clone, Copy)]
pub struct Run {
    pub(super) owner: Owner,
    /// The label's.
    pub(super) position: u16,
    /// The innermost wait's.
    pub(super) clock: f64,
    /// That wait's, if it is computed.
    pub(super) length: Length,
    pub(super) overshoot: f64,
    pub(super) outcome: Outcome,
    /// A call has been ended, and no wait for an event has begun since. That call may have been listening for one.
    pub(super) has_ended_call: bool,
    /// The length of the timed wait at which the code has arrived in this turn.
    pub(super) begun: Option<Length>,
    /// That wait fell due before the limit of a call did, so the code is owed another turn.
    pub(super) is_behind: bool,
    watched: Option<Watched>,
    straight_waits: u32,
}

impl Run {
    #[inline(always)]
    pub(super) fn new<C: Stateful>(owner: Owner, code: &Line<Flat<C>>, overshoot: f64) -> Self {
        Self {
            owner,
            position: code.position.get(),
            clock: code.clock.get(),
            length: code.wait_length.get(),
            overshoot,
            outcome: Outcome::Finished,
            has_ended_call: false,
            begun: None,
            is_behind: false,
            watched: None,
            straight_waits: 0,
        }
    }

    /// The state in which latent functions are looked up. It may have been paused since its code began to run.
    #[inline(always)]
    pub fn state<C: Stateful>(&self, object: &C) -> Id<C> {
        if const { Flat::<C>::IS_CHART } { Id::<C>::ALL[self.owner.state] } else { object.state().id() }
    }

    #[inline(always)]
    fn code<'a, C: Stateful>(&self, state: &'a State<C>) -> Option<&'a Line<Flat<C>>> {
        state.code_of(self.owner.line, self.owner.state)
    }

    #[inline(always)]
    pub(super) fn code_mut<'a, C: Stateful>(&self, object: &'a mut C) -> &'a mut Line<Flat<C>> {
        self.owner.code_mut(object)
    }

    #[inline(always)]
    fn differs<C: Stateful>(&self, watched: Watched, state: &State<C>) -> bool {
        self.code(state).is_none_or(|code| code.position.get() != watched.position)
    }

    #[inline(always)]
    pub fn position(&self) -> u16 {
        self.position
    }

    /// The position of the latent function that runs at `depth`.
    #[inline(always)]
    pub fn position_in<C: Stateful>(&self, object: &C, depth: Depth) -> u16 {
        let is_elsewhere = const { Flat::<C>::IS_CHART } && self.owner.may_be_paused;
        let code = if is_elsewhere { self.code(object.state()) } else { object.state().line(self.owner.line) };
        code.and_then(|code| code.calls.all().get(depth.calls - 1)).map_or(NO_CODE, |position| position.get())
    }

    /// Starts the script, and gives the number of its first piece.
    #[inline(always)]
    pub fn begin(&self) -> u32 {
        rarely();
        0
    }

    /// Called before code that may change the object.
    #[cfg(feature = "host")]
    #[inline(always)]
    pub fn announce<C: Stateful>(&self, object: &mut C) {
        C::__notify(object, crate::meta::notice::Notice::RunningCode);
    }

    /// The code has left its wait, which a save of the `State` would still show.
    #[inline(always)]
    pub fn go_on<C: Stateful>(&self, object: &mut C) {
        self.code_mut(object).position = Part::new(self.position | RUNNING);
    }

    /// Called before statements that could make a transition.
    #[inline(always)]
    pub fn watch<C: Stateful>(&mut self, object: &mut C) {
        if self.watched.is_none() {
            let position = self.position | RUNNING;
            self.code_mut(object).position = Part::new(position);
            if const { !Flat::<C>::IS_CHART } {
                self.owner.state = StateId::__index(object.state().id());
            }
            self.owner.may_be_paused = true;
            self.watched = Some(Watched { field: ptr::from_ref(object.state()).cast(), position });
        }
    }

    #[inline(always)]
    pub(super) fn is_watching(&self) -> bool {
        self.watched.is_some()
    }

    #[inline(always)]
    pub fn ended<C: Stateful>(&self, object: &C) -> bool {
        self.watched.is_some_and(|watched| self.differs(watched, object.state()))
    }

    /// The same for a field that may be some other `State`, such as a spare copy.
    #[inline(always)]
    pub(super) fn ended_in<C: Stateful>(&self, field: &State<C>) -> bool {
        self.watched.is_some_and(|watched| watched.field == ptr::from_ref(field).cast() && self.differs(watched, field))
    }

    /// Arrives at a sleep of constant length.
    #[inline(always)]
    pub fn start_sleep(&mut self, seconds: f32) {
        self.begun = Some(Length::new(seconds));
        let length = Length::new(seconds).seconds();
        self.clock = if self.overshoot < length { self.overshoot } else { length };
        self.length = Length::UNKNOWN;
        self.outcome = Outcome::Arrived;
    }

    /// Arrives at one whose length has been computed, and is kept.
    #[inline(always)]
    pub fn start_computed_sleep(&mut self, seconds: f32) {
        self.start_sleep(seconds);
        self.length = Length::new(seconds);
    }

    /// Whether the computed length is missing, as it is in a save that was made when the wait had none.
    #[inline(always)]
    pub fn lacks_length(&self) -> bool {
        self.length.known().is_none()
    }

    #[inline(always)]
    pub fn supply_length<C: Stateful>(&mut self, object: &mut C, seconds: f32) {
        rarely();
        self.length = Length::new(seconds);
        self.code_mut(object).wait_length = Part::new(self.length);
    }

    /// Goes on with a sleep of constant length, and tells whether it is over.
    #[inline(always)]
    pub fn slept(&mut self, seconds: f32, dt: f32) -> bool {
        self.count_toward(Length::new(seconds), dt)
    }

    /// The same for one whose length is kept.
    #[inline(always)]
    pub fn slept_computed(&mut self, dt: f32) -> bool {
        self.count_toward(self.length, dt)
    }

    /// The same where that is sure not to end it, which takes none of its locals. If this is `false`, nothing has changed.
    #[inline(always)]
    pub fn sleeps_on(&mut self, dt: f32) -> bool {
        let clock = self.clock + counted(dt);
        let goes_on = !self.length.is_over(clock);
        if goes_on {
            (self.clock, self.outcome) = (clock, Outcome::Sleeping);
        }
        goes_on
    }

    #[inline(always)]
    fn count_toward(&mut self, length: Length, dt: f32) -> bool {
        self.clock += counted(dt);
        let ends = length.ends(self.clock, dt);
        if ends {
            rarely();
            self.overshoot = length.overshoot(self.clock);
        } else {
            self.outcome = Outcome::Sleeping;
        }
        ends
    }

    /// Arrives at an `until`, and tells whether the code goes on.
    #[inline(always)]
    pub fn start_until(&mut self, holds: bool) -> bool {
        if holds {
            self.overshoot = 0.0;
        } else {
            self.clock = 0.0;
            self.length = Length::UNKNOWN;
            self.outcome = Outcome::Arrived;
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

    /// Counts a wait that has gone straight on, and tells whether that is one too many.
    #[inline(always)]
    pub fn spins(&mut self) -> bool {
        self.straight_waits += 1;
        if self.straight_waits == MAX_STRAIGHT_WAITS {
            rarely();
            self.outcome = Outcome::Spinning;
        }
        self.straight_waits == MAX_STRAIGHT_WAITS
    }

    /// The label stops at this wait.
    #[inline(always)]
    pub fn rest(&mut self, position: u16) {
        self.position = position;
    }

    /// The latent function at `depth` stops at this wait, or with `NO_CODE` goes on from it.
    #[inline(always)]
    pub fn rest_in<C: Stateful>(&self, object: &mut C, depth: Depth, position: u16) {
        self.code_mut(object).calls.all_mut()[depth.calls - 1] = Part::new(position);
    }

    #[inline(always)]
    pub fn keep<C: Stateful<__Layout: Keeps<F>>, F>(&self, object: &mut C, depth: Depth, frame: F) {
        Flat::<C>::put(&mut self.code_mut(object).frames, depth.room, frame);
    }

    #[inline(always)]
    pub fn kept<C: Stateful<__Layout: Keeps<F>>, F>(&self, object: &mut C, depth: Depth) -> Option<F> {
        Flat::<C>::take(&mut self.code_mut(object).frames, depth.room)
    }

    #[inline(always)]
    pub fn jump(&mut self, label: u16) {
        self.outcome = Outcome::Jump(label);
    }

    #[inline(always)]
    pub fn idle(&mut self) {
        self.outcome = Outcome::Idle;
    }

    #[inline(always)]
    pub fn lose(&mut self) {
        rarely();
        self.outcome = Outcome::Lost;
    }
}
