//! Edits, undo, and what the game's thread sees of them.

use std::sync::{Barrier, Once};
use std::thread;

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer};
use serde_json::json;

use super::fixture::*;
use crate::deadline::Deadline;
use crate::table::history::MAX_UNDOS;

#[test]
fn the_grid_tells_where_each_value_comes_from() {
    let game = Game::<Look>::toml(&format!("{LOOKS}['@cellar'.'*']\nweight = 3\n"));
    let rows = &game.view()["sheets"][0]["rows"];
    assert_eq!(each(rows, "state"), json!(["*", "Closed", "Locked", "Opened"]));
    assert_eq!(each(rows, "depth"), json!([0, 1, 2, 1]));
    let from = |object: Option<&str>, state| json!({ "object": object, "state": state });
    assert_eq!(game.cell("Locked.colour"), json!({ "value": "red", "from": from(None, "Closed"), "edited": false }));
    assert_eq!(game.cell("Locked.note"), json!({ "value": null, "from": null, "edited": false }));
    assert_eq!(game.cell("cellar.Locked.weight")["from"], from(Some("cellar"), "*"));
    assert_eq!(game.cell("cellar.Opened.colour")["from"], from(None, "*"));
}

#[test]
fn the_game_sees_an_edit_once_and_nothing_is_written_until_a_save() {
    let mut game = Game::looks();
    assert!(!game.frame());
    let revision = game.view()["revision"].as_u64().unwrap();
    let view = game.set("Closed.weight", 7).unwrap();
    assert_eq!(view["edits"], json!([{ "cell": address("Closed.weight"), "value": 7 }]));
    assert_eq!(cell_in(&view, "Closed.weight")["edited"], true);
    let summary = json!([{ "name": "doors", "revision": revision + 1, "unsaved": 1, "hasProblem": false }]);
    assert_eq!(json!(game.tables.summaries()), summary);
    assert!(game.frame() && !game.frame());
    assert_eq!((game.table[Locked].weight, game.table[Opened].weight), (7, 16));
    assert_eq!(game.on_disk(), LOOKS);

    assert_eq!(game.saved(), format!("{LOOKS}weight = 7\n"));
    game.tables.poll_disk();
    assert!(!game.frame());
    assert_eq!(game.view()["unsaved"], 0);
}

#[test]
fn a_wrong_edit_gets_the_loaders_message_and_changes_nothing() {
    let mut game = Game::looks();
    let before = game.view();
    let message = "in the field `weight` of the state `Closed`: invalid type: boolean `true`, expected u8 \
        (in the table of `Door`)";
    assert_eq!(game.set("Closed.weight", true).unwrap_err(), message);
    assert_refused(game.set("Closed.weight", 1.5), "floating point `1.5`");
    assert_refused(game.set("Closed.wieght", 1), "did you mean `weight`?");
    assert_refused(game.set("Ajar.weight", 1), "`Door` has no state `Ajar`");
    assert_refused(game.reset("*.weight"), "missing field `weight`");
    assert_refused(game.set("Closed.note", "x".repeat(1 << 20)), "larger than 1 MiB");
    assert_eq!(game.view(), before);
    assert!(!game.frame());
}

#[test]
fn malformed_calls_are_refused() {
    let game = Game::looks();
    assert!(game.tables.answer("table/burn", b"{}", Deadline(None)).is_none());
    assert_refused(game.tables.answer("table", b"\xff{", Deadline(None)).unwrap(), "malformed");
    assert_refused(ask(&game.tables, "table", json!({ "table": "door.toml" })), "no table `door.toml`");
    let no_value = json!({ "table": "doors", "cell": address("Closed.note") });
    assert_refused(ask(&game.tables, "table/set", no_value), "missing field `value`");
    let deep = (0..120).fold(json!(1), |inner, _| json!([inner]));
    assert!(game.set("Closed.note", deep).is_err());
}

#[test]
fn undo_gives_the_same_bytes_even_past_a_save() {
    let mut game = Game::looks();
    game.set("*.weight", 1).unwrap();
    game.reset("Closed.colour").unwrap();
    let edited = game.saved();
    game.call("table/undo").unwrap();
    let view = game.call("table/undo").unwrap();
    assert_eq!([&view["canUndo"], &view["canRedo"], &view["unsaved"]], [&json!(false), &json!(true), &json!(2)]);
    assert!(game.frame() && game.table[Closed].colour == "red");
    assert_eq!(game.saved(), LOOKS);
    game.call("table/redo").unwrap();
    game.call("table/redo").unwrap();
    assert_eq!(game.saved(), edited);
    game.call("table/undo").unwrap();
    assert_eq!(game.set("Opened.weight", 2).unwrap()["canRedo"], false);
}

#[test]
fn a_cell_that_is_set_back_is_spelt_as_it_was() {
    let game = Game::looks();
    game.set("*.weight", 1).unwrap();
    game.reset("Closed.colour").unwrap();
    game.set("cellar.Opened.note", "damp").unwrap();
    game.set("*.colour", "grey").unwrap();
    game.set("*.weight", 16).unwrap();
    game.set("Closed.colour", "red").unwrap();
    assert_eq!(game.reset("cellar.Opened.note").unwrap()["unsaved"], 1);
    assert_eq!(game.saved(), LOOKS.replace("brown", "grey"));
}

#[test]
fn only_so_many_edits_can_be_undone() {
    let game = Game::looks();
    for weight in 0..MAX_UNDOS + 5 {
        game.set("Closed.weight", weight).unwrap();
    }
    let undone = (1..).find(|_| game.call("table/undo").unwrap()["canUndo"] == false);
    assert_eq!(undone, Some(MAX_UNDOS));
    assert_eq!(game.cell("Closed.weight")["value"], 4);
}

#[test]
fn an_optional_value_is_cleared_in_toml_unless_one_is_inherited() {
    let mut game = Game::<Look>::toml(&format!("{LOOKS}note = 'shut'\n\n[Locked]\nnote = 'barred'\n"));
    assert_refused(game.set("Locked.note", ()), "inherits that of `Closed`");
    game.set("Closed.note", ()).unwrap();
    game.set("Locked.note", ()).unwrap();
    game.set("Opened.note", ()).unwrap();
    assert!(game.frame() && game.table[Locked].note.is_none());
    assert_eq!(game.saved(), LOOKS);
}

#[test]
fn an_edit_that_is_late_or_for_another_file_is_not_made() {
    let game = Game::looks();
    let mut edit = json!({ "table": "doors", "cell": address("*.weight"), "value": 1 });
    let late = game.tables.answer("table/set", edit.to_string().as_bytes(), Deadline(Some(Deadline::now() - 1)));
    assert_refused(late.unwrap(), "too late");
    edit["file"] = "other.toml".into();
    assert_refused(ask(&game.tables, "table/set", edit), "was meant for `other.toml`");
    assert_eq!(game.view()["unsaved"], 0);
}

#[test]
fn an_entry_that_is_a_list_keeps_its_other_values() {
    let game = Game::<Look>::json(r#"{"*": ["brown", 1, "oak"], "Opened": ["red", 2, null]}"#);
    assert_eq!(game.cell("Locked.weight")["value"], 1);
    game.set("Opened.weight", 5).unwrap();
    assert_eq!(game.saved(), r#"{"*": ["brown", 1, "oak"], "Opened": ["red", 5, null]}"#);

    let game = Game::<Look>::toml("'*' = ['brown', 1, 'oak'] # all\n");
    game.set("*.colour", "tan").unwrap();
    assert_eq!(game.saved(), "'*' = [\"tan\", 1, 'oak'] # all\n");
    game.reset("*.note").unwrap();
    assert_eq!(game.saved(), "'*' = { colour = \"tan\", weight = 1 } # all\n");
}

#[test]
fn a_name_that_comes_with_another_file_is_another_table() {
    let (mut game, mut other) = (Game::looks(), Game::looks());
    game.tables.sync("doors", (&other.path).into(), &mut other.table);
    assert_eq!(each(&json!(game.tables.summaries()), "name"), json!(["doors", "doors (2)"]));
    ask(&game.tables, "table/set", json!({ "table": "doors (2)", "cell": address("*.weight"), "value": 1 })).unwrap();
    assert!(!game.frame() && game.tables.sync("doors", (&other.path).into(), &mut other.table));
    assert_eq!(other.table[Closed].weight, 1);
}

#[test]
fn one_table_under_two_names_has_its_edits_once() {
    let mut game = Game::looks();
    game.tables.sync("again", (&game.path).into(), &mut game.table);
    assert_eq!(game.set("*.weight", 1).unwrap()["unsaved"], 1);
    assert!(game.tables.sync("again", (&game.path).into(), &mut game.table) && game.table[Opened].weight == 1);
    assert_eq!(game.set("*.weight", 16).unwrap()["unsaved"], 0);
}

static PARSE: Barrier = Barrier::new(2);
static MEETING: Once = Once::new();

/// Panics for 13. For the first 99 it meets the test at `PARSE` twice.
#[derive(JsonSchema)]
struct Touchy(u8);

impl<'de> Deserialize<'de> for Touchy {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let number = u8::deserialize(deserializer)?;
        assert!(number != 13, "unlucky");
        if number == 99 {
            MEETING.call_once(|| _ = [PARSE.wait(), PARSE.wait()]);
        }
        Ok(Self(number))
    }
}

#[test]
fn a_panic_in_the_games_deserialize_is_a_message() {
    let mut game = Game::<Touchy>::toml("'*' = 1\n");
    assert_refused(game.set("Opened.", 13), "panicked: unlucky");
    assert!(!game.overwrite("'*' = 13\n"));
    assert_problem(&game.view(), "broken", "panicked: unlucky");
    assert!(game.overwrite("'*' = 2\n"));
    assert_eq!(game.table[Opened].0, 2);
}

#[test]
fn the_game_does_not_wait_for_a_parse() {
    let Game { tables, path, mut table, folder: _folder } = Game::<Touchy>::toml("'*' = 1\n");
    thread::scope(|scope| {
        scope.spawn(|| ask(&tables, "table/set", json!({ "table": "doors", "cell": address("Opened."), "value": 99 })));
        PARSE.wait();
        let changed = ["doors", "new"].map(|name| tables.sync(name, (&path).into(), &mut table));
        let listed = tables.summaries().len();
        PARSE.wait();
        assert_eq!((changed, listed), ([false; 2], 2));
    });
    assert!(tables.sync("doors", (&path).into(), &mut table) && table[Opened].0 == 99);
}
