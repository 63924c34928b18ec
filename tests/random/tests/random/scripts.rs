use fastrand::Rng;
use statekit_random_tests::executor::{Actor, Executor, Format};
use statekit_random_tests::probe::Probe;

#[allow(unused, clippy::all, reason = "random code is not tidy")]
mod compiled {
    use std::rc::Rc;

    use statekit::{State, Stateful};
    use statekit_random_tests::executor::{End, Label, Stage};

    use super::{Actor, Format, Probe};

    type Maker = fn(Probe) -> Box<dyn Actor>;
    type Futures = fn(usize, Rc<Stage>) -> Label;

    macro_rules! actor {
        ($class:ty) => {
            impl Actor for $class {
                fn probe(&self) -> &Probe {
                    &self.probe
                }

                fn tick(&mut self, dt: f32) {
                    self.update(dt);
                }

                fn enter_at(&mut self, label: usize) {
                    self.replay(label);
                }

                fn reload(&mut self, format: Format) {
                    let loaded = match format {
                        Format::Json => crate::through_json(&self.state),
                        Format::Postcard => postcard::from_bytes(&postcard::to_allocvec(&self.state).unwrap()).unwrap(),
                        Format::Clone => self.state.clone(),
                    };
                    assert_eq!(loaded, self.state);
                    self.state = loaded;
                }
            }
        };
    }

    include!(concat!(env!("OUT_DIR"), "/scripts.rs"));
}

const RUNS: u64 = 3;

fn drive(actor: &mut dyn Actor, seed: u64, format: Option<Format>) -> Vec<String> {
    let mut rng = Rng::with_seed(seed);
    for tick in 0..300 {
        if rng.u8(..25) == 0 {
            actor.enter_at(rng.usize(..3));
        }
        if let Some(format) = format {
            actor.reload(format);
        }
        // Eighths add up exactly, so the reference needs no tolerance.
        let dt = f32::from(rng.u8(..7)) / 8.0;
        actor.probe().log(format!("> tick {tick} of {dt}"));
        actor.probe().refuel();
        actor.tick(dt);
    }
    actor.probe().take_trace()
}

#[test]
fn labels_trace_as_real_futures_do() {
    let mut failures = Vec::new();
    for (script, &(make, futures)) in compiled::SCRIPTS.iter().enumerate() {
        failures.extend((0..RUNS).find_map(|run| {
            let found = drive(&mut *make(Probe::new(run)), run, None);
            let expected = drive(&mut Executor::new(futures, Probe::new(run)), run, None);
            assert!(expected.iter().any(|line| !line.starts_with('>')), "s{script} does nothing");
            Some(format!("s{script}, run {run}:\n{}", crate::difference(&found, &expected)?))
        }));
    }
    assert!(failures.is_empty(), "{} scripts differ\n\n{}", failures.len(), failures.join("\n\n"));
}

#[test]
fn saving_and_loading_in_every_tick_changes_nothing() {
    for (script, &(make, _)) in (0..).zip(compiled::SCRIPTS) {
        let straight = drive(&mut *make(Probe::new(script)), script, None);
        for format in [Format::Json, Format::Postcard, Format::Clone] {
            let reloaded = drive(&mut *make(Probe::new(script)), script, Some(format));
            assert_eq!(crate::difference(&reloaded, &straight), None, "s{script} through {format:?}");
        }
    }
}
