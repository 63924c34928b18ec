//! The main line and the regions. The main line is 0, and regions follow in the order of declaration.

use super::class::Shape;
use super::index::{FunctionId, Level, Line, StateKey};

impl Line {
    pub const MAIN: Self = Self(0);
}

impl Shape {
    pub fn line_of(&self, state: StateKey) -> Line {
        let root = self.lineage(state).take_while(|_| !self.regions.is_empty()).last();
        self.regions.iter().position(|region| Some(region.key) == root).map_or(Line::MAIN, |place| Line(place + 1))
    }

    /// That of a block's state, or the main line for a global block.
    pub fn line_of_home(&self, home: Option<StateKey>) -> Line {
        home.map_or(Line::MAIN, |state| self.line_of(state))
    }

    /// The family in which the line is live.
    pub fn host(&self, line: Line) -> Option<StateKey> {
        self.regions[line.0.checked_sub(1)?].host
    }

    /// The line of a region's host, or else the main line.
    pub fn above(&self, line: Line) -> Line {
        self.line_of_home(self.host(line))
    }

    /// The host of the state's region, then the host of that one's, and so on.
    pub fn hosts(&self, state: StateKey) -> impl Iterator<Item = StateKey> {
        std::iter::successors(self.host(self.line_of(state)), |&host| self.host(self.line_of(host)))
    }

    /// Whether the state extends `family`, or is in a region that it hosts.
    pub fn is_inside(&self, state: StateKey, family: StateKey) -> bool {
        [state].into_iter().chain(self.hosts(state)).any(|state| self.is_within(state, family))
    }

    pub fn states_of(&self, line: Line) -> impl Iterator<Item = StateKey> {
        self.concrete().filter(move |&state| self.line_of(state) == line)
    }

    /// The states that a new object is in: the first of the main line, and that of each region which opens with it.
    pub fn first_states(&self) -> Vec<StateKey> {
        let mut states = vec![self.entered(self.initial).unwrap_or(self.initial)];
        for line in self.entry_order().into_iter().skip(1) {
            if self.host(line).is_none_or(|host| states.iter().any(|&state| self.is_within(state, host))) {
                states.extend(self.entered(self.regions[line.0 - 1].key));
            }
        }
        states
    }

    /// Each line before the regions that it hosts: the order of entry hooks.
    pub fn entry_order(&self) -> Vec<Line> {
        self.lines_under(Line::MAIN, true)
    }

    /// Each line after them: the order of automatic transitions and of functions.
    pub fn automatic_order(&self) -> Vec<Line> {
        self.lines_under(Line::MAIN, false)
    }

    fn lines_under(&self, line: Line, is_first: bool) -> Vec<Line> {
        let regions = (1..=self.regions.len()).map(Line).filter(|&region| self.above(region) == line);
        let mut lines: Vec<_> = regions.flat_map(|region| self.lines_under(region, is_first)).collect();
        lines.insert(if is_first { 0 } else { lines.len() }, line);
        lines
    }

    /// The lines in which a state has a version of the function, each with the first such state.
    pub fn lines_with(&self, function: FunctionId) -> Vec<(Line, StateKey)> {
        let states =
            || self.blocks.values().filter(|block| block.version(function).is_some()).filter_map(|block| block.state);
        let first = |line| Some((line, states().find(|&state| self.line_of(state) == line)?));
        self.automatic_order().into_iter().filter_map(first).collect()
    }

    /// The message for a use of the stack in a class that has none.
    pub fn lacks_stack(&self) -> String {
        let root = &self.classes[Level(0)].name;
        format!(
            "this needs a stack; add `stack = 2`, or however many states can be paused, to the `#[states]` of `{root}`"
        )
    }

    /// The lines that a call of the function goes through. A condition, which may have a result in several, is asked
    /// in the last of them.
    pub fn called_lines(&self, function: FunctionId) -> Vec<Line> {
        let mut lines = self.lines_with(function).into_iter().map(|(line, _)| line);
        if self.functions[function].signature.result.is_some() {
            lines.next_back().into_iter().collect()
        } else {
            lines.collect()
        }
    }
}
