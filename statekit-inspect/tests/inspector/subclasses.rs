//! A class and its subclass, in a `World`.

use std::thread;
use std::time::Duration;

use serde_json::{Value, json};
use statekit::world::{Scope, World};
use statekit::{State, Stateful};
use statekit_inspect::Inspector;

use crate::game::{each, take_turn};
use crate::http::Client;

#[derive(Stateful, Default)]
pub struct Pawn<K: pawn::PawnKind = ()> {
    #[state]
    state: State<Self>,
    _kind: K,
}

#[statekit::states(open, context = Scope<'_, ()>)]
pub mod pawn {
    use super::*;

    impl<K: 'static> Pawn<K> {
        #[transition(to = Down)]
        fn is_dead(&self) -> bool {
            false
        }

        pub fn hit(&mut self, cx: &mut Scope<'_, ()>) {
            self.goto(Down, cx);
        }
    }

    #[state(initial, after(9.0, Down))]
    impl<K> Standing for Pawn<K> {}

    #[state(ignores(hit))]
    impl<K> Down for Pawn<K> {}

    #[state(extends = Standing, uninterruptible)]
    impl<K> Braced for Pawn<K> {}
}

#[derive(Default)]
pub struct Ogre;

#[statekit::states(extends = pawn)]
pub mod ogre {
    use super::*;

    #[state(after(1.0, Braced))]
    impl Standing for Pawn<Ogre> {
        fn hit(&mut self, cx: &mut Scope<'_, ()>) {
            self.goto(Braced, cx);
        }
    }
}

/// Runs frames until a call has an answer that passes the test.
fn until(
    inspector: &mut Inspector,
    world: &mut World<()>,
    call: &str,
    body: &Value,
    test: fn(&Value) -> bool,
) -> Value {
    let client = Client::of(inspector.url());
    thread::scope(|scope| {
        let asker = scope.spawn(|| (0..5000).filter_map(|_| client.call(call, body).ok()).find(test));
        while !asker.is_finished() {
            inspector.running();
            inspector.watch_world(world);
            thread::sleep(Duration::from_millis(1));
        }
        asker.join().unwrap().unwrap()
    })
}

#[test]
fn one_call_shows_a_world_and_a_class_takes_in_its_subclasses() {
    let (_turn, mut inspector) = (take_turn(), Inspector::serve(0).unwrap());
    let mut world = World::new(());
    world.spawn(<Pawn>::default());
    let ogre = world.spawn(Pawn::<Ogre>::default());
    let by_id = json!({ "class": "Pawn", "id": ogre.to_string(), "offset": 0, "limit": 9 });
    let found = until(&mut inspector, &mut world, "objects", &by_id, |list| list["total"] == 1);
    assert_eq!(found["rows"][0]["class"], "Ogre");

    world.call(ogre, |it: &mut Pawn<Ogre>, cx| it.hit(cx));
    let forced = json!({ "class": "Ogre", "id": ogre.to_string(), "state": "Down" });
    until(&mut inspector, &mut world, "goto", &forced, Value::is_null);
    let history =
        until(&mut inspector, &mut world, "history", &json!({ "class": "Pawn", "limit": 9 }), |it| it["total"] == 2);
    assert_eq!(each(&history["transitions"], "cause"), json!(["goto", "inspector"]));
}

#[test]
fn a_way_out_that_a_state_does_not_take_says_why() {
    let (_turn, mut inspector) = (take_turn(), Inspector::serve(0).unwrap());
    let mut world = World::new(());
    world.spawn(Pawn::<Ogre>::default());
    let class = until(&mut inspector, &mut world, "class", &json!({ "class": "Ogre" }), Value::is_object);
    let ways = |state: usize| {
        let ways = class["states"][state]["waysOut"].as_array().unwrap().iter();
        let text = |value: &Value| value.as_str().unwrap_or("taken").to_owned();
        ways.map(|it| format!("{} to {}: {}", text(&it["label"]), text(&it["to"]), text(&it["hindrance"])))
            .collect::<Vec<_>>()
    };
    assert_eq!(
        ways(0),
        [
            "after 1.0 to Braced: taken",
            "hit() to Braced: taken",
            "after 9.0 to Down: `Ogre.Standing` replaces it",
            "when is_dead to Down: taken",
            "hit() to Down: `Ogre.Standing` overrides it, so it runs only if that calls it",
        ]
    );
    assert_eq!(ways(1), ["when is_dead to Down: skipped: already in `Down`", "hit() to Down: `Pawn.Down` ignores it"]);
    assert!(ways(2).contains(&"when is_dead to Down: skipped: this state is uninterruptible".into()));
    assert!(!each(&class["edges"], "label").to_string().contains("after 9.0"));
}
