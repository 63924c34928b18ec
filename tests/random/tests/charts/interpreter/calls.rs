//! Finds and runs versions of hooks, functions and labels.

use statekit_random_tests::chart::{Chart, Line, SLEEP};

use super::{Code, Interpreter};

/// A class, and a state unless the block is global.
pub type Place = (usize, Option<usize>);

pub fn name_of((class, state): Place) -> String {
    state.map_or(format!("C{class}"), |state| format!("C{class}.S{state}"))
}

pub fn blocks_of(chart: &Chart, class: usize, state: Option<usize>) -> Vec<Place> {
    (0..=class).rev().map(|class| (class, state)).filter(|place| chart.blocks.contains_key(place)).collect()
}

/// Only the main line falls back to the global blocks.
pub fn lookup_order(chart: &Chart, class: usize, state: usize) -> Vec<Place> {
    let global = chart.states[state].line.is_none().then_some(None);
    chart.lineage(state).into_iter().map(Some).chain(global).flat_map(|state| blocks_of(chart, class, state)).collect()
}

impl Interpreter<'_> {
    fn first_version(&self, order: Vec<Place>, name: &str) -> Option<Place> {
        order.into_iter().find(|place| {
            let block = &self.chart.blocks[place];
            block.versions.contains(&name) || block.ignores.iter().any(|ignored| ignored == name)
        })
    }

    fn version(&self, state: usize, name: &str) -> Option<Place> {
        self.first_version(lookup_order(self.chart, self.class, state), name)
    }

    pub(super) fn state_version(&self, state: usize, name: &str) -> Option<Place> {
        self.version(state, name).filter(|place| place.1.is_some())
    }

    /// Logs what the version logs, and tells whether there is one with a body.
    pub(super) fn run(&mut self, place: Option<Place>, name: &str, arguments: String) -> bool {
        let Some(place) = place.filter(|place| self.chart.blocks[place].versions.contains(&name)) else { return false };
        self.log(format!("{} {name}{arguments}", name_of(place)));
        if matches!(name, "enter" | "resume" | "changed") {
            self.log(format!("  in {:?}", self.ids()));
        }
        true
    }

    pub(super) fn family_hook(&mut self, family: usize, name: &str) {
        self.run_quietly(
            self.first_version(blocks_of(self.chart, self.class, Some(family)), name),
            name,
            String::new(),
        );
    }

    pub(super) fn hook(&mut self, state: usize, name: &str, arguments: String) {
        if self.run(self.version(state, name), name, arguments) && (self.chart.hooks_act || name == "update") {
            self.improvise();
        }
    }

    pub(super) fn quiet_hook(&mut self, state: usize, name: &str, arguments: String) {
        self.run_quietly(self.version(state, name), name, arguments);
    }

    /// Runs a hook whose transitions would be put off. Only reckless runs make those.
    pub(super) fn run_quietly(&mut self, place: Option<Place>, name: &str, arguments: String) {
        if self.run(place, name, arguments) && self.chart.hooks_act {
            self.end_turn();
        }
    }

    pub(super) fn call(&mut self, name: &str, arguments: &str) {
        let (moves, mut has_version) = (self.moves.clone(), false);
        for line in self.automatic_order(None) {
            let state = self.live_state(line).filter(|_| self.moves.get(&line) == moves.get(&line));
            let place = state.and_then(|state| self.state_version(state, name));
            has_version |= place.is_some();
            if self.run(place, name, arguments.into()) {
                self.improvise();
            }
        }
        if !has_version && self.run(Some((0, None)), name, arguments.into()) {
            self.improvise();
        }
    }

    pub(super) fn run_update_hooks_and_code(&mut self, dt: f32) {
        for line in self.entry_order(None) {
            if let Some(state) = self.live_state(line) {
                self.hook(state, "update", format!(" {dt}"));
            }
        }
        let lines = self.entry_order(None);
        for (number, &line) in lines.iter().enumerate() {
            if let Some(late) = self.lateness_of_code(line, dt) {
                self.wake_code(dt, |earlier, other| earlier > late && lines[number..].contains(&other));
            }
            self.run_code(line, dt);
        }
    }

    /// How long ago the line's sleep will have ended, if it ends in this update.
    pub(super) fn lateness_of_code(&self, line: Line, dt: f32) -> Option<f32> {
        let top = self.live_state(line).and(self.open.get(&line))?.last()?;
        let Code::Slept(slept) = top.code else { return None };
        Some(slept + dt - SLEEP).filter(|&late| late >= 0.0)
    }

    /// Runs the code that is due and passes the test, which gets its lateness and its line. The earliest goes first.
    pub(super) fn wake_code(&mut self, dt: f32, test: impl Fn(f32, Line) -> bool) {
        let due = self.entry_order(None).into_iter().filter_map(|line| Some((self.lateness_of_code(line, dt)?, line)));
        let mut due: Vec<_> = due.filter(|&(late, line)| test(late, line)).collect();
        due.sort_by(|one, other| other.0.total_cmp(&one.0));
        due.into_iter().for_each(|(_, line)| self.run_code(line, dt));
    }

    fn run_code(&mut self, line: Line, dt: f32) {
        if let Some(place) = self.live_state(line).and_then(|state| self.version(state, "begin")) {
            let (code, said) = match self.top(line).code {
                Code::AtStart => (Code::Slept(0.0), Some("begin")),
                Code::Slept(slept) if slept + dt < SLEEP => (Code::Slept(slept + dt), None),
                Code::Slept(_) => (Code::Done, Some("wakes")),
                Code::Done => (Code::Done, None),
            };
            self.top(line).code = code;
            self.script.trace.extend(said.map(|said| format!("{} {said}", name_of(place))));
        }
    }
}
