//! Runs a [`Machine`] by the rules of the manual.

use std::collections::BTreeMap;

use crate::machine::{Machine, Name, Place, Step, Target, Version};
use crate::probe::Probe;

/// An object of a random class, compiled or interpreted.
pub trait Object {
    fn probe(&self) -> &Probe;
    fn begin_play(&mut self);
    fn tick(&mut self, dt: f32);
    fn call(&mut self, function: usize) -> usize;
    fn enter_by_id(&mut self, state: usize);
    /// The current state, then each state that it `is`, with that state's data.
    fn inspect(&self) -> (String, Vec<(usize, Option<u32>)>);
    /// Saves the state and loads it again, which must change nothing.
    fn reload(&mut self) {}
}

pub struct Interpreter<'a> {
    machine: &'a Machine,
    class: usize,
    probe: Probe,
    /// `None` is the state `Null`.
    current: Option<usize>,
    data: BTreeMap<usize, u32>,
    timers: BTreeMap<usize, f32>,
    next_label: Option<Name>,
    is_exiting: bool,
    switches: usize,
}

enum Candidate {
    Condition(String),
    After { family: usize, seconds: f32 },
}

fn id(state: Option<usize>) -> String {
    state.map_or("Null".into(), |state| format!("S{state}"))
}

impl<'a> Interpreter<'a> {
    pub fn new(machine: &'a Machine, class: usize, probe: Probe) -> Self {
        let current = machine.initials[..=class].iter().rev().find_map(|&initial| initial);
        let (data, timers, next_label) = (BTreeMap::new(), BTreeMap::new(), Some(Name::Begin));
        let mut this =
            Self { machine, class, probe, current, data, timers, next_label, is_exiting: false, switches: 0 };
        this.open_families(&machine.lineage(current));
        this
    }

    fn open_families(&mut self, families: &[usize]) {
        for &family in families {
            self.timers.insert(family, 0.0);
            if self.machine.states[family].has_data {
                self.data.insert(family, 0);
            }
        }
    }

    fn dispatch(&mut self, name: Name, arguments: &str) -> usize {
        self.run(&self.machine.order(self.class, self.current), name, arguments)
    }

    fn run_family_hook(&mut self, family: usize, name: Name) {
        self.run(&self.machine.blocks_of(self.class, Some(family)), name, "");
    }

    fn run(&mut self, order: &[Place], name: Name, arguments: &str) -> usize {
        let machine = self.machine;
        let Some(place) = machine.first_version(order, name) else { return 0 };
        let Version::Steps(steps) = &machine.blocks[&place].versions[&name] else { return 0 };
        let data = place.state.and_then(|state| self.data.get(&state));
        self.probe.log(format!("{place}.{name}({arguments}) in {} with {data:?}", id(self.current)));
        let switches = self.switches;
        for step in steps {
            if !self.probe.coin() {
                continue;
            }
            self.take(step, place, arguments);
            let ended = self.switches != switches || matches!(step, Step::JumpToRest);
            if ended && matches!(name, Name::Begin | Name::Rest) {
                break;
            }
        }
        place.code()
    }

    fn take(&mut self, step: &Step, place: Place, arguments: &str) {
        let (machine, class) = (self.machine, self.class);
        let (order, name) = match *step {
            Step::Call(name) => (machine.order(class, self.current), name),
            Step::Super(name) => (machine.order_after(class, place, name), name),
            Step::SuperOf(base, name) => (machine.order(class, Some(base)), name),
            Step::Global(name) => (machine.blocks_of(class, None), name),
            Step::Goto(ref target) => return self.goto(target),
            Step::Bump(state) => {
                self.data.entry(state).and_modify(|value| *value += 1);
                return;
            }
            Step::JumpToRest => {
                self.dispatch(Name::Rest, "");
                return;
            }
        };
        if let Name::Function(_) = name {
            let result = self.run(&order, name, "");
            self.probe.log(result);
        } else {
            self.run(&order, name, arguments);
        }
    }

    fn goto(&mut self, target: &Target) {
        let machine = self.machine;
        let (from, to) = (self.current, Some(machine.states[target.state].default.unwrap_or(target.state)));
        let is_redirect = std::mem::take(&mut self.is_exiting);
        if !is_redirect {
            self.is_exiting = true;
            self.dispatch(Name::Exit, &id(to));
            if !std::mem::take(&mut self.is_exiting) {
                return;
            }
        }

        let (mut left, mut entered) = (machine.lineage(from), machine.lineage(to));
        if from == to {
            left.truncate(1);
            entered.truncate(1);
        } else {
            left.retain(|family| !machine.lineage(to).contains(family));
            entered.retain(|family| !machine.lineage(from).contains(family));
        }
        for &family in &left {
            self.run_family_hook(family, Name::ExitFamily);
        }
        self.data.retain(|family, _| !left.contains(family));
        self.timers.retain(|family, _| !left.contains(family));
        self.open_families(&entered);
        self.data.extend(target.data.iter().copied());
        (self.current, self.next_label) = (to, Some(Name::Begin));
        self.switches += 1;
        self.run(&machine.blocks_of(self.class, None), Name::Changed, &format!("{} {}", id(from), id(to)));
        for &family in entered.iter().rev() {
            self.run_family_hook(family, Name::EnterFamily);
        }
        self.dispatch(Name::Enter, &format!("Some({})", id(from)));
    }

    /// Those that are not skipped, in order, each with its target.
    fn candidates(&self) -> Vec<(Candidate, usize)> {
        let machine = self.machine;
        let families = machine.lineage(self.current);
        let (mut candidates, mut conditions_seen, mut timers_seen) = (Vec::new(), Vec::new(), Vec::new());
        for place in [machine.blocks_of(self.class, None), machine.state_order(self.class, self.current)].concat() {
            let skipped = |target| families.contains(&target) && !machine.lineage(place.state).contains(&target);
            let block = &machine.blocks[&place];
            for condition in &block.conditions {
                let overridden = conditions_seen.contains(&&condition.name);
                conditions_seen.push(&condition.name);
                if !overridden && !skipped(condition.target) {
                    candidates.push((Candidate::Condition(format!("{place}.{}", condition.name)), condition.target));
                }
            }
            if let (Some((seconds, target)), Some(family)) = (block.after, place.state) {
                let replaced = timers_seen.contains(&family);
                timers_seen.push(family);
                if !replaced && !skipped(target) {
                    candidates.push((Candidate::After { family, seconds }, target));
                }
            }
        }
        candidates
    }

    /// `earlier` is what the timers had counted before this update.
    fn automatic_target(&mut self, earlier: &BTreeMap<usize, f32>) -> Option<usize> {
        let candidates = self.candidates();
        for (place, (candidate, target)) in candidates.iter().enumerate() {
            let gives_way = candidates[place + 1..].iter().any(|(later, _)| {
                let &Candidate::After { family, seconds } = later else { return false };
                let is_overdue = earlier[&family] > 0.0 && earlier[&family] >= seconds;
                is_overdue && self.machine.lineage(Some(*target)).contains(&family)
            });
            match *candidate {
                Candidate::Condition(ref name) if self.probe.ask(name) && !gives_way => return Some(*target),
                Candidate::After { family, seconds } if self.timers[&family] >= seconds && !gives_way => {
                    self.timers.insert(family, 0.0);
                    return Some(*target);
                }
                _ => {}
            }
        }
        None
    }
}

impl Object for Interpreter<'_> {
    fn probe(&self) -> &Probe {
        &self.probe
    }

    fn begin_play(&mut self) {
        for family in self.machine.lineage(self.current).into_iter().rev() {
            self.run_family_hook(family, Name::EnterFamily);
        }
        self.dispatch(Name::Enter, "None");
    }

    fn tick(&mut self, dt: f32) {
        let earlier = self.timers.clone();
        self.timers.values_mut().for_each(|timer| *timer += dt);
        if let Some(state) = self.automatic_target(&earlier) {
            self.enter_by_id(state);
        }
        self.dispatch(Name::Update, &dt.to_string());
        if let Some(label) = self.next_label.take() {
            self.dispatch(label, "");
        }
    }

    fn call(&mut self, function: usize) -> usize {
        self.dispatch(Name::Function(function), "")
    }

    fn enter_by_id(&mut self, state: usize) {
        self.goto(&Target { state, data: Vec::new() });
    }

    fn inspect(&self) -> (String, Vec<(usize, Option<u32>)>) {
        let families = self.machine.lineage(self.current).into_iter().rev();
        (id(self.current), families.map(|family| (family, self.data.get(&family).copied())).collect())
    }
}
