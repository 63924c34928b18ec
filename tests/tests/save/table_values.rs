//! A field of a table reads as it would straight from its format.

use std::collections::BTreeMap;
use std::fmt::Debug;

use ron::ser::PrettyConfig;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use statekit::save::StateTable;

use crate::classes::Door;
use crate::classes::door::DoorState;

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Row<T> {
    field: T,
}

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
enum Item {
    Crowbar,
    Key(String),
    Coins(u8, u8),
    Rope { length: u8 },
    Bag(Vec<Item>),
    Map(Point),
}

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
struct Point {
    x: i8,
}

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
struct Newtype<T>(T);

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Rgb(u8, u8, u8);

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind")]
enum Tagged {
    Light { radius: f32 },
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
enum Untagged {
    Number(u8),
    Text(String),
}

type Table<T> = StateTable<Door, Row<T>>;

#[track_caller]
fn survives_ron<T: Serialize + DeserializeOwned + PartialEq + Debug>(written: &BTreeMap<&str, Row<T>>, names: &[bool]) {
    for &names in names {
        let text = ron::ser::to_string_pretty(written, PrettyConfig::new().struct_names(names)).unwrap();
        assert_eq!(ron::from_str::<Table<T>>(&text).expect(&text)[DoorState::Jammed], written["*"]);
    }
}

#[track_caller]
fn survives<T: Serialize + DeserializeOwned + PartialEq + Debug>(field: T) {
    survives_with_ron_names(field, &[false, true]);
}

#[track_caller]
fn survives_with_ron_names<T: Serialize + DeserializeOwned + PartialEq + Debug>(field: T, names: &[bool]) {
    let written = BTreeMap::from([("*", Row { field })]);
    let (json, toml) = (serde_json::to_string(&written).unwrap(), toml::to_string(&written).unwrap());
    assert_eq!(serde_json::from_str::<Table<T>>(&json).expect(&json)[DoorState::Jammed], written["*"]);
    assert_eq!(toml::from_str::<Table<T>>(&toml).expect(&toml)[DoorState::Jammed], written["*"]);
    survives_ron(&written, names);
}

#[test]
fn every_kind_of_variant_survives() {
    survives(Item::Crowbar);
    survives(Some(Item::Key("brass".into())));
    survives([Item::Coins(1, 2), Item::Rope { length: 3 }, Item::Bag(vec![Item::Crowbar]), Item::Map(Point { x: 1 })]);
    survives_with_ron_names(Tagged::Light { radius: 0.1 }, &[false]);
    survives((Untagged::Number(1), Untagged::Text("one".into())));
    survives(DoorState::Opened);
}

#[test]
fn every_kind_of_struct_survives() {
    survives((Point { x: -1 }, Rgb(1, 2, 3), Newtype(0.1_f32), Newtype(Point { x: 1 }), Newtype(Item::Crowbar)));
    survives((Newtype((1, 2)), Newtype(Rgb(1, 2, 3)), Newtype(Some(1))));
}

/// Without its name, RON's `([1])` is recorded just like JSON's `[[1]]`.
#[test]
fn a_newtype_around_a_list_or_a_newtype_survives() {
    survives((Newtype(vec![1]), Newtype(vec![1, 2]), Newtype(vec![vec![1]]), Newtype([1]), Newtype(Newtype(1))));
    let error = ron::from_str::<Table<Newtype<Vec<u8>>>>(r#"{"*": (field: ([1, "2"]))}"#).unwrap_err().to_string();
    assert!(error.contains("in the field `field[1]`"), "{error}");
}

#[test]
fn scalars_and_keys_survive() {
    survives((0.1_f32, 0.1_f64, i64::MIN, 'é', true));
    survives((BTreeMap::from([(-1, 2)]), BTreeMap::from([(Item::Crowbar, 2)]), BTreeMap::from([(Newtype(1), 2)])));
    survives_ron(
        &BTreeMap::from([("*", Row { field: (BTreeMap::from([((1, 2), u64::MAX)]), Some(None::<u8>)) })]),
        &[false],
    );
}

#[test]
fn designers_can_write_inf_and_whole_numbers_for_floats() {
    let table: Table<[f32; 2]> = toml::from_str("'*'.field = [inf, 3]").unwrap();
    assert_eq!(table[DoorState::Closed].field, [f32::INFINITY, 3.0]);
}

#[test]
fn an_error_inside_a_field_gives_its_path() {
    let error = |text| toml::from_str::<Table<Vec<Item>>>(text).unwrap_err().to_string();
    let unknown = error("'*'.field = ['Crowbar', 'Crowbra']");
    assert!(unknown.contains("`field[1]` of the state `Closed` (from `*`): unknown variant `Crowbra`"), "{unknown}");
    let nested = error("'*'.field = [{ Map = { x = 1, y = 2 } }]");
    assert!(nested.contains("`field[0].Map`") && nested.contains("unknown field `y`"), "{nested}");
}
