//! Script positions across patches, in long sleeps, and after tampering.

use serde_json::json;
use statekit::{State, Stateful};

use crate::formats::{ALL, assert_loads_as, assert_refused};

/// Declares one release of a guard who says a letter at each step of his script.
macro_rules! release {
    ($release:ident { $($label:item)* }) => {
        mod $release {
            use super::*;

            #[derive(Stateful, Default)]
            pub struct Guard {
                #[state]
                pub state: State<Self>,
                pub said: String,
            }

            #[statekit::states]
            pub mod guard {
                use super::*;

                #[state(initial)]
                impl Patrol for Guard {
                    $($label)*
                }

                #[state]
                impl Idle for Guard {}
            }

            /// What he says in updates of one second, with a dot after each.
            pub fn transcript(state: State<Guard>, updates: usize) -> String {
                let mut guard = Guard { state, said: String::new() };
                for _ in 0..updates {
                    guard.update(1.0);
                    guard.said.push('.');
                }
                guard.said
            }
        }
    };
}

release!(first {
    #[label] async fn begin(&mut self, _: f32) { self.said.push('b'); jump!(round) }
    #[label] async fn round(&mut self, _: f32) {
        self.said.push('r');
        sleep(1.0).await;
        self.said.push('s');
        sleep(3.0).await;
        self.said.push('t');
    }
});

release!(edited {
    #[label] async fn extra(&mut self, _: f32) { sleep(1.0).await; until(true).await; }
    #[label] async fn round(&mut self, _: f32) {
        if self.said.is_empty() { sleep(9.0).await; }
        sleep(4.0).await;
        self.said.push('T');
        jump!(extra)
    }
    #[label] async fn begin(&mut self, _: f32) { sleep(1.0).await; jump!(round) }
});

release!(wait_added {
    #[label] async fn begin(&mut self, _: f32) { self.said.push('B'); jump!(round) }
    #[label] async fn round(&mut self, _: f32) {
        self.said.push('R');
        sleep(1.0).await;
        sleep(3.0).await;
        sleep(1.0).await;
    }
});

release!(wait_changed {
    #[label] async fn begin(&mut self, _: f32) { self.said.push('B'); jump!(round) }
    #[label] async fn round(&mut self, _: f32) { self.said.push('R'); until(true).await; sleep(3.0).await; }
});

release!(restarting {
    #[label] async fn begin(&mut self, _: f32) { jump!(round) }
    #[label(restarts)] async fn round(&mut self, _: f32) { self.said.push('R'); next_update().await; }
});

release!(label_gone {
    #[label] async fn begin(&mut self, _: f32) { self.said.push('B'); sleep(1.0).await; sleep(3.0).await; }
});

release!(endless {
    #[label] async fn begin(&mut self, _: f32) { sleep(f32::INFINITY).await; self.said.push('!'); }
});

release!(huge {
    #[label] async fn begin(&mut self, _: f32) { sleep(1e15 * 1e15).await; self.said.push('!'); }
});

fn first_after(updates: usize) -> State<first::Guard> {
    let mut guard = first::Guard::default();
    (0..updates).for_each(|_| guard.update(1.0));
    guard.state
}

/// One second into the second sleep of `round`.
fn mid_sleep() -> State<first::Guard> {
    first_after(3)
}

#[test]
fn a_script_goes_on_from_any_update() {
    let straight = ["br.", "s.", ".", ".", "t.", ".", "."];
    for format in ALL {
        for done in 0..straight.len() {
            let state = format.carry(&first_after(done)).unwrap();
            assert_eq!(first::transcript(state, straight.len() - done), straight[done..].concat(), "{format:?}");
        }
    }
}

/// `mid_sleep` as the first form has it.
fn released() -> serde_json::Value {
    json!({"name": "Patrol", "code": {"label": "round", "wait": 2, "time": 1.0, "waits": "ss"}})
}

#[test]
fn the_first_form_keeps_its_position_as_long_as_the_list_of_waits_stays() {
    assert_eq!(serde_json::from_value::<State<first::Guard>>(released()).unwrap(), mid_sleep());
    assert_eq!(edited::transcript(serde_json::from_value(released()).unwrap(), 3), "..T.");
    assert_eq!(wait_added::transcript(serde_json::from_value(released()).unwrap(), 1), "R.");
    assert_eq!(wait_changed::transcript(serde_json::from_value(released()).unwrap(), 1), "R.");
    assert_eq!(label_gone::transcript(serde_json::from_value(released()).unwrap(), 1), "B.");
}

#[test]
fn code_that_cannot_go_on_is_an_error_in_every_format() {
    assert_refused::<State<edited::Guard>>(&mid_sleep(), "the label `round`, since its wait in `round` cannot be told");
    assert_refused::<State<wait_added::Guard>>(&mid_sleep(), "`#[label(restarts)]`");
    assert_refused::<State<label_gone::Guard>>(&mid_sleep(), "the label `round`, since the state no longer has it");
}

#[test]
fn a_label_that_is_marked_so_starts_again_in_every_format() {
    for format in ALL {
        assert_eq!(restarting::transcript(format.carry(&mid_sleep()).unwrap(), 1), "R.", "{format:?}");
    }
}

#[test]
fn finished_code_stays_finished_after_a_patch() {
    for format in ALL {
        assert_eq!(wait_added::transcript(format.carry(&first_after(9)).unwrap(), 2), "..", "{format:?}");
    }
}

#[test]
fn a_huge_sleep_survives() {
    let mut guard = huge::Guard::default();
    guard.update(1.0);
    guard.update(6e29);
    assert_loads_as(&ALL, &guard.state, &guard.state);
    for format in ALL {
        assert_eq!(huge::transcript(format.carry(&guard.state).unwrap(), 1), ".");
        let mut loaded = huge::Guard { state: format.carry(&guard.state).unwrap(), said: String::new() };
        loaded.update(6e29);
        assert_eq!(loaded.said, "!");
    }
}

#[test]
fn an_infinite_sleep_survives() {
    let mut guard = endless::Guard::default();
    for dt in [1.0, 1.0, f32::MAX] {
        guard.update(dt);
        assert_loads_as(&ALL, &guard.state, &guard.state);
        ALL.iter().for_each(|format| assert_eq!(endless::transcript(format.carry(&guard.state).unwrap(), 2), ".."));
    }
}

fn tampered(key: &str, value: serde_json::Value) -> Result<String, String> {
    let mut saved = released();
    saved["code"][key] = value;
    serde_json::from_value(saved).map(|state| first::transcript(state, 1)).map_err(|error| error.to_string())
}

#[test]
fn in_the_first_form_a_position_that_does_not_exist_restarts() {
    for wait in [0, 3, 32_768, 65_535] {
        assert_eq!(tampered("wait", json!(wait)).unwrap(), "r.");
    }
    assert_eq!(tampered("waits", json!("sss")).unwrap(), "r.");
    assert_eq!(tampered("label", json!("begin")).unwrap(), "br.");
    assert_eq!(tampered("label", json!("")).unwrap(), "br.");
    assert_eq!(tampered("time", json!(1e38)).unwrap(), "t.");
}

#[test]
fn a_position_or_time_out_of_range_is_an_error() {
    for (key, value, reason) in [
        ("wait", json!(-1), "expected u16"),
        ("wait", json!(65_536), "expected u16"),
        ("time", json!(-0.5), "a finite time that is not negative"),
        ("time", json!(1e300), "a finite time that is not negative"),
        ("time", json!(null), "expected f32"),
        ("label", json!(1), "expected a name"),
        ("line", json!(1), "unknown field `line`"),
    ] {
        let error = tampered(key, value).unwrap_err();
        assert!(error.contains(reason), "{error}");
    }
    for time in ["nan", "inf"] {
        let text = format!("name = 'Patrol'\ncode = {{ label = 'round', wait = 2, time = {time}, waits = 'ss' }}");
        assert!(toml::from_str::<State<first::Guard>>(&text).unwrap_err().to_string().contains("a finite time"));
    }
}

#[test]
fn a_state_cannot_be_made_to_run_the_code_of_another() {
    let mut saved = serde_json::to_value(mid_sleep()).unwrap();
    saved["name"] = json!("Idle");
    let error = serde_json::from_value::<State<first::Guard>>(saved).unwrap_err().to_string();
    assert_eq!(error, "the `script` is that of `Patrol`, and the `name` is `Idle`");

    let mut saved = released();
    saved["name"] = json!("Idle");
    assert_eq!(first::transcript(serde_json::from_value(saved).unwrap(), 3), "...");
}

#[test]
fn any_changed_byte_gives_an_error_or_a_state_that_works() {
    let bytes = postcard::to_allocvec(&mid_sleep()).unwrap();
    for (place, byte) in (0..bytes.len()).flat_map(|place| (0..=u8::MAX).map(move |byte| (place, byte))) {
        let mut changed = bytes.clone();
        changed[place] = byte;
        if let Ok(state) = postcard::from_bytes(&changed) {
            let said = first::transcript(state, 6).replace('.', "");
            assert!("brst".ends_with(&said), "{changed:?} says {said}");
        }
    }
}
