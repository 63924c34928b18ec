//! Makes a chart from a seed.

use std::collections::BTreeMap;

use fastrand::Rng;

use super::{Block, Chart, Condition, Form, History, Line, Move, State};

impl Chart {
    pub fn random(seed: u64) -> Self {
        let chart = Self {
            classes: if seed % 3 == 2 { 2 } else { 1 },
            stack: [2, 0, 3, 1, 2][seed as usize % 5],
            has_context: seed % 4 == 1,
            hooks_act: seed % 6 != 4,
            initial: 0,
            states: Vec::new(),
            blocks: BTreeMap::new(),
        };
        let mut maker = Maker { chart, rng: Rng::with_seed(seed), class: 0, conditions: 0, valued_line: None };
        maker.root_states(if seed.is_multiple_of(8) { 0 } else { 1 + seed as usize % 4 });
        maker.blocks();
        if maker.chart.classes == 2 {
            maker.class = 1;
            maker.subclass_states();
            maker.blocks();
        }
        maker.chart
    }
}

struct Maker {
    chart: Chart,
    rng: Rng,
    class: usize,
    conditions: usize,
    /// The one line that may have versions of the function that returns a value.
    valued_line: Line,
}

impl Maker {
    fn one_in(&mut self, odds: u8) -> bool {
        self.rng.u8(..odds) == 0
    }

    fn any(&mut self, fits: impl Fn(&Chart, usize) -> bool) -> usize {
        let states: Vec<_> = (0..self.chart.states.len()).filter(|&state| fits(&self.chart, state)).collect();
        states[self.rng.usize(..states.len())]
    }

    fn root_states(&mut self, regions: usize) {
        self.family(None, None, 1);
        self.state(None, None);
        let depth = self.rng.usize(..2);
        self.family(None, None, depth);
        self.chart.initial = self.any(Chart::is_concrete);
        for _ in 0..regions {
            self.region();
        }
        let state = self.any(|_, _| true);
        self.valued_line = self.chart.states[state].line;
    }

    fn subclass_states(&mut self) {
        for _ in 0..3 {
            let base = self.any(|_, _| true);
            self.state(self.chart.states[base].line, Some(base));
        }
        self.region();
    }

    fn state(&mut self, line: Line, base: Option<usize>) -> usize {
        let (is_uninterruptible, has_data) = (self.one_in(12), self.one_in(3));
        let state = State { class: self.class, line, base, is_uninterruptible, has_data, ..State::default() };
        self.chart.states.push(state);
        self.chart.states.len() - 1
    }

    fn family(&mut self, line: Line, base: Option<usize>, depth: usize) -> usize {
        let family = self.state(line, base);
        let first = if depth > 0 { self.family(line, Some(family), depth - 1) } else { self.state(line, Some(family)) };
        let second = self.state(line, Some(family));
        if base.is_some() || line.is_some() || !self.one_in(4) {
            self.chart.states[family].default = Some(if self.rng.bool() { first } else { second });
            self.chart.states[family].history =
                [None, Some(History::Shallow), Some(History::Deep)][self.rng.usize(..3)];
        }
        family
    }

    fn region(&mut self) {
        let (nests, likes_families) = (self.one_in(2), self.rng.bool());
        let has_regions = self.chart.states.iter().any(|state| state.line.is_some());
        let host = self.any(|chart, state| match chart.states[state].line {
            Some(_) => nests && !chart.is_region(state),
            None => !(nests && has_regions) && (!likes_families || chart.states[state].base.is_none()),
        });
        let (region, depth) = (self.chart.states.len(), usize::from(self.one_in(3)));
        self.family(Some(region), None, depth);
        self.chart.states[region].is_uninterruptible = false;
        if self.one_in(4) {
            return;
        }
        self.chart.states[region].host = Some(host);
        if self.chart.states[host].class == self.class && self.rng.bool() {
            self.chart.states[host].history = Some(History::Deep);
        }
    }

    fn blocks(&mut self) {
        let mut global = Block::default();
        if self.class == 0 {
            global.versions = vec!["enter", "exit", "changed", "update", "hit", "value"];
            if self.chart.stack > 0 {
                global.versions.extend(["pause", "resume"]);
            }
        }
        global.conditions = (0..self.rng.usize(..4 - 2 * self.class)).map(|_| self.condition(None)).collect();
        self.chart.blocks.insert((self.class, None), global);
        for state in 0..self.chart.states.len() {
            if self.chart.states[state].class == self.class || self.one_in(4) {
                let block = self.block(state);
                self.chart.blocks.insert((self.class, Some(state)), block);
            }
        }
    }

    fn block(&mut self, state: usize) -> Block {
        let (mut block, line) = (Block::default(), self.chart.states[state].line);
        let versions: [(&[&str], bool); 8] = [
            (&["enter", "exit"], !self.one_in(4)),
            (&["enter_family", "exit_family"], self.rng.bool() || !self.chart.is_concrete(state)),
            (&["pause", "resume"], self.chart.stack > 0 && (self.rng.bool() || self.chart.is_region(state))),
            (&["update"], self.one_in(4)),
            (&["begin"], self.one_in(5)),
            (&["hit"], self.one_in(3)),
            (&["poke"], self.one_in(3) || state == 0),
            (&["value"], line == self.valued_line && self.rng.bool()),
        ];
        block.versions = versions.iter().filter(|(_, has)| *has).flat_map(|(names, _)| names.to_vec()).collect();
        if !block.versions.contains(&"hit") && self.one_in(6) {
            block.ignores.push("hit".into());
        }
        for condition in &self.chart.blocks[&(0, None)].conditions {
            if let Form::Written(Move::Goto(target)) = condition.form
                && self.chart.states[target].line == line
                && self.rng.u8(..6) == 0
            {
                block.ignores.push(format!("c{}", condition.number));
            }
        }
        block.conditions = (0..self.rng.usize(..5) / 2).map(|_| self.condition(line)).collect();
        if self.one_in(3) {
            block.after = Some((f32::from(self.rng.u8(1..5)) / 4.0, self.any_move(line)));
        }
        block
    }

    fn condition(&mut self, line: Line) -> Condition {
        let form = match self.rng.u8(..6) {
            0 => Form::Supplies(self.any(|_, _| true)),
            1 => Form::Picks([self.any(Chart::is_concrete), self.any(Chart::is_concrete)]),
            _ => Form::Written(self.any_move(line)),
        };
        self.conditions += 1;
        Condition { number: self.conditions, form }
    }

    fn any_move(&mut self, line: Line) -> Move {
        let on_main_line = self.any(|chart, state| chart.states[state].line.is_none());
        let odds = if line.is_none() { 7 } else { 20 };
        match (self.chart.stack > 0, self.rng.u8(..odds)) {
            (true, 0 | 1) => Move::Push(on_main_line),
            (true, 2) => Move::Replace(on_main_line),
            (true, 3) => Move::Pop,
            _ if self.rng.bool() => Move::Goto(self.any(|_, _| true)),
            _ => Move::Goto(self.any(|chart, state| chart.states[state].line == line)),
        }
    }
}
