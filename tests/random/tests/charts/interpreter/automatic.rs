//! Conditions and `after`s.

use std::collections::BTreeMap;

use statekit_random_tests::chart::{Condition, Form, Line, Move};

use super::Interpreter;
use super::calls::{Place, blocks_of, lookup_order};
use super::moves::Plan;
use crate::script::answer;

/// What was so when an `update` began.
struct Outset {
    moves: BTreeMap<Line, usize>,
    /// The families whose `after` was due already.
    overdue: Vec<usize>,
}

impl Interpreter<'_> {
    pub(super) fn after_of(&self, state: usize) -> Option<(Place, f32, Move)> {
        let mut places = blocks_of(self.chart, self.class, Some(state)).into_iter();
        places.find_map(|place| self.chart.blocks[&place].after.map(|(seconds, step)| (place, seconds, step)))
    }

    fn is_due(&self, family: usize) -> bool {
        self.after_of(family).is_some_and(|(_, seconds, _)| self.families[&family].timer >= seconds)
    }

    pub(super) fn take_automatic_transitions(&mut self, dt: f32) {
        let (chart, live) = (self.chart, self.view().families);
        let overdue = live.iter().copied().filter(|&family| self.is_due(family)).collect();
        let outset = Outset { moves: self.moves.clone(), overdue };
        for family in live {
            self.families.entry(family).and_modify(|family| family.timer += dt);
        }
        for place in blocks_of(chart, self.class, None) {
            for condition in &chart.blocks[&place].conditions {
                if let Some(plan) = self.try_condition(condition, None, &outset) {
                    self.carry_out(plan);
                }
            }
        }
        for line in self.automatic_order(None) {
            if let Some(state) = self.live_state(line).filter(|_| !self.has_moved(line, &outset))
                && let Some(plan) = self.first_candidate(state, &outset)
            {
                self.carry_out(plan);
            }
        }
    }

    fn has_moved(&self, line: Line, outset: &Outset) -> bool {
        self.moves.get(&line) != outset.moves.get(&line)
    }

    fn first_candidate(&mut self, state: usize, outset: &Outset) -> Option<Plan> {
        for place in lookup_order(self.chart, self.class, state) {
            let (family, conditions) = (place.1?, &self.chart.blocks[&place].conditions);
            if let Some(plan) = conditions.iter().find_map(|it| self.try_condition(it, Some(family), outset)) {
                return Some(plan);
            }
            if let Some((_, _, step)) = self.after_of(family).filter(|after| after.0 == place && self.is_due(family))
                && let Some(plan) = self.admit(step, Some(family), outset)
                && !self.yields_to_host(step, Some(family), outset)
                && !self.yields(&plan, self.line_of(family), |it| it != family && self.extends(family, it), outset)
            {
                self.families.entry(family).and_modify(|family| family.timer = 0.0);
                return Some(plan);
            }
        }
        None
    }

    fn try_condition(&self, condition: &Condition, declared: Option<usize>, outset: &Outset) -> Option<Plan> {
        let value = answer(self.script.steps.len(), condition.number)?;
        let (step, supplied) = match condition.form {
            Form::Written(step) => (step, None),
            Form::Supplies(state) => (Move::Goto(state), Some((state, value))),
            Form::Picks(states) => (Move::Goto(states[value as usize % 2]), None),
        };
        if let Move::Goto(target) = step
            && let Some(state) = self.live_state(self.line_of(target))
            && self.state_version(state, &format!("c{}", condition.number)).is_some()
        {
            return None;
        }
        let mut plan = self.admit(step, declared, outset)?;
        plan.supplied = supplied;
        let home = match condition.form {
            Form::Written(Move::Goto(target)) | Form::Supplies(target) => declared.or(Some(target)),
            _ => declared,
        };
        if self.yields_to_host(step, home, outset) {
            return None;
        }
        let comes_later = |family| declared.is_none_or(|declared| self.extends(declared, family));
        (!self.yields(&plan, home.and_then(|home| self.line_of(home)), comes_later, outset)).then_some(plan)
    }

    /// Gives `None` if a candidate is skipped.
    fn admit(&self, step: Move, declared: Option<usize>, outset: &Outset) -> Option<Plan> {
        let plan = self.plan(step)?;
        let around = declared.map(|state| self.surroundings(state)).unwrap_or_default();
        let mut members = self.members(plan.line);
        let current = members.pop()?;
        let is_there = match step {
            Move::Goto(target) | Move::Push(target) | Move::Replace(target) => {
                self.is(target) && !around.contains(&target)
            }
            Move::Pop => false,
        };
        let pushes_paused = matches!(step, Move::Push(_) | Move::Replace(_)) && members.contains(&plan.to);
        let shields = |family: &usize| self.chart.states[*family].is_uninterruptible && !around.contains(family);
        let interrupts = self.chart.lineage(current).iter().any(shields);
        let undoes = self.closing(&plan).into_iter().chain([plan.line]).any(|line| self.has_moved(line, outset));
        (!(is_there || pushes_paused || interrupts || undoes || self.overflows(&plan))).then_some(plan)
    }

    /// Whether a candidate of a region would stay inside a family that hosts it, and whose `after` is overdue.
    fn yields_to_host(&self, step: Move, home: Option<usize>, outset: &Outset) -> bool {
        let (Move::Goto(target) | Move::Push(target) | Move::Replace(target), Some(home)) = (step, home) else {
            return false;
        };
        outset.overdue.iter().any(|&family| {
            self.line_of(family) != self.line_of(home)
                && [home, target].iter().all(|&state| self.surroundings(state).contains(&family))
                && self.is(family)
                && !self.has_moved(self.line_of(family), outset)
                && self.after_of(family).is_some_and(|(_, _, step)| self.admit(step, Some(family), outset).is_some())
        })
    }

    /// Whether a candidate would keep the line that is asked in a family whose `after` is overdue and comes later.
    fn yields(&self, plan: &Plan, asked: Line, comes_later: impl Fn(usize) -> bool, outset: &Outset) -> bool {
        outset.overdue.iter().any(|&family| {
            self.line_of(family) == asked
                && comes_later(family)
                && self.extends(plan.to, family)
                && self.is(family)
                && self.after_of(family).is_some_and(|(_, _, step)| self.admit(step, Some(family), outset).is_some())
        })
    }
}
