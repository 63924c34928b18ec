//! Runs that no interpreter directs. Their hooks also make the transitions for which the manual gives no order, and
//! promises only that hooks pair up.

use std::cell::RefCell;

use fastrand::Rng;
use statekit_random_tests::chart::{Chart, Move};

use crate::compiled::{Maker, play};
use crate::script::{Action, Script, Step};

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
        script.steps.push(if chooser.rng.u8(..4) == 0 { Step::Update(0.5) } else { Step::Act(chooser.any_action()) });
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
        let action = (chooser.may_act(trace) && chooser.rng.u8(..3) == 0).then(|| chooser.any_action());
        chooser.cues.push(action);
        action
    })
}

impl Chooser {
    fn may_act(&self, trace: &[String]) -> bool {
        let step = trace.iter().rev().take_while(|line| !line.starts_with('>'));
        if step.filter(|line| line.starts_with("  does")).count() >= 6 {
            return false;
        }
        // Otherwise the hook has acted already.
        trace.iter().rfind(|line| !line.starts_with("  in")).is_some_and(|last| last.starts_with('C'))
    }

    fn any_action(&mut self) -> Action {
        let states = self.chart.states_of(self.class);
        let state = states[self.rng.usize(..states.len())];
        let can_stack = self.chart.stack > 0 && self.chart.states[state].line.is_none();
        match self.rng.u8(..10) {
            0..5 if can_stack && self.chart.is_concrete(state) => Action::PushIfRoom(state),
            5 if can_stack => Action::Move(Move::Replace(state), 1),
            6 if self.chart.stack > 0 => Action::Move(Move::Pop, 1),
            7 => Action::Hit(1),
            _ => Action::Move(Move::Goto(state), 1),
        }
    }
}
