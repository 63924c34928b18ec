//! Which conditions and `after`s are skipped.

use statekit_random_tests::chart::{Condition, Form, Move};

use super::Interpreter;
use super::calls::Place;
use super::moves::Plan;
use crate::script::answer;

impl Interpreter<'_> {
    /// If it holds: its move, and the data that it supplies.
    pub(super) fn ask(&self, condition: &Condition) -> Option<(Move, Option<(usize, u32)>)> {
        let value = answer(self.script.steps.len(), condition.number)?;
        Some(match condition.form {
            Form::Written(step) => (step, None),
            Form::Supplies(state) => (Move::Goto(state), Some((state, value))),
            Form::Picks(states) => (Move::Goto(states[value as usize % 2]), None),
        })
    }

    pub(super) fn ignores(&self, condition: &Condition, step: Move) -> bool {
        let asked = step.target().and_then(|target| self.live_state(self.line_of(target)));
        asked.is_some_and(|state| self.state_version(state, &format!("c{}", condition.number)).is_some())
    }

    /// Gives `None` if a candidate that is declared in `home` is skipped.
    pub(super) fn admit(&self, step: Move, home: Option<usize>) -> Option<Plan> {
        let plan = self.plan(step)?;
        let mut paused = self.members(plan.line);
        paused.pop();
        let pushes_paused = matches!(step, Move::Push(_) | Move::Replace(_)) && paused.contains(&plan.to);
        (self.is_tried(step, home) && !pushes_paused && !self.overflows(&plan)).then_some(plan)
    }

    fn is_tried(&self, step: Move, home: Option<usize>) -> bool {
        !self.is_in_target(step, home) && !self.is_out_of_reach(step, home)
    }

    /// The current state is, or a paused one that has this candidate too.
    fn is_in_target(&self, step: Move, home: Option<usize>) -> bool {
        let around = home.map(|state| self.surroundings(state)).unwrap_or_default();
        let Some(target) = step.target().filter(|target| !around.contains(target)) else { return false };
        let is_open = self.members(self.line_of(target)).into_iter().any(|member| self.extends(member, target));
        let lies_in = |member, state| {
            let on_main_line = self.surroundings(state).into_iter().find(|&it| self.line_of(it).is_none());
            on_main_line.is_none_or(|family| self.extends(member, family))
        };
        let skips = |member| lies_in(member, target) && home.is_none_or(|home| lies_in(member, home));
        self.is(target) || is_open && self.members(None).into_iter().any(skips)
    }

    /// By an uninterruptible family, or as a global condition whose target's region is not live.
    fn is_out_of_reach(&self, step: Move, home: Option<usize>) -> bool {
        let around = home.map(|state| self.surroundings(state)).unwrap_or_default();
        let shields = |family: &usize| self.chart.states[*family].is_uninterruptible && !around.contains(family);
        let moved = self.plan(step).and_then(|plan| self.live_state(plan.line));
        let revives = step.target().is_some_and(|target| self.live_state(self.line_of(target)).is_none());
        moved.is_some_and(|state| self.chart.lineage(state).iter().any(shields)) || home.is_none() && revives
    }

    /// Finds out by taking the transition in a copy.
    pub(super) fn would_be_undone(&self, place: Place, condition: &Condition, plan: &Plan) -> bool {
        let earlier = self.chart.blocks[&place].conditions.iter().take_while(|it| it.number != condition.number);
        let holding = earlier.filter_map(|rival| Some((rival, self.ask(rival)?.0)));
        holding.filter(|&(rival, step)| self.is_in_target(step, place.1) && !self.ignores(rival, step)).any(
            |(rival, step)| {
                let mut afterwards = Self { fuel: 0, ..self.clone() };
                afterwards.carry_out(plan.clone());
                place.1.is_none_or(|home| afterwards.is(home))
                    && afterwards.is_tried(step, place.1)
                    && !afterwards.ignores(rival, step)
            },
        )
    }
}
