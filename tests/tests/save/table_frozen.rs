//! Tables as designers have stored them. The files must never change.

use serde::Deserialize;
use statekit::save::StateTable;

use crate::classes::{Door, closed, jammed, opened};
use crate::formats::Format;
use crate::rules_support::{Gate, Table, Verb, act};

#[derive(Debug, PartialEq, Deserialize)]
struct Look {
    #[serde(alias = "color")]
    colour: String,
    speed: Speed,
    sound: Option<String>,
    glow: Option<Glow>,
}

#[derive(Debug, PartialEq, Deserialize)]
struct Speed(f32);

#[derive(Debug, PartialEq, Deserialize)]
enum Glow {
    Off,
    Pulse { rate: u8 },
}

#[test]
fn forms_that_only_a_table_takes_keep_their_values() {
    let look = |colour: &str, speed, sound: Option<&str>, glow| Look {
        colour: colour.into(),
        speed: Speed(speed),
        sound: sound.map(String::from),
        glow: Some(glow),
    };
    for (format, text) in
        [(Format::Ron, include_str!("frozen/table.ron")), (Format::Yaml, include_str!("frozen/table.yaml"))]
    {
        let table: StateTable<Door, Look> = format.load(text).unwrap();
        assert_eq!(table.of(&closed("north")), &look("red", 1.5, Some("creak"), Glow::Off));
        assert_eq!(table.of(&opened("north")), &look("brown", 2.0, None, Glow::Pulse { rate: 3 }));
        assert_eq!(table.of(&jammed("north")), &look("brown", 0.5, Some("groan"), Glow::Pulse { rate: 3 }));
    }
}

#[test]
fn authored_states_and_rules_keep_their_meaning() {
    let table: Table = toml::from_str(include_str!("frozen/table-with-rules.toml")).unwrap();
    let mut gate = Gate::<()>::default();
    let said = [&[][..], &["boots"], &["boots"]].map(|items| act(&table, &mut gate, Verb::Kick, items));
    gate.update(0.1);
    assert_eq!(said, ["Ow.", "Bang.~", "-"]);
    assert_eq!((gate.state.authored(), table.of(&gate).colour.as_str(), gate.rattles), (Some("Jammed"), "red", 1));
}
