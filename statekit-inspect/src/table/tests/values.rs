//! Values that JavaScript or JSON would change.

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use super::fixture::*;

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
struct Odd {
    speed: f64,
    seed: u64,
    limits: Vec<f32>,
    #[schemars(with = "Option<String>")]
    since: Option<toml::value::Datetime>,
    pair: (u64, f64),
    sound: Option<Sound>,
}

#[derive(Deserialize, JsonSchema)]
#[expect(dead_code)]
struct Sound {
    name: String,
    echo: Option<f32>,
}

const ODD: &str = "['*']
speed = 1_000
seed = 18446744073709551615
limits = [nan, 0.10, -inf]
since = 1979-05-27T07:32:00Z
pair = [9007199254740993, 1e3]
";

#[test]
fn they_are_shown_as_text() {
    let game = Game::<Odd>::toml(ODD);
    let values = json!([
        1000,
        "18446744073709551615",
        ["nan", 0.1, "-inf"],
        "1979-05-27T07:32:00Z",
        ["9007199254740993", 1000.0],
        null
    ]);
    assert_eq!(each(&game.view()["sheets"][0]["rows"][0]["cells"], "value"), values);
    assert_eq!(game.view()["columns"][1]["control"], json!({ "kind": "text" }));
    assert_eq!(game.view()["unsaved"], 0);
}

#[test]
fn they_keep_their_spelling_when_a_neighbour_is_edited() {
    let game = Game::<Odd>::toml(ODD);
    game.set("*.limits", json!(["nan", 0.1, "-inf", 2])).unwrap();
    game.set("*.pair", json!(["9007199254740993", 5])).unwrap();
    game.set("*.speed", 2.5).unwrap();
    game.set("*.speed", 1000).unwrap();
    assert_eq!(game.saved(), ODD.replace("-inf", "-inf, 2.0").replace("1e3", "5.0"));
}

#[test]
fn they_are_written_as_what_they_are() {
    let mut game = Game::<Odd>::toml(ODD);
    game.set("Opened.speed", 0.1 + 0.2).unwrap();
    game.set("Opened.seed", "18446744073709551614").unwrap();
    game.set("Opened.limits", json!(["inf", 1e21, -0.0])).unwrap();
    game.set("Opened.since", "2001-02-03").unwrap();
    game.set("Opened.sound", json!({ "name": "nan", "echo": null })).unwrap();
    let entry = "[Opened]
speed = 0.30000000000000004
seed = 18446744073709551614
limits = [inf, 1e21, -0.0]
since = 2001-02-03
sound = { name = \"nan\" }
";
    assert_eq!(game.saved(), format!("{ODD}\n{entry}"));
    assert!(game.frame() && game.table[Opened].seed == u64::MAX - 1);
}

#[test]
fn what_cannot_be_written_exactly_is_refused() {
    assert_refused(Game::<Odd>::toml(ODD).set("*.seed", 1_u64 << 53), "a browser rounds");
    assert_refused(Game::<Odd>::json("{}").set("*.speed", "inf"), "JSON has no way to write `inf`");
}
