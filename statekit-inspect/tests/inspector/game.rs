//! A game whose frames the tests run themselves.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use serde_json::{Value, json};
use statekit::{State, Stateful};
use statekit_inspect::Inspector;

use crate::http::Client;

#[derive(Stateful, Debug)]
pub struct Guard {
    #[id]
    pub id: String,
    #[state]
    pub state: State<Self>,
    pub is_alarmed: bool,
}

#[statekit::states(stack = 1)]
pub mod guard {
    use super::*;

    #[derive(Debug)]
    pub struct Carrying(#[allow(dead_code)] pub String);

    /// Stands </script><b>still</b>.
    #[state(initial)]
    impl Idle for Guard {
        #[transition(to = Startled)]
        fn hears(&self) -> bool {
            self.is_alarmed
        }
    }

    #[state(abstract)]
    impl Alert for Guard {}

    #[state(extends = Alert)]
    impl Startled for Guard {
        fn enter(&mut self) {
            self.goto(Chase);
        }
    }

    #[state(extends = Alert, after(1e2, Idle))]
    impl Chase for Guard {
        #[label]
        async fn begin(&mut self, _: f32) {
            sleep(50.0).await;
        }
    }

    #[state]
    impl Carrying for Guard {}

    #[state]
    impl Cursed for Guard {
        fn enter(&mut self) {
            panic!("a hook with a bug");
        }
    }

    #[state(region, within = Alert, default = Lowered)]
    impl Spear for Guard {}

    #[state(extends = Spear)]
    impl Lowered for Guard {}
}

#[derive(Stateful, Default)]
pub struct Lamp {
    #[state]
    pub state: State<Self>,
}

#[statekit::states]
pub mod lamp {
    #[state(initial)]
    impl Off for super::Lamp {}

    #[state]
    impl On for super::Lamp {}
}

/// Every inspector hears the events of the whole process, so tests that make transitions take turns.
pub fn take_turn() -> MutexGuard<'static, ()> {
    static TURN: Mutex<()> = Mutex::new(());
    TURN.lock().unwrap_or_else(PoisonError::into_inner)
}

pub struct Game {
    pub inspector: Inspector,
    pub client: Client,
    pub guards: Vec<Guard>,
    pub lamps: Vec<Lamp>,
    /// With none, the lamps are known by their places.
    pub lamp_keys: Option<[&'static str; 2]>,
    pub ticks: u64,
    _turn: MutexGuard<'static, ()>,
}

impl Game {
    pub fn with_guards(ids: impl IntoIterator<Item: ToString>) -> Self {
        let (_turn, inspector) = (take_turn(), Inspector::serve(0).unwrap());
        let guards = ids.into_iter().map(|id| Guard { id: id.to_string(), state: State::default(), is_alarmed: false });
        let (client, lamps) = (Client::of(inspector.url()), vec![Lamp::default(), Lamp::default()]);
        let mut game = Self { inspector, client, guards: guards.collect(), lamps, lamp_keys: None, ticks: 0, _turn };
        game.until("status", json!({}), |status| status["classes"][1]["objects"] == 2);
        game
    }

    pub fn frame(&mut self) {
        if self.inspector.running() {
            self.guards.iter_mut().for_each(|guard| guard.update(0.001));
            self.ticks += 1;
        }
        self.inspector.watch(&mut self.guards, &mut ());
        match self.lamp_keys {
            Some(keys) => self.inspector.watch_by(keys.into_iter().zip(&mut self.lamps), &mut ()),
            None => self.inspector.watch(&mut self.lamps, &mut ()),
        }
        thread::sleep(Duration::from_millis(5));
    }

    /// Runs frames until the call has been answered.
    pub fn call(&mut self, name: &str, body: Value) -> Result<Value, String> {
        let client = self.client.clone();
        thread::scope(|scope| {
            let call = scope.spawn(|| client.call(name, &body));
            self.frame();
            while !call.is_finished() {
                self.frame();
            }
            call.join().unwrap()
        })
    }

    /// Repeats a call until its answer passes the test, since the history is kept on another thread.
    #[track_caller]
    pub fn until(&mut self, name: &str, body: Value, test: impl Fn(&Value) -> bool) -> Value {
        let mut answer = Value::Null;
        for _ in 0..5000 {
            answer = self.call(name, body.clone()).unwrap();
            if test(&answer) {
                return answer;
            }
        }
        panic!("`{name}` keeps answering {answer:#}");
    }
}

/// One field of each item of a list.
pub fn each(list: &Value, field: &str) -> Value {
    list.as_array().unwrap().iter().map(|item| item[field].clone()).collect()
}
