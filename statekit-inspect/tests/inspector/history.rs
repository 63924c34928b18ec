//! The history, pausing, and the saved trace.

use serde_json::{Value, json};
use statekit::State;

use crate::game::{Game, Guard, each, guard, lamp};

fn transitions(game: &mut Game, class: &str, id: &str, count: usize) -> Value {
    let selection = json!({ "class": class, "id": id, "limit": 100 });
    game.until("history", selection, |history| history["transitions"].as_array().unwrap().len() >= count)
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
    assert!(all[2]["detail"].as_str().unwrap().starts_with(file!()));
}

#[test]
fn an_object_with_no_id_is_sampled_unless_a_span_names_it() {
    let mut game = Game::with_guards(["lamps"]);
    game.lamps[0].goto(lamp::On);
    let history = transitions(&mut game, "Lamp", "0", 1);
    assert_eq!(each(&history["transitions"], "cause"), json!(["sampled"]));
    assert!(history["notes"].to_string().contains("Objects of `Lamp` are sampled"));

    tracing::debug_span!("lamp", object = 1).in_scope(|| {
        game.lamps[1].goto(lamp::On);
        game.lamps[1].goto(lamp::Off);
    });
    assert_eq!(each(&transitions(&mut game, "Lamp", "1", 2)["transitions"], "to"), json!(["On", "Off"]));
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
    for _ in 0..3 {
        (0..20_000).for_each(|_| game.guards[1].goto(guard::Idle));
        game.frame();
    }
    let all = json!({ "limit": 1_000_000 });
    let history = game.until("history", all, |history| history["notes"].to_string().contains("The last 50000"));
    assert_eq!(history["transitions"].as_array().unwrap().len(), 5000);
    assert_eq!(each(&transitions(&mut game, "Guard", "quiet", 1)["transitions"], "to"), json!(["Chase"]));
}

#[test]
fn markup_in_a_saved_trace_stays_text() {
    let id = "</script><!--<img src=x onerror=alert(1)>";
    let mut game = Game::with_guards([id]);
    game.guards[0].goto(guard::Chase);
    transitions(&mut game, "Guard", id, 1);
    let trace = game.call("trace", json!({ "class": "Guard", "id": id, "limit": 10 })).unwrap();
    let html = trace["html"].as_str().unwrap();
    assert!(!html.contains("<img src=x") && !html.contains("<b>still") && !html.contains(&game.client.token));
    assert_eq!(html.matches("</script").count(), 3);

    let data = html.split_once(r#"id="trace">"#).unwrap().1.split_once("</script>").unwrap().0;
    let data: Value = serde_json::from_str(data).unwrap();
    assert_eq!(data["transitions"][0]["id"], id);
    assert_eq!(data["classes"][0]["states"][0]["summary"], "Stands </script><b>still</b>.");
}
