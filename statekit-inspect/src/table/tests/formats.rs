//! JSON, and the formats that are only shown.

use std::error::Error;
use std::fs;

use schemars::JsonSchema;
use serde::Deserialize;
use serde::de::DeserializeSeed;
use serde_json::json;
use statekit::save::StateTable;

use super::fixture::*;
use crate::table::{TableFile, TableFormat, Tables};

const JSON: &str = "\u{feff}{\r
\t\"Shut\": {\r
\t\t\"weight\": 2,\r
\t\t\"color\": \"r\\u0065d\"\r
\t},\r
\t\"Opened\": null,\r
\t\"*\": {\"weight\": 1, \"note\": \"old\", \"colour\": \"brown\"}\r
}";

#[test]
fn json_keeps_its_order_and_its_indentation() {
    let mut game = Game::<Look>::json(JSON);
    game.set("*.weight", 9).unwrap();
    game.set("Closed.note", ()).unwrap();
    game.set("Opened.weight", 3).unwrap();
    let expected = JSON
        .replace(": 1,", ": 9,")
        .replace("null", "{\r\n\t\t\"weight\": 3\r\n\t}")
        .replace("d\"\r", "d\",\r\n\t\t\"note\": null\r");
    assert_eq!(game.saved(), expected);
    assert!(game.frame() && game.table[Locked].note.is_none() && game.table[Opened].note.is_some());
    let message = "in the field `weight` of the state `Opened`: invalid type: boolean `true`, expected u8 \
        (in the table of `Door`)";
    assert_eq!(game.set("Opened.weight", true).unwrap_err(), message);
}

#[test]
fn a_reset_in_json_removes_what_it_empties() {
    let game = Game::<Look>::json(JSON);
    game.set("cellar.Locked.weight", 3).unwrap();
    assert!(game.saved().contains("\t\"@cellar\": {\r\n\t\t\"Locked\": {\r\n\t\t\t\"weight\": 3\r\n"));
    game.reset("cellar.Locked.weight").unwrap();
    assert_eq!(game.saved(), JSON);
}

#[test]
fn the_items_of_a_list_in_json_are_moved_added_and_removed() {
    let text = |items: &[&str]| format!("{{\r\n\t\"*\": [\r\n\t\t{}\r\n\t]\r\n}}", items.join(",\r\n\t\t"));
    let game = Game::<Vec<f32>>::json(&text(&["1.0", "2e0", "3.00"]));
    game.set("*.", json!([2, 1, 3, 4])).unwrap();
    assert_eq!(game.saved(), text(&["2e0", "1.0", "3.00", "4.0"]));
}

struct Ron;

impl TableFormat for Ron {
    fn parse<'a, S: DeserializeSeed<'a>>(text: &'a str, seed: S) -> Result<S::Value, Box<dyn Error>> {
        Ok(ron::Options::default().from_str_seed(text, seed)?)
    }
}

#[derive(Debug, PartialEq, Deserialize, JsonSchema)]
enum Wood {
    Oak,
    Ash,
}

#[derive(Deserialize, JsonSchema)]
struct Build {
    wood: Wood,
    width: Option<f32>,
}

#[test]
fn ron_is_read_only_and_still_reloads() {
    let doors = r#"{"*": Build(wood: Oak), "Closed": (width: Some(0.1))}"#;
    let text = format!("(Other: [1], Door: {doors})");
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("door.ron");
    fs::write(&path, &text).unwrap();
    let (tables, file) = (Tables::default(), TableFile::from(&path).under("Door").parsed_by::<Ron, Door, Build>());
    let mut table: StateTable<Door, Build> = ron::from_str(doors).unwrap();
    tables.sync("doors", file, &mut table);

    let view = ask(&tables, "table", json!({ "table": "doors" })).unwrap();
    assert!(view["readOnly"].as_str().unwrap().contains("text editor") && view["problem"].is_null(), "{view}");
    assert_eq!(each(&view["sheets"][0]["rows"][2]["cells"], "value"), json!(["Oak", 0.1]));
    let edit = json!({ "table": "doors", "cell": address("*.wood"), "value": "Ash" });
    assert_refused(ask(&tables, "table/set", edit), "Only TOML and JSON");

    fs::write(&path, text.replace("Oak", "Ash")).unwrap();
    tables.poll_disk();
    assert!(tables.sync("doors", file, &mut table));
    assert_eq!((&table[Locked].wood, table[Locked].width), (&Wood::Ash, Some(0.1)));
}

#[test]
fn a_file_that_is_described_wrongly_says_how() {
    let mut game = Game::<Look>::start("door.TOML", LOOKS, toml::from_str(LOOKS).unwrap());
    assert!(game.view()["problem"].is_null());
    let other = game.path.with_extension("ron");
    fs::write(&other, "{}").unwrap();
    for (file, words) in [
        (TableFile::from(&other), "give its format with `TableFile::parsed_by`"),
        (TableFile::from(&other).parsed_by::<Ron, Door, Build>(), "other types"),
        (TableFile::from(&game.path).under("Dor"), "no table under `Dor`"),
    ] {
        let tables = Tables::default();
        tables.sync("doors", file, &mut game.table);
        assert_problem(&ask(&tables, "table", json!({ "table": "doors" })).unwrap(), "broken", words);
    }
}
