//! The order in which conditions and `after`s are tried.

use std::collections::BTreeMap;

use statekit_random_tests::chart::{Condition, Line, Move};

use super::Interpreter;
use super::calls::{Place, blocks_of, lookup_order};
use super::moves::Plan;

/// What was so when an `update` began.
pub(super) struct Outset {
    moves: BTreeMap<Line, usize>,
    /// The families whose `after` was due already.
    overdue: Vec<usize>,
    dt: f32,
}

enum Turn {
    Over,
    /// An `after` of this other line fell due before its own.
    WaitsFor(Line),
}

impl Interpreter<'_> {
    pub(super) fn after_of(&self, state: usize) -> Option<(Place, f32, Move)> {
        let mut places = blocks_of(self.chart, self.class, Some(state)).into_iter();
        places.find_map(|place| self.chart.blocks[&place].after.map(|(seconds, step)| (place, seconds, step)))
    }

    /// How long ago the family's `after` fell due, if it has.
    fn lateness(&self, family: usize) -> Option<f32> {
        self.after_of(family).map(|(_, seconds, _)| self.families[&family].timer - seconds).filter(|&late| late >= 0.0)
    }

    pub(super) fn take_automatic_transitions(&mut self, dt: f32) {
        let (chart, live) = (self.chart, self.view().families);
        let overdue = live.iter().copied().filter(|&family| self.lateness(family).is_some()).collect();
        let outset = Outset { moves: self.moves.clone(), overdue, dt };
        for family in live {
            self.families.entry(family).and_modify(|family| family.timer += dt);
        }
        for place in blocks_of(chart, self.class, None) {
            for condition in &chart.blocks[&place].conditions {
                if let Some(plan) = self.try_condition(place, condition, &outset) {
                    self.carry_out(plan);
                }
            }
        }
        let (mut unasked, mut held) = (self.automatic_order(None), Vec::new());
        while let Some(&line) = unasked.iter().find(|line| !held.contains(*line)) {
            match self.take_turn(line, &unasked, &outset) {
                Turn::Over => {
                    unasked.retain(|&other| other != line);
                    held.clear();
                }
                Turn::WaitsFor(other) => {
                    let is_under = |region, host| self.entry_order(host).contains(&region);
                    held.push(line);
                    held.extend(unasked.iter().filter(|&&host| is_under(line, host) && !is_under(other, host)));
                }
            }
        }
    }

    fn unmoved_state(&self, line: Line, outset: &Outset) -> Option<usize> {
        self.live_state(line).filter(|_| self.moves.get(&line) == outset.moves.get(&line))
    }

    fn take_turn(&mut self, line: Line, unasked: &[Line], outset: &Outset) -> Turn {
        let (chart, Some(state)) = (self.chart, self.unmoved_state(line, outset)) else { return Turn::Over };
        for place in lookup_order(chart, self.class, state) {
            let Some(family) = place.1 else { break };
            for condition in &chart.blocks[&place].conditions {
                if let Some(plan) = self.try_condition(place, condition, outset) {
                    self.carry_out(plan);
                    if self.unmoved_state(line, outset).is_none() {
                        return Turn::Over;
                    }
                }
            }
            let is_written_here = self.after_of(family).is_some_and(|after| after.0 == place);
            let Some((late, plan)) = self.due_after(family, outset).filter(|_| is_written_here) else { continue };
            match self.earliest_after(unasked, outset) {
                Some((earliest, other)) if earliest > late && other != line => return Turn::WaitsFor(other),
                Some((earliest, _)) if earliest > late => continue,
                _ => {}
            }
            self.wake_code_before(&plan, late, outset.dt);
            self.families.entry(family).and_modify(|family| family.timer = 0.0);
            self.carry_out(plan);
            if self.unmoved_state(line, outset).is_none() {
                break;
            }
        }
        Turn::Over
    }

    /// Runs the code that an `after` ends, if that fell due before it. Each takes along what fell due before itself.
    fn wake_code_before(&mut self, plan: &Plan, late: f32, dt: f32) {
        let ended = self.entry_order(plan.line).into_iter().filter(|&line| self.ends_or_pauses(plan, line));
        let mut woken: Vec<_> = ended.filter_map(|line| Some((self.lateness_of_code(line, dt)?, line))).collect();
        woken.sort_by(|one, other| other.0.total_cmp(&one.0));
        for (lateness, line) in woken.into_iter().filter(|&(lateness, _)| lateness > late) {
            self.wake_code(dt, |earlier, other| earlier > lateness || other == line);
        }
    }

    /// With how long ago it fell due.
    fn due_after(&self, family: usize, outset: &Outset) -> Option<(f32, Plan)> {
        let late = self.lateness(family)?;
        Some((late, self.admit_once(self.after_of(family)?.2, Some(family), outset)?))
    }

    /// Of two that fell due together, that of the line which was declared first.
    fn earliest_after(&self, lines: &[Line], outset: &Outset) -> Option<(f32, Line)> {
        let states = lines.iter().filter_map(|&line| self.unmoved_state(line, outset));
        let families = states.flat_map(|state| self.chart.lineage(state));
        let due = families.filter_map(|family| Some((self.due_after(family, outset)?.0, self.line_of(family))));
        due.max_by(|one, other| one.0.total_cmp(&other.0).then(other.1.cmp(&one.1)))
    }

    fn try_condition(&self, place: Place, condition: &Condition, outset: &Outset) -> Option<Plan> {
        let (step, supplied) = self.ask(condition).filter(|&(step, _)| !self.ignores(condition, step))?;
        let mut plan = self.admit_once(step, place.1, outset)?;
        plan.supplied = supplied;
        (!self.starves(&plan, outset) && !self.would_be_undone(place, condition, &plan)).then_some(plan)
    }

    fn admit_once(&self, step: Move, home: Option<usize>, outset: &Outset) -> Option<Plan> {
        self.admit(step, home).filter(|plan| self.unmoved_state(plan.line, outset).is_some())
    }

    /// Whether a condition would keep its line in a family whose `after` is overdue.
    fn starves(&self, plan: &Plan, outset: &Outset) -> bool {
        let mut kept = outset.overdue.iter().filter(|&&family| self.is(family) && self.extends(plan.to, family));
        kept.any(|&family| self.due_after(family, outset).is_some())
    }
}
