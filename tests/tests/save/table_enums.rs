//! Enums as a table's value and inside it.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::formats::{Format, assert_mistakes, rows_in_all};

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(untagged)]
enum Picture {
    Still { sprite: String },
    Animated { frames: Vec<u8>, rate: u8 },
}

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(tag = "kind")]
enum Effect {
    Light {
        #[serde(alias = "reach")]
        radius: u8,
        colour: Option<String>,
    },
    Sound {
        radius: u8,
    },
    Script {
        #[serde(default)]
        arguments: BTreeMap<String, u8>,
        extra: Option<ron::Value>,
    },
}

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(tag = "t", content = "c")]
enum Gait {
    Walk(u8),
    Run(u8),
    Hop { height: Option<u8> },
    Stand,
}

#[derive(Debug, Clone, PartialEq, Deserialize)]
struct Row<T> {
    field: T,
}

fn light(radius: u8, colour: Option<&str>) -> Effect {
    Effect::Light { radius, colour: colour.map(String::from) }
}

#[test]
fn a_complete_entry_is_taken_whole() {
    let pictures = rows_in_all::<Picture>(r#"{"*": {"sprite": "a"}, "Opened": {"frames": [1], "rate": 2}}"#);
    assert_eq!(pictures[2], Picture::Animated { frames: vec![1], rate: 2 });
    let gaits = rows_in_all::<Gait>(r#"{"*": {"t": "Walk", "c": 2}, "Opened": {"t": "Stand"}}"#);
    assert_eq!(gaits, [Gait::Walk(2), Gait::Stand, Gait::Stand]);
    let effects = r#"{"*": {"kind": "Light", "radius": 1, "colour": "red"}, "Jammed": {"kind": "Light", "radius": 2}}"#;
    assert_eq!(rows_in_all::<Option<Effect>>(effects)[2], Some(light(2, None)));
}

#[test]
fn an_incomplete_entry_inherits_from_its_own_variant() {
    let pictures = r#"{"*": {"sprite": "a"}, "Opened": {"frames": [1], "rate": 2}, "Jammed": {"rate": 3}}"#;
    assert_eq!(rows_in_all::<Picture>(pictures)[2], Picture::Animated { frames: vec![1], rate: 3 });
    let effects = r#"{"*": {"kind": "Light", "radius": 1, "colour": "red"}, "Opened": {"reach": 2}, "Jammed": {}}"#;
    assert_eq!(rows_in_all::<Effect>(effects)[1..], [light(2, Some("red")), light(2, Some("red"))]);
    assert_eq!(rows_in_all::<Gait>(r#"{"*": {"t": "Walk", "c": 2}, "Opened": {"c": 3}}"#)[1], Gait::Walk(3));
}

#[test]
fn nothing_is_inherited_from_another_variant() {
    let effects = r#"{"*": {"kind": "Light", "radius": 1}, "Opened": {"radius": 2}, "Jammed": {"kind": "Sound"}}"#;
    assert_mistakes::<Effect>(effects, &["in the state `Jammed`: missing field `radius`"]);
    let objects = r#"{"*": {"t": "Stand"}, "@a": {"Jammed": {"t": "Run"}}, "@b": {"Jammed": {"t": "Run"}}}"#;
    assert_mistakes::<Gait>(
        objects,
        &["missing field `c` (for the object `a`", "missing field `c` (for the object `b`"],
    );
    let gaits = r#"{"*": {"t": "Walk", "c": 2}, "Jammed": {"t": "Run"}}"#;
    assert_mistakes::<Gait>(gaits, &["in the state `Jammed`: missing field `c`"]);
    let pictures = r#"{"*": {"sprite": "a"}, "Jammed": {"frames": [1]}}"#;
    assert_mistakes::<Picture>(pictures, &["in the state `Jammed`: unknown field `frames`"]);
}

#[test]
fn a_typo_is_found_in_every_kind_of_variant() {
    #[derive(Deserialize)]
    enum External {
        Glow { _radius: Option<u8> },
    }
    let field = |json: &str| format!(r#"{{"*": {{"field": {json}}}}}"#);
    let glow = field(r#"{"Glow": {"_raduis": 1}}"#);
    assert_mistakes::<Row<External>>(&glow, &["unknown field `_raduis`; did you mean `_radius`?"]);

    let light = r#"{"kind": "Light", "radius": 1, "color": "red"}"#;
    assert_mistakes::<Effect>(&format!(r#"{{"*": {light}}}"#), &["unknown field `color`"]);
    let expected = "in the field `field[0]` of the state `Closed` (from `*`): unknown field `color`";
    assert_mistakes::<Row<Vec<Effect>>>(&field(&format!("[{light}]")), &[expected]);
    let sound = r#"{"kind": "Sound", "radius": 1}"#;
    let nested = field(&format!(r#"{{"a": [[{sound}, {sound}]], "b": [[{sound}, {sound}], [{sound}, {light}]]}}"#));
    assert_mistakes::<Row<BTreeMap<String, Vec<[Effect; 2]>>>>(&nested, &["`field.b[1][1]`"]);
    assert_mistakes::<Row<Picture>>(&field(r#"{"sprite": "a", "rat": {"x": 1}}"#), &["unknown field `rat`"]);
    assert_mistakes::<Row<Gait>>(&field(r#"{"t": "Hop", "c": {"hieght": 1}}"#), &["unknown field `hieght`"]);
    let tag_first = Format::Json.rows::<Gait>(r#"{"*": {"t": "Hop", "c": {"hieght": 1}}}"#).unwrap_err();
    assert!(tag_first.contains("unknown field `hieght`"), "{tag_first}");
}

#[test]
fn the_keys_of_a_map_in_a_variant_are_no_typos() {
    let script = r#"{"*": {"kind": "Script", "arguments": {"any": 1}, "extra": {"thing": {"goes": 2}}}}"#;
    for format in Format::FOUR {
        let rows = format.rows::<Effect>(&format.translate(script)).unwrap();
        assert!(matches!(&rows[0], Effect::Script { arguments, extra: Some(_) } if arguments["any"] == 1));
    }
}

#[test]
fn a_flattened_enum_is_the_variant_of_the_nearest_entry() {
    #[derive(Debug, Clone, PartialEq, Deserialize)]
    struct Flattened<T> {
        size: u8,
        #[serde(flatten)]
        rest: T,
    }
    #[derive(Debug, Clone, PartialEq, Deserialize)]
    enum Pace {
        Walk(u8),
        Run(u8),
    }
    let paces = rows_in_all::<Flattened<Pace>>(r#"{"*": {"size": 1, "Walk": 1}, "Opened": {"Run": 2}}"#);
    assert_eq!(paces[2], Flattened { size: 1, rest: Pace::Run(2) });
    let pictures = r#"{"*": {"size": 1, "sprite": "a"}, "Opened": {"frames": [1], "rate": 2}, "Jammed": {"rate": 3}}"#;
    let expected = Flattened { size: 1, rest: Picture::Animated { frames: vec![1], rate: 3 } };
    assert_eq!(rows_in_all::<Flattened<Picture>>(pictures)[2], expected);
}
