//! The objects of a `World`, which have handles for ids.

use std::thread;
use std::time::Duration;

use serde_json::json;
use statekit::world::{Scope, World};
use statekit::{State, Stateful};
use statekit_inspect::Inspector;

use crate::game::{each, take_turn};
use crate::http::Client;

#[derive(Stateful, Default)]
struct Torch {
    #[state]
    state: State<Self>,
}

#[statekit::states(context = Scope<'_, ()>)]
mod torch {
    use super::*;

    #[state(initial, after(1.0, Flaring))]
    impl Burning for Torch {}

    #[state]
    impl Flaring for Torch {
        fn enter(&mut self, cx: &mut Scope<'_, ()>) {
            self.goto(Out, cx);
        }
    }

    #[state]
    impl Out for Torch {}
}

#[test]
fn an_object_of_a_world_has_its_whole_history_under_its_handle() {
    let (_turn, mut inspector) = (take_turn(), Inspector::serve(0).unwrap());
    let client = Client::of(inspector.url());
    let mut world = World::new(());
    let torches = [(); 2].map(|()| world.spawn(Torch::default()));
    let asking = thread::spawn(move || {
        let selection = json!({ "class": "Torch", "id": torches[1].to_string(), "limit": 100 });
        let histories = (0..2000).filter_map(|_| {
            thread::sleep(Duration::from_millis(5));
            client.call("history", &selection).ok()
        });
        histories.map(|history| each(&history["transitions"], "to")).find(|all| all.to_string().contains("Out"))
    });
    while !asking.is_finished() {
        if inspector.running() {
            world.update(0.1);
        }
        inspector.watch_world(&mut world);
        thread::sleep(Duration::from_millis(5));
    }
    let history = asking.join().unwrap().unwrap();
    assert!(history.as_array().unwrap().ends_with(&[json!("Flaring"), json!("Out")]), "{history}");
}
