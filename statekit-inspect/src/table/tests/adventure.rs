//! The adventure's file, which holds the tables of four classes.

use std::fs;
use std::path::PathBuf;

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value as Json, json};
use statekit::save::StateTable;
use tempfile::TempDir;

use self::classes::{Console, Door};
use super::fixture::{address, ask, cell_in};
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
    needs: Option<String>,
    gives: Option<String>,
    on_look: String,
    #[serde(default)]
    on_look_again: Vec<String>,
    on_enter: Option<String>,
    when_stuck: Option<String>,
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Content {
    door: StateTable<Door, Properties>,
    console: StateTable<Console, Properties>,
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
fn the_schema_is_of_the_whole_file() {
    let mut game = Adventure::new();
    game.sync_doors();
    game.sync_consoles();
    let schema = game.call("table/schema", "doors");
    assert!(schema["properties"]["Console"]["properties"]["Powered"].is_object());
    assert_eq!(schema["properties"]["Door"]["properties"]["Stuck"]["$ref"], "#/definitions/PropertiesEntry");
}
