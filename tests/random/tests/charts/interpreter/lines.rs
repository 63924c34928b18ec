//! How the lines nest, and which of them are live.

use statekit_random_tests::chart::Line;

use super::{Interpreter, Member, Phase};

impl Interpreter<'_> {
    pub(super) fn line_of(&self, state: usize) -> Line {
        self.chart.states[state].line
    }

    pub(super) fn host_of(&self, line: Line) -> Option<usize> {
        self.chart.states[line?].host
    }

    pub(super) fn extends(&self, state: usize, family: usize) -> bool {
        self.chart.lineage(state).contains(&family)
    }

    /// The state and all that it is inside, where a region is inside its host.
    pub(super) fn surroundings(&self, state: usize) -> Vec<usize> {
        let states = &self.chart.states;
        std::iter::successors(Some(state), |&state| states[state].base.or(states[state].host)).collect()
    }

    /// The family of `line` that a region lies in, at any depth.
    pub(super) fn host_on(&self, line: Line, region: Line) -> Option<usize> {
        self.surroundings(self.host_of(region)?).into_iter().find(|&state| self.line_of(state) == line)
    }

    /// Free regions count as children of the main line.
    pub(super) fn children(&self, line: Line) -> Vec<Line> {
        let regions = self.chart.states_of(self.class).into_iter().filter(|&state| self.chart.is_region(state));
        regions.map(Some).filter(|&region| self.host_of(region).and_then(|host| self.line_of(host)) == line).collect()
    }

    pub(super) fn entry_order(&self, line: Line) -> Vec<Line> {
        [line].into_iter().chain(self.children(line).into_iter().flat_map(|child| self.entry_order(child))).collect()
    }

    pub(super) fn automatic_order(&self, line: Line) -> Vec<Line> {
        self.children(line).into_iter().flat_map(|child| self.automatic_order(child)).chain([line]).collect()
    }

    pub(super) fn members(&self, line: Line) -> Vec<usize> {
        self.open.get(&line).into_iter().flatten().map(|member| member.state).collect()
    }

    pub(super) fn top(&mut self, line: Line) -> &mut Member {
        self.open.get_mut(&line).and_then(|members| members.last_mut()).expect("the line is open")
    }

    pub(super) fn live_state(&self, line: Line) -> Option<usize> {
        let top = self.open.get(&line)?.last()?;
        self.host_of(line).is_none_or(|host| top.phase != Phase::Pausing && self.is(host)).then_some(top.state)
    }

    pub(super) fn is(&self, family: usize) -> bool {
        self.live_state(self.line_of(family)).is_some_and(|state| self.extends(state, family))
    }

    pub(super) fn ids(&self) -> Vec<usize> {
        self.entry_order(None).into_iter().filter_map(|line| self.live_state(line)).collect()
    }
}
