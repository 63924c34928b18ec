//! A table's entries: inheritance, names, errors and reloading.

use std::collections::BTreeMap;
use std::fs;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use statekit::save::{SaveErrorKind, StateTable};

use crate::classes::door::DoorState::{Closed, Jammed, Opened};
use crate::classes::{BugEyed, Door, Monster, bug_eyed, monster};

#[derive(Debug, Clone, PartialEq, Deserialize)]
struct Look {
    colour: String,
    solid: bool,
    sound: Option<String>,
}

type Looks = StateTable<Door, Look>;

const TOML: &str = r#"
[Jammed]
colour = "red"

["*"]
colour = "brown"
solid = true

[Passable]
solid = false
sound = "wind"

[Opened]
colour = "gold"
"#;

const JSON: &str = r#"{
    "Jammed": {"colour": "red"},
    "*": {"colour": "brown", "solid": true},
    "Passable": {"solid": false, "sound": "wind"},
    "Opened": {"colour": "gold"}
}"#;

const RON: &str = r#"{
    "Jammed": (colour: "red"),
    "*": Look(colour: "brown", solid: true),
    Passable: (solid: false, sound: Some("wind")),
    "Opened": {"colour": "gold"},
    "Closed": (),
}"#;

fn look(colour: &str, solid: bool, sound: Option<&str>) -> Look {
    Look { colour: colour.into(), solid, sound: sound.map(String::from) }
}

fn rows<P: DeserializeOwned + Clone>(json: &str) -> Vec<P> {
    serde_json::from_str::<StateTable<Door, P>>(json).unwrap().iter().map(|(_, row)| row.clone()).collect()
}

/// The errors that one edit causes in each format.
#[track_caller]
fn assert_all_refuse(old: &str, new: &str, expected: &str) {
    let errors = [
        toml::from_str::<Looks>(&TOML.replace(old, new)).unwrap_err().to_string(),
        serde_json::from_str::<Looks>(&JSON.replace(old, new)).unwrap_err().to_string(),
        ron::from_str::<Looks>(&RON.replace(old, new)).unwrap_err().to_string(),
    ];
    errors.iter().for_each(|error| assert!(error.contains(expected), "{error}"));
}

#[test]
fn fields_are_inherited_one_by_one() {
    let tables: [Looks; 3] =
        [toml::from_str(TOML).unwrap(), serde_json::from_str(JSON).unwrap(), ron::from_str(RON).unwrap()];
    for looks in tables {
        assert_eq!(looks[Closed], look("brown", true, None));
        assert_eq!(looks[Opened], look("gold", false, Some("wind")));
        assert_eq!(looks[Jammed], look("red", false, Some("wind")));
        assert_eq!(looks.iter().map(|(id, _)| id).collect::<Vec<_>>(), [Closed, Opened, Jammed]);
    }
}

#[test]
fn null_clears_an_inherited_option() {
    let json: Looks = serde_json::from_str(&JSON.replace("\"red\"", "\"red\", \"sound\": null")).unwrap();
    let ron: Looks = ron::from_str(&RON.replace("\"red\"", "\"red\", sound: None")).unwrap();
    assert_eq!((&json[Jammed].sound, &ron), (&None, &json));
}

#[test]
fn an_alias_names_its_state() {
    let looks: Looks = toml::from_str(&format!("{TOML}[Shut]\ncolour = 'black'")).unwrap();
    assert_eq!(looks[Closed].colour, "black");
}

#[test]
fn a_subclass_has_its_own_states_and_its_parents() {
    let speeds: StateTable<Monster<BugEyed>, u8> = ron::from_str("(Idle: 1, Attacking: 5)").unwrap();
    assert_eq!((speeds[bug_eyed::BugEyedState::Scratching], speeds[monster::MonsterState::Attacking]), (1, 5));

    let text = "Idle = 1\nAttacking = 5\nScratching = 0";
    assert_eq!(
        toml::from_str::<StateTable<Monster<BugEyed>, u8>>(text).unwrap()[bug_eyed::BugEyedState::Scratching],
        0
    );
    let error = toml::from_str::<StateTable<Monster, u8>>(text).unwrap_err().to_string();
    assert!(error.contains("`Monster` has no state `Scratching`"), "{error}");
}

#[test]
fn a_value_with_no_fields_is_inherited_whole() {
    #[derive(Debug, Clone, PartialEq, Deserialize)]
    enum Sound {
        Once(u8),
        Loop(u8),
    }
    let sounds = rows::<Sound>(r#"{"*": {"Once": 1}, "Opened": {"Loop": 2}}"#);
    assert_eq!(sounds, [Sound::Once(1), Sound::Loop(2), Sound::Loop(2)]);
    assert_eq!(rows::<Vec<u8>>(r#"{"*": [1, 2], "Jammed": []}"#), [vec![1, 2], vec![1, 2], vec![]]);
    assert_eq!(rows::<Option<u8>>(r#"{"Passable": 1, "Jammed": null}"#), [None, Some(1), None]);
}

#[test]
fn maps_and_wrapped_structs_are_merged_too() {
    #[derive(Clone, Deserialize)]
    struct Wrapped(Look);
    #[derive(Clone, Deserialize)]
    struct Flattened {
        #[serde(flatten)]
        look: Look,
    }
    let jammed = look("red", false, Some("wind"));
    assert_eq!(rows::<Wrapped>(JSON)[2].0, jammed);
    assert_eq!(rows::<Flattened>(JSON)[2].look, jammed);
    assert_eq!(rows::<Option<Look>>(JSON)[2], Some(jammed));
    let loot = rows::<BTreeMap<u8, u8>>(r#"{"*": {"1": 1, "2": 1}, "Opened": {"2": 5}}"#);
    assert_eq!(loot[2], BTreeMap::from([(1, 1), (2, 5)]));
}

#[test]
fn a_misspelt_state_gets_the_nearest_name() {
    assert_all_refuse("Jammed", "Jamed", "`Door` has no state `Jamed`; did you mean `Jammed`?");
    assert_all_refuse("Passable", "PASSABLE", "did you mean `Passable`?");
    assert_all_refuse("Jammed", "Xyz", "`Xyz`; expected one of `Closed`, `Passable`, `Opened`, `Jammed`");
}

#[test]
fn a_misspelt_field_does_not_fall_back_to_the_inherited_value() {
    assert_all_refuse(
        "sound",
        "suond",
        "in the state `Opened`: unknown field `suond`; did you mean `sound`? (from `Passable`)",
    );
}

#[test]
fn a_wrong_value_names_the_state_the_field_and_its_entry() {
    assert_all_refuse(
        "false",
        "0",
        "in the field `solid` of the state `Opened` (from `Passable`): invalid type: integer `0`",
    );
    assert_all_refuse("\"red\"", "7", "in the field `colour` of the state `Jammed`: invalid type");
}

#[test]
fn what_is_missing_is_named() {
    let error = toml::from_str::<Looks>(&TOML.replace("solid = true", "")).unwrap_err().to_string();
    assert!(error.contains("in the state `Closed`: missing field `solid`"), "{error}");
    let error = toml::from_str::<StateTable<Door, u8>>("Closed = 1").unwrap_err().to_string();
    assert!(error.contains("in the state `Opened`: it has no entry, and inherits none"), "{error}");
    let error = serde_json::from_str::<Looks>(r#"{"*": "red"}"#).unwrap_err().to_string();
    assert!(error.contains("in the state `Closed`: expected fields with names (from `*`)"), "{error}");
}

#[test]
fn a_state_or_a_field_given_twice_is_an_error() {
    let error = |json: &str| serde_json::from_str::<Looks>(json).unwrap_err().to_string();
    assert!(error(&JSON.replace("Jammed", "Opened")).starts_with("`Opened` is given twice"));
    assert!(error(&JSON.replace("Jammed", "*")).starts_with("`*` is given twice"));
    assert!(error(&JSON.replace("\"red\"", "\"red\", \"colour\": \"pink\"")).contains("duplicate field `colour`"));
    let error = ron::from_str::<Looks>(&RON.replace("Jammed", "Shut")).unwrap_err().to_string();
    assert!(error.contains("the state `Closed` is given twice, as `Shut` and as `Closed`"), "{error}");
}

#[test]
fn files_from_windows_read_the_same() {
    let folder = tempfile::tempdir().unwrap();
    let write = |text: &str| {
        let path = folder.path().join("looks");
        fs::write(&path, format!("\u{feff}{}", text.replace('\n', "\r\n"))).unwrap();
        path
    };
    let expected: Looks = toml::from_str(TOML).unwrap();
    assert_eq!(Looks::read(write(TOML), |text| toml::from_str(text)).unwrap(), expected);
    assert_eq!(Looks::read(write(JSON), |text| serde_json::from_str(text)).unwrap(), expected);
    assert_eq!(Looks::read(write(RON), |text| ron::from_str(text)).unwrap(), expected);
}

#[test]
fn reloading_takes_a_good_file_and_outlasts_a_bad_one() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("looks.toml");
    let mut looks: Looks = toml::from_str(TOML).unwrap();
    let error = looks.reload(&path, |text| toml::from_str(text)).unwrap_err();
    assert_eq!(error.kind(), SaveErrorKind::Io(std::io::ErrorKind::NotFound));

    fs::write(&path, TOML.replace("gold", "green")).unwrap();
    looks.reload(&path, |text| toml::from_str(text)).unwrap();
    assert_eq!(looks[Opened].colour, "green");

    for bad in [TOML.replace("Jammed", "Jamed"), TOML.replace("\"red\"", "7"), "[".into(), String::new()] {
        fs::write(&path, bad).unwrap();
        let error = looks.reload(&path, |text| toml::from_str(text)).unwrap_err();
        assert!(error.kind() == SaveErrorKind::BadTable && error.to_string().contains("looks.toml"), "{error}");
        assert_eq!(looks[Opened].colour, "green");
    }
}
