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

#[derive(PartialEq)]
enum Trigger {
    Condition(String),
    After { family: usize, seconds: f32 },
}

#[derive(PartialEq)]
struct Candidate {
    place: Place,
    trigger: Trigger,
    target: usize,
    is_skipped: bool,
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

    /// What the state would try, in order.
    fn candidates(&self, state: Option<usize>) -> Vec<Candidate> {
        let machine = self.machine;
        let families = machine.lineage(state);
        let (mut candidates, mut conditions_seen, mut timers_seen) = (Vec::new(), Vec::new(), Vec::new());
        for place in [machine.blocks_of(self.class, None), machine.state_order(self.class, state)].concat() {
            let mut offer = |trigger, target| {
                let is_skipped = families.contains(&target) && !machine.lineage(place.state).contains(&target);
                candidates.push(Candidate { place, trigger, target, is_skipped });
            };
            let block = &machine.blocks[&place];
            for condition in &block.conditions {
                if !conditions_seen.contains(&&condition.name) {
                    offer(Trigger::Condition(format!("{place}.{}", condition.name)), condition.target);
                }
                conditions_seen.push(&condition.name);
            }
            if let (Some((seconds, target)), Some(family)) = (block.after, place.state) {
                if !timers_seen.contains(&family) {
                    offer(Trigger::After { family, seconds }, target);
                }
                timers_seen.push(family);
            }
        }
        candidates
    }

    /// Whether one of the earlier candidates would take the object back from the state `to`.
    fn would_be_undone(&self, earlier: &[Candidate], place: Place, to: usize) -> bool {
        let afterwards = self.candidates(Some(to));
        earlier.iter().filter(|rival| rival.place == place && rival.is_skipped).any(|rival| {
            let is_tried = afterwards.iter().any(|it| it.trigger == rival.trigger && !it.is_skipped);
            matches!(&rival.trigger, Trigger::Condition(name) if is_tried && self.probe.ask(name))
        })
    }

    /// `dt` is what the timers have just counted.
    fn automatic_target(&mut self, dt: f32) -> Option<usize> {
        let candidates = self.candidates(self.current);
        let tried = || candidates.iter().enumerate().filter(|(_, it)| !it.is_skipped);
        let lateness = tried().filter_map(|(_, it)| match it.trigger {
            Trigger::After { family, seconds } => Some((family, self.timers[&family] - seconds)),
            Trigger::Condition(_) => None,
        });
        let lateness: BTreeMap<_, _> = lateness.collect();
        for (number, &Candidate { place, ref trigger, target, .. }) in tried() {
            let to = self.machine.states[target].default.unwrap_or(target);
            let is_overdue = |family| self.timers[family] > dt && lateness[family] >= dt;
            let starves = lateness.keys().any(|it| is_overdue(it) && self.machine.lineage(Some(to)).contains(it));
            match trigger {
                Trigger::Condition(name) => {
                    if self.probe.ask(name) && !starves && !self.would_be_undone(&candidates[..number], place, to) {
                        return Some(target);
                    }
                }
                Trigger::After { family, .. } => {
                    if lateness[family] >= 0.0 && lateness.values().all(|&other| other <= lateness[family]) {
                        self.timers.insert(*family, 0.0);
                        return Some(target);
                    }
                }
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
        self.timers.values_mut().for_each(|timer| *timer += dt);
        if let Some(state) = self.automatic_target(dt) {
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
