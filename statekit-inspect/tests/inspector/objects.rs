//! Classes, the list of objects, and one object.

use serde_json::{Value, json};
use statekit::{Machine, State};
use statekit_inspect::Inspector;

use crate::game::{Game, Guard, Lamp, each, guard, take_turn};
use crate::http::Client;

#[test]
fn a_class_has_its_states_edges_and_versions() {
    let mut game = Game::with_guards(["class"]);
    let class = game.call("class", json!({ "class": "Guard" })).unwrap();
    assert_eq!(
        each(&class["states"], "name"),
        json!(["Idle", "Alert", "Startled", "Chase", "Carrying", "Cursed", "Spear", "Lowered"])
    );
    assert_eq!(class["states"][0]["summary"], "Stands </script><b>still</b>.");
    assert_eq!(each(&class["edges"], "label"), json!(["when hears", "enter()", "after 1e2"]));
    assert_eq!(
        game.call("versions", json!({ "class": "Guard", "state": "Chase" })).unwrap(),
        json!([{ "name": "begin", "kind": "label", "ignored": false, "blocks": ["Guard.Chase"] }])
    );
}

#[test]
fn the_list_filters_and_follows_the_game() {
    let mut game = Game::with_guards((0..30).rev().map(|number| format!("list{number}")));
    game.guards[3].is_alarmed = true;
    game.until("status", json!({}), |status| {
        status["classes"][0]["counts"] == json!({ "Idle": 29, "Chase": 1, "Lowered": 1 })
    });
    let ids = |game: &mut Game, mut query: Value| {
        (query["class"], query["offset"], query["limit"]) = ("Guard".into(), 0.into(), 3.into());
        let list = game.call("objects", query).unwrap();
        (list["total"].clone(), each(&list["rows"], "id"))
    };
    assert_eq!(ids(&mut game, json!({ "id": "list1" })), (json!(11), json!(["list1", "list19", "list18"])));
    assert_eq!(ids(&mut game, json!({ "state": "Alert" })), (json!(1), json!(["list26"])));
    assert_eq!(ids(&mut game, json!({ "minSeconds": 1e6 })).0, 0);
    assert_eq!(ids(&mut game, json!({ "id": "list2", "order": "longest", "state": "Idle" })).0, 10);

    game.guards.swap_remove(0);
    game.guards[1].id = "list0".into();
    let status = game.until("status", json!({}), |status| status["classes"][0]["objects"] == 28);
    assert!(status["classes"][0]["notes"].to_string().contains("Several objects are called `list0`"));
    assert_eq!(ids(&mut game, json!({})).1, json!(["list0", "list27", "list26"]));
    assert!(
        game.call("object", json!({ "class": "Guard", "id": "list29" })).unwrap_err().contains("no `Guard` called")
    );
}

#[test]
fn an_object_shows_where_it_is_and_why() {
    let mut game = Game::with_guards(["why"]);
    let which = json!({ "class": "Guard", "id": "why" });
    let object = game.call("object", which.clone()).unwrap();
    assert_eq!(object["candidates"][0]["outcome"]["kind"], "fails");
    assert!(object["fields"].as_str().unwrap().contains("is_alarmed: false"));

    game.guards[0].goto(guard::Chase);
    let object = game.call("object", which.clone()).unwrap();
    assert_eq!(object["candidates"][0]["outcome"]["length"], 100.0);
    assert_eq!(each(&object["members"][0]["code"], "file"), json!([file!().replace("objects", "game")]));

    game.guards[0].push_state(guard::Carrying("é".repeat(50_000)));
    let members = &game.call("object", which).unwrap()["members"];
    assert_eq!(
        (each(members, "state"), each(members, "paused")),
        (json!(["Carrying", "Chase", "Lowered"]), json!([false, true, true]))
    );
    let text = members[0]["data"][0]["text"].as_str().unwrap();
    assert!(text.starts_with("Carrying(") && text.ends_with('…') && text.len() < 21_000);
}

#[test]
fn a_forced_goto_never_takes_the_game_down() {
    let mut game = Game::with_guards(["forced"]);
    let mut goto = |state| game.call("goto", json!({ "class": "Guard", "id": "forced", "state": state }));
    assert!(goto("Carrying").unwrap_err().contains("no `Default`"));
    assert!(goto("Alert").unwrap_err().contains("abstract"));
    assert!(goto("Asleep").unwrap_err().contains("no state `Asleep`"));
    assert!(goto("Cursed").unwrap_err().contains("a hook with a bug"));
    goto("Startled").unwrap();
    assert_eq!(game.guards[0].state.name(), "Chase");
}

#[test]
fn a_goto_that_the_game_was_too_late_for_is_not_done() {
    let mut game = Game::with_guards(["late"]);
    let error = game.client.call("goto", &json!({ "class": "Guard", "id": "late", "state": "Chase" })).unwrap_err();
    assert!(error.contains("`running` and `watch` in every frame"));
    assert_eq!(game.client.call("status", &json!({})).unwrap()["stalled"], true);
    (0..3).for_each(|_| game.frame());
    assert_eq!(game.guards[0].state.name(), "Idle");
}

#[test]
fn boxed_objects_of_several_classes_go_by_the_games_keys() {
    let (_turn, mut inspector) = (take_turn(), Inspector::serve(0).unwrap());
    let client = Client::of(inspector.url());
    let guard = Guard { id: "boxed".into(), state: State::default(), is_alarmed: true };
    let mut things: Vec<Box<dyn Machine>> = vec![Box::new(Lamp::default()), Box::new(guard)];
    let mut until = |moves: bool, call, body: Value, test: &dyn Fn(&Value) -> bool| {
        let passes = (0..5000).any(|_| {
            if inspector.running() && moves {
                things[1].update(0.0, &mut ());
            }
            inspector.watch_by(["porch", "gate"].into_iter().zip(&mut things), &mut ());
            test(&client.call(call, &body).unwrap())
        });
        assert!(passes, "{:?}", client.call(call, &body));
    };
    until(false, "status", json!({}), &|status| each(&status["classes"], "name") == json!(["Lamp", "Guard"]));
    until(true, "history", json!({ "class": "Guard", "id": "gate", "limit": 9 }), &|history| {
        each(&history["transitions"], "cause") == json!(["condition", "goto"])
    });
}
