//! Drives random scripts, as labels and as futures, and compares their traces.

use std::rc::Rc;

use fastrand::Rng;
use statekit_random_tests::executor::{Actor, Executor, Format, Label};
use statekit_random_tests::probe::{ENTRIES, EVENTS, Probe};
use statekit_random_tests::stage::Stage;

use crate::guard::Guard;

pub type Maker = fn(Probe) -> Box<dyn Actor>;
pub type Futures = fn(usize, Rc<Stage>) -> Label;

/// Makes an [`Actor`] of a class, given the field that holds its `State`, and any function from `dt` to its context.
macro_rules! actor {
    ($class:ty, $field:ident $(, $context:ident)?) => {
        impl Actor for $class {
            fn probe(&self) -> &Probe {
                &self.probe
            }

            fn tick(&mut self, dt: f32) {
                self.update(dt $(, &mut $context(dt))?);
            }

            fn enter_at(&mut self, entry: usize) {
                self.replay(entry $(, &mut $context(0.0))?);
            }

            fn call_event(&mut self, event: usize) {
                self.ring(event);
            }

            fn reload(&mut self, format: Format) {
                let loaded = match format {
                    Format::Json => crate::through_json(&self.$field),
                    Format::Postcard => postcard::from_bytes(&postcard::to_allocvec(&self.$field).unwrap()).unwrap(),
                    Format::Clone => self.$field.clone(),
                    Format::SaveGame => {
                        let mut save = statekit::save::SaveGame::new();
                        save.capture("stage", [&*self]).unwrap();
                        let saved = std::mem::take(&mut self.$field);
                        crate::through_json(&save).restore("stage", [&mut *self]).unwrap();
                        std::mem::replace(&mut self.$field, saved)
                    }
                };
                assert_eq!(loaded, self.$field);
                self.$field = loaded;
            }
        }
    };
}
pub(crate) use actor;

const RUNS: u64 = 5;

pub fn drive(actor: &mut dyn Actor, seed: u64, format: Option<Format>) -> Vec<String> {
    let mut rng = Rng::with_seed(seed);
    Guard::take_dropped();
    for tick in 0..300 {
        if rng.u8(..25) == 0 {
            actor.enter_at(rng.usize(..ENTRIES));
        }
        if rng.u8(..3) == 0 {
            actor.call_event(rng.usize(..EVENTS));
        }
        Guard::take_dropped().into_iter().for_each(|guard| actor.probe().log(format!("> guard {guard} is dropped")));
        if let Some(format) = format {
            actor.reload(format);
            Guard::take_dropped();
        }
        // Eighths add up exactly, so the reference needs no tolerance.
        let dt = f32::from(rng.u8(..7)) / 8.0;
        actor.probe().log(format!("> tick {tick} of {dt}"));
        actor.probe().refuel();
        actor.tick(dt);
    }
    actor.probe().take_trace()
}

pub fn assert_trace_as_futures(scripts: &[(Maker, Futures)]) {
    let mut failures = Vec::new();
    for (script, &(make, futures)) in scripts.iter().enumerate() {
        failures.extend((0..RUNS).find_map(|run| {
            let found = drive(&mut *make(Probe::new(run)), run, None);
            let expected = drive(&mut Executor::new(futures, Probe::new(run)), run, None);
            assert!(expected.iter().any(|line| !line.starts_with('>')), "s{script} does nothing");
            Some(format!("s{script}, run {run}:\n{}", crate::difference(&found, &expected)?))
        }));
    }
    assert!(failures.is_empty(), "{} scripts differ\n\n{}", failures.len(), failures.join("\n\n"));
}

pub fn assert_reloading_changes_nothing(scripts: &[(Maker, Futures)]) {
    for (script, &(make, _)) in (0..).zip(scripts) {
        let straight = drive(&mut *make(Probe::new(script)), script, None);
        for format in Format::ALL {
            let reloaded = drive(&mut *make(Probe::new(script)), script, Some(format));
            assert_eq!(crate::difference(&reloaded, &straight), None, "s{script} through {format:?}");
        }
    }
}
