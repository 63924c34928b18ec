//! The generated classes, and how one plays a script.

use std::panic::{AssertUnwindSafe, catch_unwind};

use serde::Serialize;
use serde::de::DeserializeOwned;
use statekit::live::Candidate;
use statekit::save::{SaveGame, Saved};

use crate::script::{Action, PLAYED, Script, Step, View, log};
use crate::token::{Census, Token};

pub use generated::CLASSES;

#[allow(unused, clippy::all, reason = "random code is not tidy")]
mod generated {
    use serde::{Deserialize, Serialize};
    use statekit::{Id, State, Stateful};
    use statekit_random_tests::chart::Move;

    use super::*;
    use crate::script::{ask, cue, is_extra, log_ids, number, rest};

    pub struct World {
        second: f32,
    }

    include!(concat!(env!("OUT_DIR"), "/charts.rs"));
}

pub type Maker = fn() -> Box<dyn Object>;

pub trait Object {
    fn begin_play(&mut self);
    fn tick(&mut self, dt: f32);
    fn act(&mut self, action: Action);
    fn view(&self) -> View;
    /// An empty state, if there is room.
    fn push_and_pop(&mut self);
    fn explain(&self, report: &mut dyn FnMut(Candidate));
    fn reload(&mut self, medium: Medium);
}

#[derive(Clone, Copy, Debug)]
pub enum Medium {
    Json,
    Postcard,
    SaveGame,
    Clone,
}

impl Default for Token {
    fn default() -> Self {
        Self::from(0)
    }
}

/// Gives the trace, which a panic ends.
pub fn play(make: Maker, script: &Script) -> Vec<String> {
    play_with(make, script, &mut |_| {})
}

/// `interlude` runs after every step.
pub fn play_with(make: Maker, script: &Script, interlude: &mut dyn FnMut(&mut dyn Object)) -> Vec<String> {
    PLAYED.set(Script { cues: script.cues.clone(), ..Script::default() });
    let outcome = catch_unwind(AssertUnwindSafe(|| {
        let mut object = None;
        let mut tokens = 0;
        for &step in &script.steps {
            PLAYED.with_borrow_mut(|played| played.steps.push(step));
            log(&format!("> {step:?}"));
            let census = Census::during(|| {
                let object = object.get_or_insert_with(make);
                match step {
                    Step::Start => object.begin_play(),
                    Step::Update(dt) => object.tick(dt),
                    Step::Act(action) => object.act(action),
                }
                interlude(&mut **object);
                log(&object.view().to_string());
            });
            tokens += i64::from(census.made) - i64::from(census.dropped);
            log(&format!("{tokens} tokens"));
        }
    }));
    if outcome.is_err() {
        log("panic");
    }
    PLAYED.take().trace
}

/// Gives what is logged meanwhile, and keeps it out of the trace. No hook acts.
pub fn aside(run: impl FnOnce()) -> Vec<String> {
    let played = PLAYED.take();
    PLAYED.set(Script { steps: played.steps.clone(), ..Script::default() });
    run();
    PLAYED.replace(played).trace
}

fn through_json<T: Serialize + DeserializeOwned>(value: &T) -> T {
    serde_json::from_str(&serde_json::to_string(value).unwrap()).unwrap()
}

fn through_postcard<T: Serialize + DeserializeOwned>(value: &T) -> T {
    postcard::from_bytes(&postcard::to_allocvec(value).unwrap()).unwrap()
}

fn through_save_game(from: &dyn Saved, into: &mut dyn Saved) {
    let mut save = SaveGame::new();
    save.capture("level", [from]).unwrap();
    assert_eq!(through_json(&save).restore("level", [into]).unwrap().restored.len(), 1);
}
