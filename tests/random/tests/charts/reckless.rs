//! Runs that no interpreter directs. Their hooks also make the transitions for which the manual gives no order, and
//! promises only that hooks pair up.

use std::cell::RefCell;

use fastrand::Rng;
use statekit_random_tests::chart::{Chart, Move};

use crate::compiled::{Maker, play};
use crate::script::{Action, Script, Step, number};

struct Chooser {
    chart: Chart,
    class: usize,
    rng: Rng,
    cues: Vec<Option<Action>>,
}

thread_local! {
    static CHOOSER: RefCell<Option<Chooser>> = const { RefCell::new(None) };
}

/// Plays once to learn which hooks run, so that the script can be played again.
pub fn write_script(chart: Chart, class: usize, make: Maker, seed: u64) -> Script {
    let mut chooser = Chooser { chart, class, rng: Rng::with_seed(seed), cues: Vec::new() };
    let mut script = Script { steps: vec![Step::Start], ..Script::default() };
    for _ in 0..150 {
        script.steps.push(if chooser.rng.u8(..4) == 0 {
            Step::Update(0.5)
        } else {
            Step::Act(chooser.any_action(true))
        });
    }
    CHOOSER.set(Some(chooser));
    script.trace = play(make, &script);
    script.cues.extend(CHOOSER.take().into_iter().flat_map(|chooser| chooser.cues));
    script
}

/// What the hook that has just logged itself does, while a script is being written.
pub fn choose(trace: &[String]) -> Option<Action> {
    CHOOSER.with_borrow_mut(|chooser| {
        let chooser = chooser.as_mut()?;
        let action = chooser.action_of_hook(trace);
        chooser.cues.push(action);
        action
    })
}

impl Chooser {
    /// Whether a hook's transition may be put off.
    fn is_locked(&self, hook: &str) -> bool {
        let words: Vec<_> = hook.split(' ').collect();
        let in_region = words[0].split_once('.').is_some_and(|(_, it)| self.chart.states[number(it)].line.is_some());
        words[1].ends_with("_family") || words[1] == "changed" || in_region && matches!(words[1], "exit" | "pause")
    }

    fn action_of_hook(&mut self, trace: &[String]) -> Option<Action> {
        let began = trace.iter().rposition(|line| line.starts_with('>'))?;
        let step: Vec<_> = trace[began..].iter().filter(|line| !line.starts_with("  in")).collect();
        let has_acted = !step.last()?.starts_with('C');
        if has_acted || step.iter().filter(|line| line.starts_with("  does")).count() >= 6 || self.rng.u8(..3) > 0 {
            return None;
        }
        // Nobody knows how full the stack will be when a push that was put off is taken, unless it is the only one.
        let mut acting = step.windows(2).filter(|pair| pair[1].starts_with("  does")).map(|pair| pair[0]);
        let may_be_put_off = acting.any(|hook| self.is_locked(hook)) || self.is_locked(step.last()?);
        let is_only_push = step.iter().all(|line| !line.contains("Push") && !line.starts_with("> Update"));
        Some(self.any_action(is_only_push || !may_be_put_off))
    }

    fn any_action(&mut self, may_push: bool) -> Action {
        let states = self.chart.states_of(self.class);
        let state = states[self.rng.usize(..states.len())];
        let can_stack = self.chart.stack > 0 && self.chart.states[state].line.is_none();
        match self.rng.u8(..10) {
            0..5 if may_push && can_stack && self.chart.is_concrete(state) => Action::PushIfRoom(state),
            5 if can_stack => Action::Move(Move::Replace(state), 1),
            6 if self.chart.stack > 0 => Action::Move(Move::Pop, 1),
            7 => Action::Hit(1),
            _ => Action::Move(Move::Goto(state), 1),
        }
    }
}
