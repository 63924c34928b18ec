//! Runs a [`Chart`] by the rules of the manual, and writes the run down as a [`Script`].

mod automatic;
mod calls;
mod director;
mod history;
mod lines;
mod moves;
mod skips;

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use statekit_random_tests::chart::{Chart, Line};

pub use calls::{blocks_of, lookup_order, name_of};

use crate::script::{Script, View};

#[derive(Clone)]
pub struct Interpreter<'a> {
    chart: &'a Chart,
    class: usize,
    /// The members of each open line, from the bottom. A region has one.
    open: BTreeMap<Line, Vec<Member>>,
    /// How often each line has switched, opened or closed.
    moves: BTreeMap<Line, usize>,
    families: BTreeMap<usize, Family>,
    /// For each family with history, the last state of its own line and of each region inside it.
    memory: BTreeMap<usize, BTreeMap<Line, usize>>,
    /// The families that were told to forget while they had a member, and have not moved since.
    forgotten: BTreeSet<usize>,
    script: Script,
    rng: Rng,
    /// How many more actions the hooks may take in this step.
    fuel: u8,
}

#[derive(Clone, Copy)]
struct Member {
    state: usize,
    phase: Phase,
    code: Code,
    /// The family that was pushed over it.
    covered_by: Option<usize>,
}

/// Which hook a member has had last.
#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Unentered,
    Running,
    /// It has had `pause`, and the switch is still to come. A region is no longer live from here on.
    Pausing,
    Paused,
    Exited,
}

#[derive(Clone, Copy)]
enum Code {
    AtStart,
    Slept(f32),
    Done,
}

#[derive(Clone, Default)]
struct Family {
    data: u32,
    timer: f32,
}

impl Interpreter<'_> {
    fn log(&mut self, line: String) {
        self.script.trace.push(line);
    }

    fn view(&self) -> View {
        let (chart, states) = (self.chart, self.chart.states_of(self.class));
        let those = |fits: &dyn Fn(usize) -> bool| states.iter().copied().filter(|&it| fits(it)).collect::<Vec<_>>();
        let mut paused = self.members(None);
        paused.pop();
        let is_paused = |state| paused.iter().any(|&member| self.extends(member, state));
        let has_data = |state: usize| chart.states[state].has_data && self.families.contains_key(&state);
        let has_timer = |state| self.is(state) && self.after_of(state).is_some();
        let valued = self.ids().into_iter().find_map(|id| self.state_version(id, "value"));
        View {
            ids: self.ids(),
            regions: those(&|state| chart.is_region(state)).into_iter().map(|it| self.live_state(Some(it))).collect(),
            families: those(&|state| self.is(state)),
            paused_families: those(&|state| chart.is_concrete(state) && is_paused(state)),
            data: those(&has_data).into_iter().map(|state| (state, self.families[&state].data)).collect(),
            timers: those(&has_timer).into_iter().map(|state| (state, Some(self.families[&state].timer))).collect(),
            value: name_of(valued.unwrap_or((0, None))),
            paused,
        }
    }
}
