//! The history, pausing, and the saved trace.

use serde_json::{Value, json};
use statekit::State;

use crate::game::{Game, Guard, each, guard, lamp};

fn transitions(game: &mut Game, class: &str, id: &str, count: usize) -> Value {
    let selection = json!({ "class": class, "id": id, "limit": 100 });
    game.until("history", selection, |history| history["transitions"].as_array().unwrap().len() >= count)
}

/// Has one guard push all earlier transitions out of the recent ones.
fn flood(game: &mut Game, guard: usize) {
    for _ in 0..3 {
        (0..20_000).for_each(|_| game.guards[guard].goto(guard::Idle));
        game.frame();
    }
    game.until("history", json!({ "limit": 1 }), |history| history["record"]["wholeSince"].is_object());
}

#[test]
fn every_transition_of_a_tick_is_there_with_its_cause() {
    let mut game = Game::with_guards(["causes"]);
    game.guards[0].is_alarmed = true;
    game.frame();
    game.guards[0].is_alarmed = false;
    game.guards[0].push_state(guard::Idle);
    game.call("goto", json!({ "class": "Guard", "id": "causes", "state": "Chase" })).unwrap();
    game.guards.push(Guard { id: "counted".into(), state: State::default(), is_alarmed: false });
    game.until("status", json!({}), |status| status["classes"][0]["objects"] == 2);
    // A restore emits no event, so it shows only against the census that has just been taken.
    game.guards[0].state = State::default();

    let all = &transitions(&mut game, "Guard", "causes", 5)["transitions"];
    assert_eq!(each(all, "to"), json!(["Startled", "Chase", "Idle", "Chase", "Idle"]));
    assert_eq!(each(all, "cause"), json!(["condition", "goto", "goto", "inspector", "sampled"]));
    assert_eq!(
        (&all[0]["detail"], &all[0]["tick"], &all[2]["way"]),
        (&json!("hears"), &all[1]["tick"], &json!("push"))
    );
    assert!(all[2]["why"].as_str().unwrap().contains(file!()));
}

#[test]
fn an_object_with_no_id_has_its_whole_history() {
    let mut game = Game::with_guards(["lamps"]);
    game.lamps[1].goto(lamp::On);
    game.lamps[1].goto(lamp::Off);
    let all = &transitions(&mut game, "Lamp", "1", 2)["transitions"];
    assert_eq!((each(all, "to"), each(all, "cause")), (json!(["On", "Off"]), json!(["goto", "goto"])));
    assert_eq!(transitions(&mut game, "Lamp", "0", 0)["total"], 0);
}

#[test]
fn where_objects_with_no_id_change_places_no_transition_goes_to_the_wrong_one() {
    let mut game = Game::with_guards(["swapped"]);
    game.lamp_keys = Some(["porch", "hall"]);
    game.until("objects", json!({ "class": "Lamp", "id": "hall", "offset": 0, "limit": 1 }), |list| list["total"] == 1);
    game.lamps.swap(0, 1);
    game.lamp_keys = Some(["hall", "porch"]);
    game.lamps[0].goto(lamp::On);
    assert_eq!(each(&transitions(&mut game, "Lamp", "hall", 1)["transitions"], "cause"), json!(["sampled"]));
    let other = transitions(&mut game, "Lamp", "porch", 0);
    assert!(other["total"] == 0 && other["notes"].to_string().contains("sampled or missing"));
}

#[test]
fn the_page_pauses_and_steps_the_game() {
    let mut game = Game::with_guards(["steps"]);
    game.call("pause", json!({})).unwrap();
    let (ticks, status) = (game.ticks, game.call("status", json!({})).unwrap());
    game.call("step", json!({})).unwrap();
    game.call("step", json!({})).unwrap();
    (0..3).for_each(|_| game.frame());
    assert_eq!((game.ticks, &status["tick"]), (ticks + 2, &json!(ticks)));
    game.call("resume", json!({})).unwrap();
    game.frame();
    assert!(game.ticks > ticks + 2);
}

#[test]
fn a_stop_pauses_the_game_when_a_family_is_entered() {
    let mut game = Game::with_guards(["passes", "stops"]);
    game.call("stops", json!({ "stops": [{ "class": "Guard", "id": "stops", "state": "Alert" }] })).unwrap();
    game.guards[0].is_alarmed = true;
    transitions(&mut game, "Guard", "passes", 2);
    assert_eq!(game.call("status", json!({})).unwrap()["paused"], false);

    game.guards[1].is_alarmed = true;
    let by = &game.until("status", json!({}), |status| status["paused"] == true)["pausedBy"];
    assert_eq!((&by["id"], &by["to"]), (&json!("stops"), &json!("Startled")));
}

#[test]
fn an_object_keeps_its_last_transitions_when_others_flood_the_history() {
    let mut game = Game::with_guards(["quiet", "busy"]);
    game.guards[0].goto(guard::Chase);
    transitions(&mut game, "Guard", "quiet", 1);
    flood(&mut game, 1);
    let history = game.call("history", json!({ "limit": 1_000_000 })).unwrap();
    assert_eq!(history["transitions"].as_array().unwrap().len(), 5000);
    assert_eq!(each(&transitions(&mut game, "Guard", "quiet", 1)["transitions"], "to"), json!(["Chase"]));
}

#[test]
fn a_search_goes_through_all_that_is_kept_and_says_where_the_record_is_whole() {
    let mut game = Game::with_guards(["forced", "flooding"]);
    game.call("goto", json!({ "class": "Guard", "id": "forced", "state": "Chase" })).unwrap();
    flood(&mut game, 1);
    let found = game.call("history", json!({ "class": "Guard", "find": "Inspector CHASE", "limit": 10 })).unwrap();
    assert_eq!((each(&found["transitions"], "id"), &found["total"]), (json!(["forced"]), &json!(1)));
    assert!(found["record"]["wholeSince"]["tick"].as_u64() >= found["transitions"][0]["tick"].as_u64());
}

#[test]
fn the_history_is_whole_beside_a_logger_that_is_set_up_later() {
    let mut game = Game::with_guards(["logged"]);
    tracing::subscriber::set_global_default(tracing::subscriber::NoSubscriber::new()).unwrap();
    game.guards[0].is_alarmed = true;
    assert_eq!(
        each(&transitions(&mut game, "Guard", "logged", 2)["transitions"], "cause"),
        json!(["condition", "goto"])
    );
}

#[test]
fn a_region_that_opens_with_its_host_is_named_timed_and_stopped_on() {
    let mut game = Game::with_guards(["armed"]);
    game.call("stops", json!({ "stops": [{ "class": "Guard", "state": "Lowered" }] })).unwrap();
    game.guards[0].goto(guard::Startled);
    let by = &game.until("status", json!({}), |status| status["paused"] == true)["pausedBy"];
    assert_eq!((&by["to"], &by["states"]), (&json!("Startled"), &json!(["Startled", "Lowered"])));
    let all = &transitions(&mut game, "Guard", "armed", 2)["transitions"];
    assert_eq!(each(all, "opened"), json!([["Lowered"], []]));

    game.call("resume", json!({})).unwrap();
    (0..3).for_each(|_| game.frame());
    game.guards[0].goto(guard::Startled);
    let later = &transitions(&mut game, "Guard", "armed", 4)["transitions"][3]["time"];
    game.call("pause", json!({})).unwrap();
    game.frame();
    let mut seconds = |state: &str| {
        let list = game.call("objects", json!({ "class": "Guard", "state": state, "offset": 0, "limit": 1 })).unwrap();
        list["rows"][0]["seconds"].as_f64().unwrap()
    };
    let earlier = later.as_f64().unwrap() - by["time"].as_f64().unwrap();
    assert!(earlier > 0.0 && (seconds("Lowered") - seconds("Chase") - earlier).abs() < 1e-6);
    assert_eq!(seconds("Alert"), seconds("Lowered"));
}
