//! Goes through an object's automatic transitions as `update` does, with the same tests, and takes none.

use super::candidate::{Candidate, Outcome, Skip};
use crate::describe::{Block, Class, Edge, StateInfo, Trigger, Way};
use crate::engine::chart::automatic::{can_stack, is_pop_tried, is_tried, keeps_out, leads_into, pops_into, shield};
use crate::engine::chart::requests;
use crate::engine::hooks::{Hooks, Question};
use crate::engine::timers::was_due;
use crate::id::StateId;
use crate::meta::catalog::NONE;
use crate::state::class::{Flat, Stateful};
use crate::storage::layout::{Layout, StateLayout};
use crate::storage::tree::Tree;
use crate::time::Length;

/// An automatic transition, as it is declared.
#[derive(Clone, Copy)]
struct Declared {
    block: Block,
    edge: Edge,
    /// The state that it is tried in. `None` for a global condition whose target's region is not live.
    state: Option<StateInfo>,
}

impl Declared {
    fn home(self) -> u16 {
        self.block.state().map_or(NONE, |state| state.key)
    }

    /// The name of its condition, and the block whose version runs.
    fn version(self, class: Class) -> Option<(&'static str, Block)> {
        let Trigger::Condition(name) = self.edge.trigger else { return None };
        let global = || class.global_blocks().find(|block| block.has_version(name));
        Some((name, self.state.map_or_else(global, |state| state.versions(name).next()).unwrap_or(self.block)))
    }

    /// Of the blocks that declare one condition, or time one state, only the first in the lookup order counts.
    fn is_replaced(self, class: Class) -> bool {
        let is_rival = |block: &Block| {
            block.edges().any(|edge| match (edge.trigger, self.edge.trigger) {
                (Trigger::After(_), Trigger::After(_)) => block.state().is_some_and(|it| it.key == self.home()),
                (theirs, ours) => theirs == ours,
            })
        };
        let first = self.state.and_then(|state| state.lookup_order().find(is_rival));
        first.or_else(|| class.global_blocks().find(is_rival)).map(Block::number) != Some(self.block.number())
    }
}

fn is_automatic(edge: &Edge) -> bool {
    matches!(edge.trigger, Trigger::Condition(_) | Trigger::After(_))
}

/// The line that `update` comes to after this one: each after those under it.
fn next_line<L: Layout>(line: Option<usize>) -> Option<usize> {
    let under = |above: usize, from: usize| (from..=L::REGIONS.len()).find(|&it| L::region(it).above == above);
    let deepest = |line: usize| core::iter::successors(Some(line), |&line| under(line, 1)).last();
    match line {
        None => deepest(0),
        Some(0) => None,
        Some(line) => under(L::region(line).above, line + 1).map_or(Some(L::region(line).above), deepest),
    }
}

fn in_order<C: Stateful>(object: &C) -> impl Iterator<Item = Declared> + Clone {
    let class = Class::of::<C>();
    let state_of = move |line| object.state().live_id(line).map(|id| class.state_at(StateId::__key(id)));
    let globals = class.global_blocks().flat_map(move |block| {
        block.edges().filter(is_automatic).map(move |edge| {
            let line = edge.to.map_or(0, |to| Flat::<C>::line_of(to.key));
            Declared { block, edge, state: state_of(line) }
        })
    });
    let lines = core::iter::successors(next_line::<Flat<C>>(None), |&line| next_line::<Flat<C>>(Some(line)));
    let own = lines.filter_map(state_of).flat_map(|state| {
        state.lookup_order().filter(|block| block.state().is_some()).flat_map(move |block| {
            block.edges().filter(is_automatic).map(move |edge| Declared { block, edge, state: Some(state) })
        })
    });
    globals.chain(own).filter(move |declared| !declared.is_replaced(class))
}

pub(super) fn each<C: Hooks<Cx>, Cx: ?Sized>(object: &C, cx: &Cx, report: &mut dyn FnMut(Candidate)) {
    let mut all = in_order(object);
    while let Some(declared) = all.next() {
        let Declared { block, edge: Edge { trigger, way, mut to }, .. } = declared;
        let mut outcome = try_it(object, declared, &mut to, cx).unwrap_or_else(Outcome::Skipped);
        if let Outcome::Holds = outcome {
            let is_first = |after: &Declared| is_overdue(object, *after, cx) && starves(object, declared, to, *after);
            let overdue = all.clone().find(is_first).and_then(|after| after.block.state());
            outcome = overdue.map_or(outcome, |family| Outcome::Skipped(Skip::Overdue(family)));
        }
        let source = declared.version(Class::of::<C>()).and_then(|(name, version)| {
            let mut sources = Flat::<C>::CONDITION_SOURCES.iter().copied().flatten();
            sources
                .find(|it| (it.0, it.1) == (version.number(), name))
                .map(|&(_, _, file, first, last)| (file, first, last))
        });
        report(Candidate { block, trigger, way, to, outcome, source });
    }
}

/// `to` becomes the target that a condition picks.
fn try_it<C: Hooks<Cx>, Cx: ?Sized>(
    object: &C,
    declared: Declared,
    to: &mut Option<StateInfo>,
    cx: &Cx,
) -> Result<Outcome, Skip> {
    let class = Class::of::<C>();
    admit(object, declared, *to)?;
    let Some((name, version)) = declared.version(class) else {
        let (elapsed, length) = times(object, declared, cx);
        return Ok(if Length::new(length).is_over(elapsed.into()) {
            Outcome::Holds
        } else {
            Outcome::Counting { elapsed, length }
        });
    };
    if version.ignores().any(|ignored| ignored == name) {
        return Err(Skip::IgnoredBy(version));
    }
    if object.state().disabled().any(|disabled| disabled == name) {
        return Err(Skip::Disabled);
    }
    let mut answer = None;
    C::ask(object, Question::Condition(version.number(), name, &mut answer), cx);
    let Some(picked) = answer else { return Ok(Outcome::Fails) };
    if to.is_none() && picked != NONE {
        *to = Some(class.state_at(picked));
        admit(object, declared, *to)?;
    }
    Ok(Outcome::Holds)
}

/// The rules that skip a transition whatever its condition says.
fn admit<C: Stateful>(object: &C, declared: Declared, to: Option<StateInfo>) -> Result<(), Skip> {
    let (class, home, way) = (Class::of::<C>(), declared.home(), declared.edge.way);
    let uninterruptible = |line| shield(object, home, line).map(|key| Skip::Uninterruptible(class.state_at(key)));
    let stacking = if way == Way::Push { requests::Way::Push } else { requests::Way::Replace };
    let skip = match to {
        None if way == Way::Pop && !is_pop_tried(object, home) => uninterruptible(0).or(Some(Skip::NothingPaused)),
        None if way != Way::Pop && !Flat::<C>::HAS_REGIONS => uninterruptible(0),
        Some(to) if !is_tried(object, home, to.key) => {
            let is_in = keeps_out(object, home, to.key);
            let own_line_first = [Flat::<C>::line_of(to.key)].into_iter().chain(0..=Flat::<C>::REGIONS.len());
            is_in.then_some(Skip::AlreadyIn(to)).or_else(|| own_line_first.into_iter().find_map(uninterruptible))
        }
        Some(to) if way != Way::Goto && !can_stack(object, to.key, stacking) => {
            let entered = object.state().aim_at(to.key, NONE).to;
            Some(if object.state().paused().any(|it| it == entered) { Skip::TargetPaused } else { Skip::StackFull })
        }
        _ => None,
    };
    skip.map_or(Ok(()), Err)
}

/// What an `after` has counted, and its length.
fn times<C: Hooks<Cx>, Cx: ?Sized>(object: &C, after: Declared, cx: &Cx) -> (f32, f32) {
    let mut length = 0.0;
    C::ask(object, Question::After(after.block.number(), &mut length), cx);
    (object.state().elapsed_in(after.home()).unwrap_or(0.0), length)
}

fn is_overdue<C: Hooks<Cx>, Cx: ?Sized>(object: &C, declared: Declared, cx: &Cx) -> bool {
    let is_due = || {
        let (elapsed, length) = times(object, declared, cx);
        was_due(elapsed.into(), length)
    };
    matches!(declared.edge.trigger, Trigger::After(_)) && admit(object, declared, declared.edge.to).is_ok() && is_due()
}

/// Whether taking `declared` would keep the object in the family of `after`.
fn starves<C: Stateful>(object: &C, declared: Declared, to: Option<StateInfo>, after: Declared) -> bool {
    let (family, line_of) = (after.home(), Flat::<C>::line_of);
    let is_on_its_line = declared.state.is_some_and(|state| line_of(state.key) == line_of(family));
    let Some(to) = to else { return is_on_its_line && pops_into(object, family) };
    let origin = declared.block.state().unwrap_or(to).key;
    let is_hosted = line_of(origin) != line_of(family) && Flat::<C>::is_inside(origin, family);
    is_on_its_line && leads_into(object, to.key, family) || is_hosted && Flat::<C>::is_inside(to.key, family)
}
