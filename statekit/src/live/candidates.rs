//! Goes through an object's automatic transitions as `update` does, and reports each verdict in place of acting on it.

use super::candidate::{Candidate, Outcome, Skip};
use crate::describe::{Class, Trigger};
use crate::engine::hooks::{Hooks, Judge};
use crate::engine::lines::Moment;
use crate::engine::update::answers::Answers;
use crate::engine::update::bar::Bar;
use crate::engine::update::rules::{Outset, asked_state, countdown};
use crate::engine::update::turns::{Lines, Turn, take_turns};
use crate::meta::candidates::{self as declared, Version};
use crate::meta::catalog::NONE;
use crate::state::class::{Flat, Id, Stateful};
use crate::state::target::Target;
use crate::storage::layout::CandidateLayout;
use crate::storage::tree::Tree;

pub(super) fn each<C: Hooks<Cx>, Cx: ?Sized>(object: &C, cx: &Cx, report: &mut dyn FnMut(Candidate)) {
    let mut answers = Answers::default();
    let mut globals = Reporter { object, cx, of: None, unasked: Lines::ALL, answers, report: Some(report), turn: None };
    C::list_global_candidates(&mut globals);
    take_turns::<Flat<C>>(|line, unasked| {
        let Some(id) = object.state().live_id(line) else { return Turn::Taken };
        if const { Flat::<C>::HAS_REGIONS } {
            let mut rehearsal = Reporter { object, cx, of: Some(id), unasked, answers, report: None, turn: None };
            C::list_candidates(id, &mut rehearsal);
            if let Some(waits @ Turn::WaitsFor(_)) = rehearsal.turn {
                return waits;
            }
        }
        let mut reporter = Reporter { object, cx, of: Some(id), unasked, answers, report: Some(report), turn: None };
        C::list_candidates(id, &mut reporter);
        answers = reporter.answers;
        Turn::Taken
    });
}

struct Reporter<'a, C: Stateful, Cx: ?Sized> {
    object: &'a C,
    cx: &'a Cx,
    /// `None` for the global blocks.
    of: Option<Id<C>>,
    unasked: Lines,
    answers: Answers,
    /// `None` while it only finds out whether the line has to wait for another.
    report: Option<&'a mut dyn FnMut(Candidate)>,
    /// How the line's turn ends, once that is known.
    turn: Option<Turn>,
}

impl<C: Stateful, Cx: ?Sized> Reporter<'_, C, Cx> {
    fn outset(&self) -> Outset<C> {
        Outset { moment: Moment::of(self.object.state()), dt: 0.0, answers: self.answers }
    }

    /// Tells whether to stop.
    fn tell(&mut self, declared: declared::Candidate, condition: Option<usize>, verdict: Result<Outcome, Bar>) -> bool {
        self.turn = self.turn.take().or(match verdict {
            Ok(Outcome::Holds) => Some(Turn::Taken),
            Err(Bar::Earlier { line, .. }) if line != Flat::<C>::line_of(declared.home) => Some(Turn::WaitsFor(line)),
            _ => None,
        });
        let source = condition.and_then(|condition| self.source(condition));
        let Some(report) = &mut self.report else { return self.turn.is_some() };
        let class = Class::of::<C>();
        let block = class.block_at(declared.block);
        let trigger = match condition {
            Some(condition) => Trigger::Condition(Flat::<C>::CONDITIONS[condition].name),
            None => Trigger::After(block.after_seconds()),
        };
        let to = (declared.target != NONE).then(|| class.state_at(declared.target));
        if let Some(outcome) = verdict.map_or_else(|bar| skip::<C>(bar).map(Outcome::Skipped), Some) {
            report(Candidate { block, trigger, way: declared.way, to, outcome, source });
        }
        false
    }

    fn source(&self, condition: usize) -> Option<(&'static str, u32, u32)> {
        let id = asked_state(self.object.state(), condition, self.of);
        let Version::In(block) = Flat::<C>::version(condition, id) else { return None };
        let name = Flat::<C>::CONDITIONS[condition].name;
        let mut sources = Flat::<C>::CONDITION_SOURCES.iter().copied().flatten();
        sources.find(|it| (it.0, it.1) == (block, name)).map(|&(_, _, file, first, last)| (file, first, last))
    }
}

// The rules are inlined, so they stay out of these, of which each candidate has a copy.
impl<C: Hooks<Cx>, Cx: ?Sized> Judge<C, Cx> for Reporter<'_, C, Cx> {
    fn condition<T: Target<C>>(&mut self, condition: usize, ask: impl Fn(&C, u16, &Cx) -> Option<T>) -> bool {
        self.report_condition(condition, &|object, version, cx| ask(object, version, cx).as_ref().map(T::__named))
    }

    fn after<T: Target<C>>(&mut self, after: usize, _: T) -> bool {
        self.report_after(after)
    }
}

impl<C: Hooks<Cx>, Cx: ?Sized> Reporter<'_, C, Cx> {
    /// `ask` gives the key of the target.
    fn report_condition(&mut self, condition: usize, ask: &dyn Fn(&C, u16, &Cx) -> Option<u16>) -> bool {
        let mut declared = Flat::<C>::CONDITIONS[condition].candidate;
        let picked = |&key: &u16| {
            declared.target = key;
            key
        };
        let verdict = self.outset().judge_condition(self.object, (condition, self.of), ask, self.cx, picked);
        if let (Ok(Some(_)), Some(id), None) = (&verdict, self.of, &self.turn) {
            self.answers.note::<C>(condition, id);
        }
        self.tell(
            declared,
            Some(condition),
            verdict.map(|it| if it.is_some() { Outcome::Holds } else { Outcome::Fails }),
        )
    }

    fn report_after(&mut self, after: usize) -> bool {
        let state = self.object.state();
        let outset = self.outset();
        let verdict = outset.admit_after(state, after).and_then(|()| outset.judge_after(state, after, self.unasked));
        let outcome = verdict.map(|deadline| match (deadline, countdown(state, after)) {
            (Some(_), _) => Outcome::Holds,
            (None, Some((elapsed, length))) => {
                Outcome::Counting { elapsed: elapsed as f32, length: length.seconds() as f32 }
            }
            (None, None) => Outcome::Unmeasured,
        });
        self.tell(Flat::<C>::AFTERS[after].candidate, None, outcome)
    }
}

/// `None` for what is no candidate here.
fn skip<C: Stateful>(bar: Bar) -> Option<Skip> {
    let class = Class::of::<C>();
    Some(match bar {
        Bar::AlreadyIn(family) => Skip::AlreadyIn(class.state_at(family)),
        Bar::PausedIn(family) => Skip::PausedIn(class.state_at(family)),
        Bar::RegionNotLive(region) => Skip::RegionNotLive(class.state_at(region)),
        Bar::Uninterruptible(family) => Skip::Uninterruptible(class.state_at(family)),
        Bar::Ignored(block) => Skip::IgnoredBy(class.block_at(block)),
        Bar::Disabled => Skip::Disabled,
        Bar::NothingPaused => Skip::NothingPaused,
        Bar::TargetPaused => Skip::TargetPaused,
        Bar::StackFull => Skip::StackFull,
        Bar::Overdue(family) => Skip::Overdue(class.state_at(family)),
        Bar::Earlier { family, .. } => Skip::Earlier(class.state_at(family)),
        Bar::Undone(condition) => Skip::WouldBeUndone(Flat::<C>::CONDITIONS[condition].name),
        Bar::Answered(region) => Skip::AnsweredBy(class.state_at(region)),
        Bar::Replaced | Bar::LineHasMoved => return None,
    })
}
