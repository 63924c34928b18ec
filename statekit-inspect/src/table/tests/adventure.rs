//! The adventure's file, which holds the tables of four classes.

use std::fs;
use std::path::PathBuf;

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value as Json, json};
use statekit::save::{Rules, StateTable};
use tempfile::TempDir;

use self::classes::{Console, Door};
use super::fixture::{address, ask, cell_in, each};
use crate::table::{TableFile, Tables};

#[allow(dead_code)]
#[path = "../../../../examples/adventure/classes.rs"]
mod classes;

const STATES: &str = include_str!("../../../../examples/adventure/states.toml");

#[derive(Debug, PartialEq, Deserialize, JsonSchema)]
struct Properties {
    in_world: bool,
    colour: String,
    broken: bool,
    on_look: String,
    #[serde(default)]
    on_look_again: Vec<String>,
    on_enter: Option<String>,
}

#[derive(PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Verb {
    Use,
    Kick,
}

#[derive(PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Test {
    Has(String),
}

type Table<C> = StateTable<C, Properties, Rules<Verb, Test, Json>>;

#[derive(Debug, PartialEq, Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Content {
    door: Table<Door>,
    console: Table<Console>,
}

struct Adventure {
    folder: TempDir,
    path: PathBuf,
    tables: Tables,
    content: Content,
}

impl Adventure {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("states.toml");
        fs::write(&path, STATES).unwrap();
        fs::create_dir(folder.path().join("levels")).unwrap();
        Self { folder, path, tables: Tables::default(), content: toml::from_str(STATES).unwrap() }
    }

    fn sync_doors(&mut self) -> bool {
        self.tables.sync("doors", TableFile::from(&self.path).under("Door"), &mut self.content.door)
    }

    fn sync_consoles(&mut self) -> bool {
        let same_file = self.folder.path().join("levels/../states.toml");
        self.tables.sync("consoles", TableFile::from(&same_file).under("Console"), &mut self.content.console)
    }

    fn call(&self, call: &str, table: &str) -> Json {
        ask(&self.tables, call, json!({ "table": table })).unwrap()
    }

    fn set(&self, table: &str, cell: &str, value: &str) -> Json {
        ask(&self.tables, "table/set", json!({ "table": table, "cell": address(cell), "value": value })).unwrap()
    }
}

#[test]
fn tables_in_one_file_share_their_edits_undo_and_save() {
    let mut game = Adventure::new();
    game.sync_doors();
    game.set("doors", "hatch.Forced.colour", "black");
    // This one joins while the file has edits.
    game.sync_consoles();
    let view = game.set("consoles", "Powered.on_look", "It purrs.");
    assert_eq!((&view["unsaved"], view["edits"].as_array().unwrap().len()), (&json!(2), 1));
    assert_eq!(cell_in(&view, "Calling.on_look")["from"]["state"], "Powered");
    assert!(game.sync_doors() && game.sync_consoles());

    game.set("consoles", "Dead.colour", "black");
    game.call("table/undo", "doors");
    assert!(!game.sync_doors() && game.sync_consoles());
    game.call("table/save", "doors");
    let saved = fs::read_to_string(&game.path).unwrap();
    let hatch = "back down.\"\n\n[Door.\"@hatch\".Forced]\ncolour = \"black\"\n";
    assert_eq!(saved, STATES.replace("hums", "purrs").replace("back down.\"\n", hatch));
    assert_eq!(toml::from_str::<Content>(&saved).unwrap(), game.content);
    assert_eq!(game.call("table", "consoles")["unsaved"], 0);
}

#[test]
fn the_edits_of_a_table_that_is_opened_late_outlast_a_restart() {
    let mut game = Adventure::new();
    game.sync_consoles();
    game.set("consoles", "Dead.colour", "black");
    game.tables = Tables::default();
    let theirs = STATES.replace("brown", "tan");
    fs::write(&game.path, &theirs).unwrap();
    game.sync_doors();
    assert_eq!(game.call("table", "doors")["unsaved"], 1);
    assert!(ask(&game.tables, "table/merge", json!({ "table": "doors" })).unwrap_err().contains("under `Console`"));
    game.sync_consoles();
    game.call("table/merge", "doors");
    game.call("table/save", "doors");
    assert_eq!(fs::read_to_string(&game.path).unwrap(), theirs.replace("grey", "black"));
}

#[test]
fn the_schema_is_of_the_whole_file() {
    let mut game = Adventure::new();
    game.sync_doors();
    game.sync_consoles();
    let schema = game.call("table/schema", "doors");
    assert!(schema["properties"]["Console"]["properties"]["Powered"].is_object());
    assert_eq!(schema["properties"]["Door"]["properties"]["Stuck"]["$ref"], "#/definitions/DoorEntry");
}

#[test]
fn the_schema_covers_rules_and_new_states() {
    let mut game = Adventure::new();
    game.sync_doors();
    let schema = game.call("table/schema", "doors");
    assert_eq!(schema["properties"]["Door"]["additionalProperties"]["$ref"], "#/definitions/DoorNewState");
    let (entry, new_state) = (&schema["definitions"]["DoorEntry"], &schema["definitions"]["DoorNewState"]);
    assert_eq!(new_state["required"], json!(["extends"]));
    assert_eq!(new_state["properties"]["extends"]["anyOf"][0]["enum"], json!(["Stuck", "Opened", "Forced"]));
    assert!(new_state["properties"]["colour"].is_object() && entry["properties"].get("extends").is_none());
    let on = &entry["properties"]["on"];
    assert_eq!(on["properties"].as_object().unwrap().keys().collect::<Vec<_>>(), ["kick", "use"]);
    assert_eq!(on["additionalProperties"], false);
    assert_eq!(on["properties"]["use"]["items"]["properties"]["if"]["items"]["$ref"], "#/definitions/Test");
}

#[test]
fn authored_states_have_rows_and_verbs_have_columns() {
    let mut game = Adventure::new();
    let text = format!("{STATES}\n[Door.Jammed]\nextends = \"Stuck\"\nalias = \"Wedged\"\n");
    fs::write(&game.path, &text).unwrap();
    game.sync_doors();
    let view = game.set("doors", "Wedged.colour", "red");
    let rows = &view["sheets"][0]["rows"];
    assert_eq!(each(rows, "state"), json!(["*", "Stuck", "Jammed", "Opened", "Forced"]));
    assert_eq!(each(rows, "depth"), json!([0, 1, 2, 1, 2]));
    assert_eq!(view["columns"][6]["name"], "on.use");
    assert_eq!(view["sheets"][1]["rows"][2]["cells"][6]["from"], json!({ "object": null, "state": "Stuck" }));

    let set_rules = |to: &str| {
        let cell = json!({ "object": null, "state": "Jammed", "field": "on.use" });
        ask(&game.tables, "table/set", json!({ "table": "doors", "cell": cell, "value": [{ "to": to }] }))
    };
    assert!(set_rules("Opend").unwrap_err().contains("did you mean `Opened`?"));
    set_rules("Opened").unwrap();
    game.call("table/save", "doors");
    assert_eq!(fs::read_to_string(&game.path).unwrap(), text + "colour = \"red\"\non.use = [{ to = \"Opened\" }]\n");
    assert!(game.sync_doors() && game.content.door.authored_states().eq(["Jammed"]));
}
