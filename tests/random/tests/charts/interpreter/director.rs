//! Chooses the steps of a run and the actions of its hooks, among those that the manual allows.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use statekit_random_tests::chart::{Chart, Move};

use super::history::Starts;
use super::{Interpreter, Phase};
use crate::script::{Action, Script, Step};

const STEPS: usize = 150;

impl<'a> Interpreter<'a> {
    pub fn write_script(chart: &'a Chart, class: usize, seed: u64) -> Script {
        let mut this = Self {
            chart,
            class,
            open: BTreeMap::new(),
            moves: BTreeMap::new(),
            families: BTreeMap::new(),
            memory: BTreeMap::new(),
            forgotten: BTreeSet::new(),
            script: Script::default(),
            rng: Rng::with_seed(seed),
            fuel: 0,
        };
        this.take(Step::Start);
        for _ in 0..STEPS {
            let action = this.any_action().filter(|_| this.rng.u8(..3) > 0);
            let dt = f32::from(this.rng.u8(..4)) / 4.0;
            this.take(action.map_or(Step::Update(dt), Step::Act));
        }
        this.script
    }

    fn take(&mut self, step: Step) {
        self.script.steps.push(step);
        self.log(format!("> {step:?}"));
        self.fuel = [0, 1, 2, 6][self.rng.usize(..4)];
        match step {
            Step::Start => {
                let families = self.place(self.chart.initial);
                self.open_regions(None, &mut Starts::new());
                self.enter(None, &families, None);
                self.wake_regions(None, self.chart.initial);
            }
            Step::Update(dt) => {
                self.take_automatic_transitions(dt);
                self.run_update_hooks_and_code(dt);
            }
            Step::Act(action) => self.perform(action),
        }
        let view = self.view();
        self.log(view.to_string());
        self.log(format!("{} tokens", view.data.len()));
    }

    /// Takes the turn of a hook or a function.
    pub(super) fn improvise(&mut self) {
        while self.fuel > 0
            && self.rng.bool()
            && let Some(action) = self.any_action()
        {
            self.fuel -= 1;
            self.script.cues.push_back(Some(action));
            self.log(format!("  does {action:?}"));
            self.perform(action);
        }
        self.end_turn();
    }

    pub(super) fn end_turn(&mut self) {
        self.script.cues.push_back(None);
        self.log("  ends".into());
    }

    fn perform(&mut self, action: Action) {
        let (step, supplied, reentered) = match action {
            Action::Move(step @ (Move::Goto(state) | Move::Push(state) | Move::Replace(state)), value) => {
                (step, Some((state, value)), None)
            }
            Action::Move(Move::Pop, _) => (Move::Pop, None, None),
            Action::PushIfRoom(_) => unreachable!("the interpreter knows the stack"),
            Action::GotoId(state) => (Move::Goto(state), None, None),
            Action::Reenter(state, value) => (Move::Goto(state), Some((state, value)), Some(state)),
            Action::Forget(state) => return self.forget(state),
            Action::Hit(force) => return self.call("hit", &format!(" {force}")),
            Action::Poke => return self.call("poke", ""),
        };
        let plan = self.plan_reentering(step, reentered);
        let is_possible = plan.is_some();
        if let Some(mut plan) = plan {
            plan.supplied = supplied;
            self.carry_out(plan);
        }
        if step == Move::Pop {
            self.log(is_possible.to_string());
        }
    }

    fn any_action(&mut self) -> Option<Action> {
        let (chart, value) = (self.chart, self.rng.u32(1..100));
        let states = chart.states_of(self.class);
        let state = self.rng.choice(states.clone())?;
        let on_main_line =
            self.rng.choice(states.into_iter().filter(|&it| self.line_of(it).is_none()).collect::<Vec<_>>())?;
        let action = match self.rng.u8(..16) {
            0..4 if chart.stack > 0 => Action::Move(Move::Push(on_main_line), value),
            4..6 if chart.stack > 0 => Action::Move(Move::Pop, value),
            6 if chart.stack > 0 => Action::Move(Move::Replace(on_main_line), value),
            7 => Action::Hit(self.rng.u8(..)),
            8 => Action::Poke,
            9 if chart.states[state].history.is_some() => Action::Forget(state),
            10 if !chart.is_concrete(state) && !chart.is_region(state) => Action::Reenter(state, value),
            11 | 12 if chart.is_concrete(state) => Action::GotoId(state),
            _ => Action::Move(Move::Goto(state), value),
        };
        self.allows(action).then_some(action)
    }

    /// Rules out what panics, and what the manual leaves open.
    fn allows(&self, action: Action) -> bool {
        let lines_in = |phase| self.open.iter().filter(move |(_, it)| it.iter().any(|member| member.phase == phase));
        let is_leaving = lines_in(Phase::Exited).chain(lines_in(Phase::Pausing)).next().is_some();
        let step = match action {
            Action::Move(step, _) => step,
            Action::GotoId(state) | Action::Reenter(state, _) => Move::Goto(state),
            Action::PushIfRoom(state) => Move::Push(state),
            Action::Forget(_) | Action::Hit(_) | Action::Poke => return !is_leaving,
        };
        let reentered = step.target().filter(|_| matches!(action, Action::Reenter(..)));
        let Some(plan) = self.plan_reentering(step, reentered) else { return true };
        let closing = self.closing(&plan);
        let pauses_exited = lines_in(Phase::Exited).any(|(&region, _)| {
            !closing.contains(&region)
                && self.host_on(plan.line, region).is_some_and(|host| !self.extends(plan.to, host))
        });
        !(self.overflows(&plan) || pauses_exited)
    }
}
