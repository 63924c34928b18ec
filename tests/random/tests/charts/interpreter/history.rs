//! Where a target leads, by defaults and by history.

use std::collections::BTreeMap;

use statekit_random_tests::chart::{History, Line};

use super::Interpreter;

/// The state in which each line is to start.
pub(super) type Starts = BTreeMap<Line, usize>;

impl Interpreter<'_> {
    /// Gives the state that `goto(target)` enters, and adds the regions that deep history restores on the way.
    pub(super) fn resolve(&self, target: usize, starts: &mut Starts) -> usize {
        let (state, recalled) = (&self.chart.states[target], self.recall(target));
        let last = recalled.get(&state.line).copied();
        if state.history == Some(History::Deep) {
            for (&line, &state) in recalled.iter().filter(|(line, _)| **line != state.line) {
                starts.entry(line).or_insert(state);
            }
        }
        match (state.default, state.history, last) {
            (None, Some(History::Deep), Some(last)) if !self.is(target) => last,
            (None, ..) => target,
            (_, Some(History::Deep), Some(last)) => last,
            (_, Some(History::Shallow), Some(last)) => {
                let child = self.chart.lineage(last).into_iter().find(|&it| self.chart.states[it].base == Some(target));
                self.resolve(child.expect("it is in the family"), starts)
            }
            (Some(default), ..) => self.resolve(default, starts),
        }
    }

    /// What is open inside a family goes before what was left there.
    fn recall(&self, family: usize) -> Starts {
        let mut recalled = self.memory.get(&family).cloned().unwrap_or_default();
        for (&line, members) in &self.open {
            let inside = members.iter().rev().find(|member| self.surroundings(member.state).contains(&family));
            recalled.extend(inside.map(|member| (line, member.state)));
        }
        recalled.retain(|&line, _| !self.has_forgotten(family, line));
        recalled
    }

    /// `line` is the family's own, or a region inside it.
    fn has_forgotten(&self, family: usize, line: Line) -> bool {
        self.forgotten.contains(&line.filter(|_| line != self.line_of(family)).unwrap_or(family))
    }

    /// Also forgets each family and region inside this one.
    pub(super) fn forget(&mut self, family: usize) {
        for state in self.chart.states_of(self.class) {
            if self.surroundings(state).contains(&family) {
                if self.families.contains_key(&state) {
                    self.forgotten.insert(state);
                }
                self.memory.remove(&state);
                self.memory.values_mut().for_each(|memory| memory.retain(|&line, _| line != Some(state)));
            }
        }
    }

    pub(super) fn remember(&mut self, state: usize) {
        for family in self.surroundings(state) {
            if self.chart.states[family].history.is_some() && !self.has_forgotten(family, self.line_of(state)) {
                self.memory.entry(family).or_default().insert(self.chart.states[state].line, state);
            }
        }
    }
}
