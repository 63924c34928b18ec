//! The columns and controls of each kind of type.
#![expect(dead_code, reason = "the types are there for their schemas")]

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use super::fixture::*;
use crate::table::StateName;

#[derive(Deserialize, JsonSchema)]
enum Wood {
    Oak,
    /// Pale.
    #[serde(alias = "Rowan")]
    Ash,
}

#[derive(Deserialize, JsonSchema)]
struct Hinge {
    turns: bool,
    angle: f32,
}

#[derive(Deserialize, JsonSchema)]
struct Everything {
    /// In kilograms.
    #[schemars(range(min = 1, max = 90))]
    weight: u8,
    #[serde(default)]
    solid: bool,
    wood: Wood,
    #[schemars(with = "Option<StateName<door::DoorState>>")]
    next: Option<door::DoorState>,
    #[schemars(extend("format" = "color"))]
    glow: Option<String>,
    tints: Vec<String>,
    label: String,
    hinge: Option<Hinge>,
    extras: Option<BTreeMap<String, u8>>,
}

#[test]
fn each_type_gets_its_control() {
    let mut game =
        Game::<Everything>::toml("'*' = { weight = 1, wood = 'Rowan', tints = ['#00ff7F'], label = '#1' }\n");
    let columns = &game.view()["columns"];
    let optional = |inner| json!({ "kind": "optional", "inner": inner });
    let hinge = json!([
        { "name": "turns", "doc": "", "control": { "kind": "switch" } },
        { "name": "angle", "doc": "", "control": { "kind": "number", "integer": false, "min": null, "max": null } },
    ]);
    let controls = json!([
        { "kind": "number", "integer": true, "min": 1.0, "max": 90.0 },
        { "kind": "switch" },
        { "kind": "choice", "options": ["Oak", "Ash", "Rowan"] },
        optional(json!({ "kind": "choice", "options": ["Closed", "Opened", "Locked", "Shut"] })),
        optional(json!({ "kind": "colour" })),
        { "kind": "list", "item": { "kind": "colour" } },
        { "kind": "text" },
        optional(json!({ "kind": "nested", "fields": hinge })),
        { "kind": "json" },
    ]);
    assert_eq!(each(columns, "control"), controls);
    assert_eq!(columns[0]["doc"], "In kilograms.");
    assert_eq!(game.cell("Opened.solid"), json!({ "value": false, "from": null, "edited": false }));
    assert_refused(game.set("Opened.next", "Ajar"), "no state `Ajar`");
    game.set("Opened.next", "Locked").unwrap();
    assert!(game.frame() && game.table[Opened].next == Some(Locked));
}

#[test]
fn a_value_with_no_fields_has_one_column() {
    let game = Game::<Vec<u8>>::toml("'*' = [1]\n");
    assert_eq!(each(&game.view()["columns"], "name"), json!([""]));
    game.set("Closed.", json!([2, 3])).unwrap();
    assert_eq!(game.cell("Locked.")["value"], json!([2, 3]));
    assert_refused(game.set("Closed.x", 1), "no field `x`");
    assert_eq!(game.saved(), "'*' = [1]\nClosed = [2, 3]\n");
}

#[test]
fn a_map_has_a_column_for_each_key() {
    let game = Game::<BTreeMap<String, bool>>::toml("Closed.b = true\nOpened.a = false\n");
    assert_eq!(each(&game.view()["columns"], "control"), json!([{ "kind": "switch" }, { "kind": "switch" }]));
    assert_eq!(game.cell("Opened.b"), json!({ "from": null, "edited": false }));
}

#[derive(Deserialize, JsonSchema)]
#[serde(tag = "kind")]
enum Motion {
    Swing {
        #[serde(alias = "degrees")]
        angle: u8,
    },
    Slide {
        length: u8,
    },
}

#[derive(Deserialize, JsonSchema)]
struct Moving {
    speed: u8,
    #[serde(flatten)]
    motion: Motion,
}

#[test]
fn a_flattened_enum_adds_the_fields_of_its_variants() {
    let game = Game::<Moving>::toml("'*' = { speed = 1, kind = 'Swing', angle = 9 }\nClosed = { degrees = 5 }\n");
    let columns = &game.view()["columns"];
    assert_eq!(each(columns, "name"), json!(["speed", "kind", "angle", "length"]));
    assert_eq!(columns[1]["control"]["options"], json!(["Swing", "Slide"]));
    assert_eq!(game.cell("Locked.angle")["value"], 5);
}

#[test]
fn an_enum_is_edited_whole() {
    let game = Game::<Motion>::toml("['*']\nkind = 'Swing'\nangle = 9\n");
    let variants = &game.view()["columns"][0]["control"]["variants"];
    assert_eq!((each(variants, "name"), each(variants, "tag")), (json!(["Swing", "Slide"]), json!(["kind", "kind"])));
    game.set("*.", json!({ "kind": "Slide", "length": 2 })).unwrap();
    assert_eq!(game.saved(), "['*']\nkind = \"Slide\"\nlength = 2\n");
}

#[derive(Deserialize, JsonSchema)]
enum Effect {
    Stop,
    /// Aloud.
    Say(String),
    Push(u8, f32),
    Swing {
        angle: f32,
    },
}

#[test]
fn each_variant_gets_the_control_of_its_data() {
    let game = Game::<Vec<Effect>>::toml("'*' = ['Stop']\n");
    let variants = &game.view()["columns"][0]["control"]["item"]["variants"];
    assert_eq!(each(variants, "name"), json!(["Stop", "Say", "Push", "Swing"]));
    assert_eq!(each(&each(variants, "data"), "kind"), json!([null, "text", "tuple", "nested"]));
    assert_eq!(variants[1]["doc"], "Aloud.");
    game.set("*.", json!(["Stop", { "Push": [1, 2] }, { "Swing": { "angle": 3 } }])).unwrap();
    assert_eq!(game.saved(), "'*' = ['Stop', { Push = [1, 2.0] }, { Swing = { angle = 3.0 } }]\n");
}

#[test]
fn ranges_and_colours_are_checked_in_edits_and_marked_in_the_file() {
    let game = Game::<Everything>::toml("'*' = { weight = 99, wood = 'Oak', tints = ['#00ff7F'], label = '' }\n");
    assert_eq!(game.cell("*.weight")["warning"], "`99` is out of range: it must be at most 90");
    assert_refused(game.set("Opened.weight", 0), "at least 1");
    assert_refused(game.set("Opened.glow", "reddish"), "`reddish` is no colour");
    assert_refused(game.set("Opened.tints", json!(["#12345"])), "`#12345` is no colour");
    game.set("Opened.glow", "#f80").unwrap();
    game.set("Opened.tints", json!(["any text"])).unwrap();
}

#[test]
fn a_struct_inherits_inside_an_option_unless_it_is_null() {
    let game = Game::<Option<Hinge>>::json(r#"{"*": {"turns": true, "angle": 1}, "Closed": null}"#);
    assert_eq!(game.cell("Opened.turns")["value"], true);
    assert_eq!(game.cell("Locked.turns"), json!({ "from": null, "edited": false }));
}

#[derive(Deserialize, JsonSchema)]
struct Tree {
    left: Option<Box<Tree>>,
    others: Vec<Tree>,
}

#[test]
fn a_type_that_holds_itself_ends_in_json() {
    let view = Game::<Tree>::toml("'*'.others = []\n").view();
    assert!(view["columns"][0]["control"].to_string().contains(r#"{"kind":"json"}"#));
}
