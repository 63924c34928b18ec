use std::collections::BTreeSet;

use fastrand::Rng;
use statekit_random_tests::interpreter::{Interpreter, Object};
use statekit_random_tests::machine::{Machine, Name};
use statekit_random_tests::probe::Probe;

#[allow(unused, clippy::all, reason = "random code is not tidy")]
mod compiled {
    use serde::{Deserialize, Serialize};
    use statekit::{Id, State, Stateful};

    use super::{Object, Probe};
    use crate::through_json;

    pub type Maker = fn(Probe) -> Box<dyn Object>;

    pub struct World<'a>(&'a mut u8);

    trait Log {
        fn log(self);
    }

    impl Log for (usize, &Probe) {
        fn log(self) {
            self.1.log(self.0);
        }
    }

    include!(concat!(env!("OUT_DIR"), "/machines.rs"));

    pub mod in_parts {
        use super::*;

        include!(concat!(env!("OUT_DIR"), "/machines_in_parts.rs"));
    }
}

const RUNS: u64 = 3;

fn drive(object: &mut dyn Object, machine: &Machine, class: usize, seed: u64) -> Vec<String> {
    let mut rng = Rng::with_seed(seed);
    let (functions, states) = (machine.functions_of(class), machine.concrete_states_of(class));
    object.probe().refuel();
    object.begin_play();
    for _ in 0..200 {
        object.probe().log(format!("now {:?}", object.inspect()));
        object.probe().refuel();
        match (rng.u8(..10), rng.choice(&functions)) {
            (0..3, Some(&function)) => {
                object.probe().log(format!("> f{function}"));
                let result = object.call(function);
                object.probe().log(result);
            }
            (3 | 4, _) => {
                let state = states[rng.usize(..states.len())];
                object.probe().log(format!("> goto S{state}"));
                object.enter_by_id(state);
            }
            (5, _) => object.reload(),
            _ => {
                let dt = f32::from(rng.u8(..4)) / 4.0;
                object.probe().log(format!("> update {dt}"));
                object.tick(dt);
            }
        }
    }
    object.probe().take_trace()
}

#[test]
fn compiled_machines_trace_as_the_interpreter_does() {
    compare_with_interpreter(compiled::CLASSES);
}

#[test]
fn they_trace_alike_when_cut_into_parts() {
    compare_with_interpreter(compiled::in_parts::CLASSES);
}

fn compare_with_interpreter(classes: &[(u64, usize, compiled::Maker)]) {
    let mut failures = Vec::new();
    for &(seed, class, make) in classes {
        let machine = Machine::random(seed);
        failures.extend((0..RUNS).find_map(|run| {
            let found = drive(&mut *make(Probe::new(run)), &machine, class, run);
            let expected = drive(&mut Interpreter::new(&machine, class, Probe::new(run)), &machine, class, run);
            Some(format!("m{seed}::C{class}, run {run}:\n{}", crate::difference(&found, &expected)?))
        }));
    }
    assert!(failures.is_empty(), "{} classes differ\n\n{}", failures.len(), failures.join("\n\n"));
}

#[test]
fn family_entries_and_exits_pair_up() {
    let mut pairs = 0;
    for &(seed, class, make) in compiled::CLASSES {
        let machine = Machine::random(seed);
        let trace = drive(&mut *make(Probe::new(seed)), &machine, class, seed);
        for state in machine.states_of(class) {
            let first = |name| machine.first_version(&machine.blocks_of(class, Some(state)), name);
            let (Some(entry), Some(exit)) = (first(Name::EnterFamily), first(Name::ExitFamily)) else { continue };
            let (entry, exit) = (format!("{entry}.enter_family"), format!("{exit}.exit_family"));
            let mut inside = false;
            for line in &trace {
                if line.starts_with(&entry) || line.starts_with(&exit) {
                    assert_eq!(line.starts_with(&exit), inside, "m{seed}::C{class}: {line}");
                    pairs += usize::from(inside);
                    inside = !inside;
                } else if line.starts_with("now") {
                    assert_eq!(line.contains(&format!("({state}, ")), inside, "m{seed}::C{class}.S{state}: {line}");
                }
            }
        }
    }
    assert!(pairs > 1000, "only {pairs} pairs were seen");
}

/// Keeps the comparison honest: a generator that made only trivial machines would pass it too.
#[test]
fn the_machines_tell_the_two_lookup_orders_apart() {
    let mut differing = BTreeSet::new();
    for &(seed, class, _) in compiled::CLASSES {
        let (machine, mut other) = (Machine::random(seed), Machine::random(seed));
        other.unrealscript = !machine.unrealscript;
        let trace = |machine| drive(&mut Interpreter::new(machine, class, Probe::new(0)), machine, class, 0);
        if trace(&machine) != trace(&other) {
            differing.insert(seed);
        }
    }
    assert!(differing.len() >= 8, "only {differing:?}");
}
