//! Unsaved edits, and the next run of the game.

use std::fs;

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use super::fixture::*;
use crate::table::Tables;

fn edited() -> Game {
    let game = Game::looks();
    game.set("Closed.weight", 7).unwrap();
    game
}

#[test]
fn edits_outlast_the_game_until_they_are_saved_or_discarded() {
    for (call, text) in [("table/save", format!("{LOOKS}weight = 7\n")), ("table/discard", LOOKS.into())] {
        let mut game = edited();
        assert!(game.restart() && game.table[Closed].weight == 7);
        assert_eq!((&game.view()["unsaved"], game.on_disk()), (&json!(1), LOOKS.into()));
        game.call(call).unwrap();
        assert_eq!((fs::read_dir(&game.folder).unwrap().count(), game.on_disk()), (1, text));
        game.restart();
        assert_eq!(game.view()["unsaved"], 0);
    }
}

#[test]
fn edits_stay_with_their_own_file() {
    let mut game = edited();
    let own = game.path.clone();
    game.path.set_file_name("other.toml");
    fs::write(&game.path, LOOKS).unwrap();
    assert!(game.restart() && game.table[Closed].weight == 16);
    assert_eq!(game.saved(), LOOKS);
    game.path = own;
    assert!(game.restart() && game.table[Closed].weight == 7);
}

#[test]
fn a_file_that_is_broken_changed_or_gone_at_a_restart_loses_none() {
    let theirs = LOOKS.replace("red", "tan");
    for (text, problem) in [(Some("["), "broken"), (Some(&*theirs), "conflict"), (None, "missing")] {
        let mut game = edited();
        text.map_or_else(|| fs::remove_file(&game.path), |text| fs::write(&game.path, text)).unwrap();
        game.restart();
        assert_problem(&game.view(), problem, "door.toml");
        game.restart();
        game.overwrite(&theirs);
        game.call("table/merge").unwrap();
        assert_eq!(game.saved(), format!("{theirs}weight = 7\n"));
    }
}

#[test]
fn two_games_on_one_file_share_its_edits() {
    let mut game = edited();
    let other = Tables::default();
    other.sync("doors", (&game.path).into(), &mut game.table);
    let edit = json!({ "table": "doors", "cell": address("*.colour"), "value": "grey" });
    assert_eq!(ask(&other, "table/set", edit).unwrap()["unsaved"], 2);
    assert_eq!(game.saved(), LOOKS.replace("brown", "grey") + "weight = 7\n");
    assert_eq!(ask(&other, "table", json!({ "table": "doors" })).unwrap()["unsaved"], 0);
}

#[derive(Deserialize, JsonSchema)]
struct Plainer {
    colour: String,
    weight: u8,
}

#[test]
fn edits_that_a_new_build_does_not_take_can_be_picked_from() {
    let old = edited();
    old.set("Opened.note", "draughty").unwrap();
    let Game { folder, path, .. } = old;
    let mut game = Game::<Plainer> { folder, path, tables: Tables::default(), table: toml::from_str(LOOKS).unwrap() };
    assert!(game.restart() && game.table[Closed].weight == 16);
    assert_problem(&game.view(), "misfit", "unknown field `note`");
    assert_refused(game.call("table/save"), "do not load");

    let choices = json!([{ "table": "doors", "cell": address("Opened.note"), "take": "theirs" }]);
    ask(&game.tables, "table/merge", json!({ "table": "doors", "choices": choices })).unwrap();
    assert!(game.frame() && (game.table[Closed].weight, &*game.table[Closed].colour) == (7, "red"));
}

#[test]
fn kept_edits_that_cannot_be_read_are_reported_and_left() {
    let mut game = Game::looks();
    let kept = game.path.with_file_name(".door.toml.unsaved");
    fs::write(&kept, "{").unwrap();
    game.restart();
    assert!(game.view()["keepingFailure"].as_str().unwrap().contains("cannot read the unsaved edits"));
    assert!(kept.exists());
}
