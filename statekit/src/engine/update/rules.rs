//! Decides what becomes of one automatic transition. `update` acts on the verdict, and `explain` reports it.

use super::answers::Answers;
use super::bar::Bar;
use super::turns::Lines;
use crate::engine::hooks::{Hooks, Judge};
use crate::engine::lines::Moment;
use crate::id::StateId;
use crate::meta::candidates::{Candidate, Version};
use crate::meta::catalog::NONE;
use crate::meta::way::Way;
use crate::state::class::{Flat, Id, State, Stateful};
use crate::state::route::Route;
use crate::state::target::Target;
use crate::storage::layout::{CandidateLayout, Layout, TimerLayout};
use crate::storage::part::Row;
use crate::storage::tree::Tree;
use crate::time::{Deadline, Length};

/// What was so when the automatic transitions began, and what they have used up.
pub struct Outset<C: Stateful> {
    pub moment: Moment<C>,
    /// What has been counted since.
    pub dt: f64,
    pub answers: Answers,
}

/// The state in which a condition is looked up. A global one is asked of the line that it moves.
#[inline(always)]
pub fn asked_state<C: Stateful>(state: &State<C>, condition: usize, of: Option<Id<C>>) -> Id<C> {
    let target = Flat::<C>::CONDITIONS[condition].candidate.target;
    let on_its_line = || if target == NONE { None } else { state.live_id(Flat::<C>::line_of(target)) };
    of.or_else(on_its_line).unwrap_or(state.id())
}

/// The block whose version is to be asked, unless the condition is skipped whatever that says.
#[inline(always)]
pub fn version_to_ask<C: Stateful>(state: &State<C>, condition: usize, id: Id<C>) -> Result<u16, Bar> {
    let declared = &Flat::<C>::CONDITIONS[condition];
    let version = Flat::<C>::version(condition, id);
    if version != Version::Replaced {
        admit(state, declared.candidate, declared.candidate.target)?;
    }
    match version {
        Version::Replaced => Err(Bar::Replaced),
        Version::IgnoredBy(block) => Err(Bar::Ignored(block)),
        Version::In(_) if declared.switch.is_some_and(|switch| state.is_off(switch)) => Err(Bar::Disabled),
        Version::In(block) => Ok(block),
    }
}

impl<C: Stateful> Outset<C> {
    /// `of` is the state whose blocks are gone through, or `None` for the global ones. Gives the target if the
    /// condition is to be taken, and `None` if it does not hold. `key_of` is asked what a target names, where
    /// the condition picks one.
    #[inline(always)]
    pub fn judge_condition<Cx: ?Sized, T>(
        &self,
        object: &C,
        (condition, of): (usize, Option<Id<C>>),
        ask: impl FnOnce(&C, u16, &Cx) -> Option<T>,
        cx: &Cx,
        key_of: impl FnOnce(&T) -> u16,
    ) -> Result<Option<T>, Bar>
    where
        C: Hooks<Cx>,
    {
        let state = object.state();
        let candidate = Flat::<C>::CONDITIONS[condition].candidate;
        let id = asked_state(state, condition, of);
        let block = version_to_ask(state, condition, id)?;
        let picks = candidate.target == NONE && candidate.way != Way::Pop;
        if !picks {
            self.moment.admit_once(state, candidate.target)?;
        }
        let Some(target) = ask(object, block, cx) else { return Ok(None) };
        let named = if picks { key_of(&target) } else { candidate.target };
        if picks {
            admit(state, candidate, named)?;
            self.moment.admit_once(state, named)?;
        }
        self.answers.admit(state, condition, id, named)?;
        if const { !Flat::<C>::AFTERS.is_empty() } {
            self.moment.spare_overdue(state, self.dt, named, candidate.way)?;
        }
        if condition > 0 && Flat::<C>::CONDITIONS[condition - 1].candidate.block == candidate.block {
            spare_earlier_conditions(object, condition, of, named, cx)?;
        }
        Ok(Some(target))
    }

    /// Gives the deadline if the `after` is to be taken, and `None` while it counts. `unasked` are the lines that have
    /// yet to have their turn.
    #[inline(always)]
    pub fn judge_after(&self, state: &State<C>, after: usize, unasked: Lines) -> Result<Option<Deadline>, Bar> {
        let Some(deadline) = deadline(state, after, 0.0) else { return Ok(None) };
        self.admit_after(state, after)?;
        if const { Flat::<C>::HAS_REGIONS || <Flat<C> as TimerLayout>::Timers::LEN > 1 }
            && let Some((earliest, (family, line))) = self.moment.earliest_after(state, unasked)
            && earliest.is_before(deadline)
        {
            return Err(Bar::Earlier { family, line });
        }
        Ok(Some(deadline))
    }

    #[inline(always)]
    pub fn admit_after(&self, state: &State<C>, after: usize) -> Result<(), Bar> {
        self.moment.admit_after(state, after)
    }
}

// These take the moment by value. If a seldom path had the address of an `Outset`, every update would have to store one.
impl<C: Stateful> Moment<C> {
    #[inline(always)]
    fn admit_after(self, state: &State<C>, after: usize) -> Result<(), Bar> {
        let candidate = Flat::<C>::AFTERS[after].candidate;
        admit(state, candidate, candidate.target)?;
        self.admit_once(state, candidate.target)
    }

    /// A line takes one automatic transition at most.
    #[inline(always)]
    fn admit_once(self, state: &State<C>, target: u16) -> Result<(), Bar> {
        if self.has_moved(state, moved_line(state, target)) { Err(Bar::LineHasMoved) } else { Ok(()) }
    }

    /// Of those that could be taken now, with its family and its line.
    #[inline(never)]
    fn earliest_after(self, state: &State<C>, unasked: Lines) -> Option<(Deadline, (u16, usize))> {
        let lines = (0..=Flat::<C>::REGIONS.len()).filter(|&line| unasked.has(line));
        let states = lines.filter_map(|line| Some((line, self.unmoved_id(state, line)?)));
        let afters = states.flat_map(|(line, id)| afters_of::<Flat<C>>(id).map(move |after| (line, after)));
        Deadline::earliest(afters.filter_map(|(line, after)| {
            let deadline = deadline(state, after, 0.0).filter(|_| self.admit_after(state, after).is_ok())?;
            Some((deadline, (Flat::<C>::AFTERS[after].candidate.home, line)))
        }))
    }

    /// A condition that keeps a line in a family gives way to that one's `after`, if that was due before this update.
    #[inline]
    fn spare_overdue(self, state: &State<C>, dt: f64, target: u16, way: Way) -> Result<(), Bar> {
        let Some(id) = state.live_id(moved_line(state, target)) else { return Ok(()) };
        for after in afters_of::<Flat<C>>(id) {
            let family = Flat::<C>::AFTERS[after].candidate.home;
            if countdown(state, after).is_some_and(|(elapsed, _)| elapsed > dt)
                && deadline(state, after, dt).is_some()
                && self.admit_after(state, after).is_ok()
                && state.foresee(target, way).is_some_and(|route| StateId::__within(route.to, family))
            {
                return Err(Bar::Overdue(family));
            }
        }
        Ok(())
    }
}

#[inline(always)]
fn afters_of<L: Layout>(id: L::Id) -> impl Iterator<Item = usize> {
    (0..L::Timers::LEN).filter_map(move |slot| L::after_at(id, slot))
}

/// What an `after` of a current state has counted, and its length once that is known.
#[inline(always)]
pub fn countdown<C: Stateful>(state: &State<C>, after: usize) -> Option<(f64, Length)> {
    let declared = &Flat::<C>::AFTERS[after];
    let timer = state.line(Flat::<C>::line_of(declared.candidate.home))?.timer(declared.slot);
    let computed = || timer.length.known().map(|_| timer.length);
    Some((timer.elapsed, Flat::<C>::constant_after(after).map(Length::new).or_else(computed)?))
}

/// `Some` if it was due so many seconds ago.
#[inline(always)]
fn deadline<C: Stateful>(state: &State<C>, after: usize, ago: f64) -> Option<Deadline> {
    let (elapsed, length) = countdown(state, after)?;
    length.is_over(elapsed - ago).then(|| length.deadline(elapsed))
}

/// `NONE` stands for a pop.
#[inline(always)]
fn moved_line<C: Stateful>(state: &State<C>, target: u16) -> usize {
    if const { !Flat::<C>::HAS_REGIONS } || target == NONE {
        0
    } else {
        Flat::<C>::line_of(state.first_to_enter(target))
    }
}

/// The rules that go by where the object is. `target` is `NONE` for a pop, and before a condition has picked one.
#[inline(always)]
pub fn admit<C: Stateful>(state: &State<C>, candidate: Candidate, target: u16) -> Result<(), Bar> {
    let Candidate { home, way, .. } = candidate;
    if target != NONE {
        admit_target(state, home, target)?;
    }
    let may_pick_a_region = const { Flat::<C>::HAS_REGIONS } && target == NONE && way != Way::Pop;
    if const { !Flat::<C>::UNINTERRUPTIBLE.is_empty() }
        && !may_pick_a_region
        && let Some(family) = state.live_id(moved_line(state, target)).and_then(|id| shield::<Flat<C>>(id, home))
    {
        return Err(Bar::Uninterruptible(family));
    }
    if const { Flat::<C>::HAS_STACK } && way != Way::Goto { admit_stacking(state, target, way) } else { Ok(()) }
}

#[inline(always)]
fn admit_target<C: Stateful>(state: &State<C>, home: u16, target: u16) -> Result<(), Bar> {
    if state.is_in(target) && !Flat::<C>::is_inside(home, target) {
        return Err(Bar::AlreadyIn(target));
    }
    if const { Flat::<C>::HAS_STACK } && is_paused_in(state, home, target, 1) && !Flat::<C>::is_inside(home, target) {
        return Err(Bar::PausedIn(target));
    }
    let line = Flat::<C>::line_of(target);
    if home == NONE && line > 0 && state.live_id(line).is_none() {
        return Err(Bar::RegionNotLive(Flat::<C>::region(line).key));
    }
    Ok(())
}

/// Whether a member from this place down has the candidates of `home`, and is in the target's family or has paused a
/// region in it.
#[inline(always)]
fn is_paused_in<C: Stateful>(state: &State<C>, home: u16, target: u16, from_place: usize) -> bool {
    let line = Flat::<C>::line_of(target);
    if line > 0 && !state.line(line).is_some_and(|region| StateId::__within(region.id(), target)) {
        return false;
    }
    let is_under = |id, family| {
        let on_main_line = if family == NONE { NONE } else { Flat::<C>::on_main_line(family) };
        on_main_line == NONE || StateId::__within(id, on_main_line)
    };
    state.members(0).any(|place, id| place >= from_place && is_under(id, target) && is_under(id, home))
}

/// An uninterruptible family that the state `id` is in, and `home` is not.
#[inline]
fn shield<L: Layout>(id: L::Id, home: u16) -> Option<u16> {
    L::UNINTERRUPTIBLE.iter().copied().find(|&family| StateId::__within(id, family) && !L::is_inside(home, family))
}

#[inline(always)]
fn admit_stacking<C: Stateful>(state: &State<C>, target: u16, way: Way) -> Result<(), Bar> {
    let route = state.foresee(target, way).ok_or(Bar::NothingPaused)?;
    if way != Way::Pop && state.paused().any(|paused| paused == route.to) {
        return Err(Bar::TargetPaused);
    }
    if state.has_room_for(route) { Ok(()) } else { Err(Bar::StackFull) }
}

/// Conditions of one block do not take turns: none is taken that an earlier one would undo in the next update.
#[inline(never)]
fn spare_earlier_conditions<C: Hooks<Cx>, Cx: ?Sized>(
    object: &C,
    condition: usize,
    of: Option<Id<C>>,
    target: u16,
    cx: &Cx,
) -> Result<(), Bar> {
    let state = object.state();
    let Some(route) = state.foresee(target, Flat::<C>::CONDITIONS[condition].candidate.way) else { return Ok(()) };
    let mut rivals = Rivals { object, cx, condition, of, route, found: None };
    match of {
        Some(id) => C::list_candidates(id, &mut rivals),
        None => C::list_global_candidates(&mut rivals),
    }
    rivals.found.map_or(Ok(()), |rival| Err(Bar::Undone(rival)))
}

/// Looks among the conditions before one for any that would undo its route.
struct Rivals<'a, C: Stateful, Cx: ?Sized> {
    object: &'a C,
    cx: &'a Cx,
    condition: usize,
    of: Option<Id<C>>,
    route: Route<Id<C>>,
    found: Option<usize>,
}

impl<C: Stateful, Cx: ?Sized> Rivals<'_, C, Cx> {
    fn undoes(&self, rival: usize, ask: &mut dyn FnMut(u16) -> Option<u16>) -> bool {
        let state = self.object.state();
        let declared = &Flat::<C>::CONDITIONS[rival];
        let Candidate { block, home, target, way } = declared.candidate;
        let id = asked_state(state, rival, self.of);
        let Version::In(version) = Flat::<C>::version(rival, id) else { return false };
        let would_undo = |target| {
            matches!(admit_target(state, home, target), Err(Bar::AlreadyIn(_) | Bar::PausedIn(_)))
                && self.is_tried_afterwards(rival, id, target)
        };
        block == Flat::<C>::CONDITIONS[self.condition].candidate.block
            && way != Way::Pop
            && !declared.switch.is_some_and(|switch| state.is_off(switch))
            && if target == NONE {
                ask(version).is_some_and(would_undo)
            } else {
                would_undo(target) && ask(version).is_some()
            }
    }

    /// `id` is the state in which the rival is looked up now.
    fn is_tried_afterwards(&self, rival: usize, id: Id<C>, target: u16) -> bool {
        let state = self.object.state();
        let route = self.route;
        let home = Flat::<C>::CONDITIONS[rival].candidate.home;
        let is_in_afterwards = |family| match Flat::<C>::line_of(family) == route.line {
            true => StateId::__within(route.to, family),
            false => state.stays_in(route, family),
        };
        let line = Flat::<C>::line_of(target);
        let is_declared = match home {
            NONE => line == 0 || is_in_afterwards(Flat::<C>::region(line).key),
            home => is_in_afterwards(home),
        };
        let stays_paused = const { Flat::<C>::HAS_STACK }
            && is_paused_in(
                state,
                home,
                target,
                if route.line == 0 { route.leaves + usize::from(route.resumes()) } else { 1 },
            );
        let id = if Flat::<C>::line_of(StateId::__key(id)) == route.line { route.to } else { id };
        is_declared
            && !is_in_afterwards(target)
            && !stays_paused
            && matches!(Flat::<C>::version(rival, id), Version::In(_))
            && (line != route.line || shield::<Flat<C>>(route.to, home).is_none())
    }
}

impl<C: Stateful, Cx: ?Sized> Judge<C, Cx> for Rivals<'_, C, Cx> {
    fn condition<T: Target<C>>(&mut self, condition: usize, ask: impl Fn(&C, u16, &Cx) -> Option<T>) -> bool {
        let mut named = |version| ask(self.object, version, self.cx).map(|target| T::__named(&target));
        if condition < self.condition && self.undoes(condition, &mut named) {
            self.found = Some(condition);
        }
        self.found.is_some() || condition == self.condition
    }

    fn after<T: Target<C>>(&mut self, _: usize, _: T) -> bool {
        false
    }
}
