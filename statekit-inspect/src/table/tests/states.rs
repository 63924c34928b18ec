//! Adding, renaming and removing authored states.

use std::fs;
use std::path::PathBuf;

use serde_json::{Value as Json, json};
use statekit::describe::Class;
use statekit::save::{Rules, StateTable};
use statekit::{State, Stateful};
use tempfile::TempDir;

use super::fixture::{ask, assert_refused, each};
use crate::table::Tables;

#[derive(Stateful)]
struct Gate {
    #[state]
    state: State<Self>,
}

#[statekit::states(authored)]
mod gate {
    #[state(initial)]
    impl Closed for super::Gate {
        #[label]
        async fn begin(&mut self) {}
    }
}

const GATES: &str = r#"[Closed]
on.kick = [
    # Boots do it.
    { if = ["boots"], to = "Jammed.begin" }, # loud
    { to = 'Closed' },
]

# Needs oil.
[Jammed] # stuck
extends = "Closed"

[Wedged]
extends = 'Jammed'

["@back"]
Jammed.on.use = [{ to = "Wedged" }]
"#;

type Gates = StateTable<Gate, (), Rules<String, String, String>>;

struct Game {
    _folder: TempDir,
    path: PathBuf,
    tables: Tables,
}

impl Game {
    fn new(name: &str, text: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let (path, tables) = (folder.path().join(name), Tables::default());
        fs::write(&path, text).unwrap();
        let mut table: Gates = toml::from_str("").unwrap();
        tables.sync("gates", (&path).into(), &mut table);
        Self { _folder: folder, path, tables }
    }

    fn call(&self, call: &str, mut body: Json) -> Result<Json, String> {
        body["table"] = "gates".into();
        ask(&self.tables, call, body)
    }

    fn rename(&self, state: &str, name: &str) -> Result<Json, String> {
        self.call("table/state", json!({ "change": "rename", "state": state, "name": name }))
    }

    fn add(&self, name: &str) -> Result<Json, String> {
        self.call("table/state", json!({ "change": "add", "name": name, "base": "Closed" }))
    }

    fn saved(&self) -> String {
        self.call("table/save", json!({})).unwrap();
        fs::read_to_string(&self.path).unwrap()
    }
}

fn renamed() -> String {
    let text = GATES.replace("'Jammed'", "\"Stuck\"").replace("Jammed", "Stuck");
    text.replace("extends = \"Closed\"\n", "extends = \"Closed\"\nalias = \"Jammed\"\n")
}

#[test]
fn a_new_state_gets_an_entry_and_its_rules_a_line() {
    let game = Game::new("gates.toml", GATES);
    let view = game.add(" Half open ").unwrap();
    assert_eq!(each(&view["sheets"][0]["rows"], "extends"), json!([null, null, "Closed", "Closed", "Jammed"]));
    let cell = json!({ "object": null, "state": "Half open", "field": "on.use" });
    game.call("table/set", json!({ "cell": cell, "value": [{ "to": "Closed", "do": ["creak"], "if": ["oil"] }] }))
        .unwrap();
    let entry = r#"["Half open"]
extends = "Closed"
on.use = [{ if = ["oil"], do = ["creak"], to = "Closed" }]
"#;
    assert_eq!(game.saved(), format!("{GATES}\n{entry}"));
}

#[test]
fn a_name_that_cannot_be_one_is_refused() {
    let game = Game::new("gates.toml", GATES);
    game.rename("Wedged", "Blocked").unwrap();
    for (name, words) in [
        ("Closed", "there is a state `Closed` already"),
        ("*", "already"),
        ("Wedged", "an earlier name of `Blocked`"),
        (" ", "needs a name"),
        ("@x", "neither `@`"),
        ("$schema", "neither `@`"),
        ("a.b", "cannot be a name"),
    ] {
        assert_refused(game.add(name), words);
        assert_refused(game.rename("Jammed", name), words);
    }
    assert_refused(game.rename("Closed", "Shut"), "no state that this table adds");
}

#[test]
fn a_rename_is_one_edit_that_mends_what_names_the_state_and_leaves_an_alias() {
    let game = Game::new("gates.toml", GATES);
    let view = game.rename("Jammed", "Stuck").unwrap();
    assert_eq!((&view["unsaved"], &view["renames"]), (&json!(1), &json!([["Jammed", "Stuck"]])));
    let authoring = game.tables.authoring(Class::of::<Gate>());
    assert!(authoring.find("Jammed").is_some_and(|(name, state)| (name, state.compiled) == ("Stuck", "Closed")));
    assert!(authoring.is_within(Some("Wedged"), "Stuck") && !authoring.is_within(Some("Stuck"), "Wedged"));
    assert_eq!(game.saved(), renamed());

    game.rename("Stuck", "Seized").unwrap();
    game.rename("Seized", "Jammed").unwrap();
    assert!(game.saved().contains("[Jammed] # stuck\nextends = \"Closed\"\nalias = [\"Stuck\", \"Seized\"]\n"));
    (0..3).for_each(|_| _ = game.call("table/undo", json!({})).unwrap());
    assert_eq!(game.saved(), GATES);
}

#[test]
fn objects_stay_in_a_state_whose_rename_is_undone() {
    let game = Game::new("gates.toml", GATES);
    game.rename("Jammed", "Stuck").unwrap();
    assert_eq!(game.saved(), renamed());
    let view = game.call("table/undo", json!({})).unwrap();
    assert_eq!((&view["unsaved"], &view["renames"]), (&json!(2), &json!([["Stuck", "Jammed"]])));
    assert_eq!(view["edits"], json!([{ "cell": { "object": null, "state": "Jammed", "field": "alias" } }]));

    let next_run = Tables::default();
    next_run.sync("gates", (&game.path).into(), &mut toml::from_str::<Gates>("").unwrap());
    next_run.poll_disk();
    for tables in [&game.tables, &next_run] {
        let mut table: Gates = toml::from_str("").unwrap();
        assert!(tables.sync("gates", (&game.path).into(), &mut table));
        let state = serde_json::from_str(r#"{"name": "Closed", "authored": "Stuck"}"#).unwrap();
        assert_eq!(table.state_of(&Gate { state }), "Jammed");
    }
    assert_eq!(game.saved(), GATES);
    game.add("Stuck").unwrap();
}

#[test]
fn a_rename_is_merged_with_what_the_file_has_gained() {
    let game = Game::new("gates.toml", GATES);
    game.rename("Jammed", "Stuck").unwrap();
    let more = "\n[Rusted]\nextends = \"Jammed\"\n";
    fs::write(&game.path, format!("{GATES}{more}")).unwrap();
    game.call("table/merge", json!({})).unwrap();
    assert_eq!(game.saved(), renamed() + &more.replace("Jammed", "Stuck"));
}

#[test]
fn what_names_a_removed_state_goes_to_its_base() {
    let game = Game::new("gates.toml", GATES);
    game.call("table/state", json!({ "change": "remove", "state": "Jammed" })).unwrap();
    let saved: Json = toml::from_str(&game.saved()).unwrap();
    let kick = json!([{ "if": ["boots"], "to": "Closed.begin" }, { "to": "Closed" }]);
    assert_eq!(saved, json!({ "Closed": { "on": { "kick": kick } }, "Wedged": { "extends": "Closed" } }));
}

#[test]
fn json_takes_the_same_edits() {
    let text = r#"{"Closed": {"on": {"use": [{"to": "Jammed"}]}}, "Jammed": {"extends": "Closed", "alias": "Old"}}"#;
    let game = Game::new("gates.json", text);
    game.rename("Jammed", "Stuck").unwrap();
    game.add("Ajar").unwrap();
    game.call("table/state", json!({ "change": "remove", "state": "Ajar" })).unwrap();
    let expected = text.replace("Jammed", "Stuck").replace(r#""Old""#, r#"["Old", "Jammed"]"#);
    assert_eq!(serde_json::from_str::<Json>(&game.saved()).unwrap(), serde_json::from_str::<Json>(&expected).unwrap());
}
