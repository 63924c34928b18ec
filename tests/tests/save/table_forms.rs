//! Ways to write a value that a format takes, and that its writer may never produce.

use std::collections::BTreeMap;
use std::fmt::{self, Debug, Formatter};

use serde::de::value::MapAccessDeserializer;
use serde::de::{DeserializeOwned, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use statekit::save::StateTable;
use statekit::{State, Stateful};

use crate::classes::Door;
use crate::formats::Format::{self, Json, Ron, Toml, Yaml};
use crate::formats::{assert_mistakes, rows_in_all};

#[derive(Debug, Clone, PartialEq, Deserialize)]
struct Row<T> {
    field: T,
}

#[derive(Debug, Clone, PartialEq, Deserialize)]
struct Newtype<T>(T);

#[derive(Debug, Clone, PartialEq, Deserialize)]
enum Effect {
    None,
    Null,
    False,
    Pair(u8, u8),
    Glow {
        #[serde(default)]
        radius: u8,
    },
}

#[derive(Debug, Clone, PartialEq, Deserialize)]
struct Look {
    #[serde(alias = "color", alias = "hue")]
    colour: String,
    solid: bool,
}

fn table_with(format: Format, field: &str) -> String {
    match format {
        Toml => format!("'*'.field = {field}"),
        Json => format!(r#"{{"*": {{"field": {field}}}}}"#),
        Yaml => format!("'*':\n  field: {field}"),
        _ => format!(r#"{{"*": (field: {field})}}"#),
    }
}

#[track_caller]
fn assert_like_the_loader<T: DeserializeOwned + Clone + PartialEq + Debug>(format: Format, fields: &[&str]) {
    for text in fields.iter().map(|field| table_with(format, field)) {
        let plain: BTreeMap<String, Row<T>> = format.load(&text).unwrap();
        assert_eq!(format.rows::<Row<T>>(&text).unwrap()[0], plain["*"], "{text}");
    }
}

#[test]
fn variants_read_in_all_their_forms() {
    assert_like_the_loader::<Effect>(Ron, &["None", "Null", "Glow()", "Glow(radius: 1,)", "r#Pair(1, 2)"]);
    assert_like_the_loader::<Option<Effect>>(Ron, &["None", "Some(None)"]);
    assert_like_the_loader::<Effect>(Yaml, &["Null", "False", "!None", "!Glow", "!Glow {radius: 1}", "!Pair [1, 2]"]);
    assert_like_the_loader::<Effect>(Toml, &["{ None = {} }", "{ None = [] }", "{ Pair = { 0 = 1, 1 = 2 } }"]);
    assert_like_the_loader::<Effect>(Json, &[r#"{"None": null}"#, r#"{"Glow": [1]}"#]);
}

#[test]
fn other_values_read_in_all_their_forms() {
    assert_like_the_loader::<Vec<u8>>(Yaml, &["", "!Tag [0x10]"]);
    assert_like_the_loader::<u128>(Yaml, &["18446744073709551616"]);
    assert_like_the_loader::<toml::value::Datetime>(Toml, &["1979-05-27"]);
    assert_like_the_loader::<toml::Value>(Toml, &["[1979-05-27]"]);
    assert_like_the_loader::<ron::Value>(Ron, &["[1, -1, 0.5, 'a', None, (), (x: 1)]"]);
    assert_like_the_loader::<std::ops::Range<u8>>(Ron, &["1..3", "(start: 1, end: 3)"]);
    assert_like_the_loader::<serde_norway::Value>(Yaml, &["!Tag {a: 1}"]);
}

#[test]
fn names_in_a_dynamic_value_read_as_in_ron_or_are_refused() {
    assert_like_the_loader::<ron::Value>(Ron, &["Gold", "[Some(Gold)]", r#"{"chest": (gold: 1)}"#]);
    let alike = ["Point(x: 1)", "Point((x: 1))", r#"Point({"x": 1})"#, "Coins(1)", "{Coins: 1}", "{a: 1, b: 2}"];
    for field in ["Pair(1, 2)", "List([1, 2])", "Empty()"].into_iter().chain(alike) {
        let error = Ron.rows::<Row<ron::Value>>(&table_with(Ron, field)).unwrap_err();
        assert!(error.contains("`field` of the state `Closed`") && error.contains("leave it out"), "{error}");
    }
}

#[test]
fn a_named_struct_that_rons_loader_would_drop_is_refused() {
    #[derive(Debug, Clone, PartialEq, Deserialize)]
    #[serde(tag = "kind")]
    enum Prize {
        Chest { row: Row<Option<u8>> },
    }
    let text = table_with(Ron, r#"(kind: "Chest", row: Row(field: Some(1)))"#);
    let plain: BTreeMap<String, Row<Prize>> = Ron.load(&text).unwrap();
    assert_eq!(plain["*"].field, Prize::Chest { row: Row { field: None } });
    let error = Ron.rows::<Row<Prize>>(&text).unwrap_err();
    assert!(error.contains("`Closed`") && error.contains("unknown field `Row`"), "{error}");
}

#[test]
fn a_type_that_takes_text_or_a_struct_may_have_its_name_in_ron() {
    #[derive(Debug, Clone, PartialEq)]
    struct Either(Look);

    impl<'de> Deserialize<'de> for Either {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            deserializer.deserialize_any(EitherVisitor)
        }
    }

    struct EitherVisitor;

    impl<'de> Visitor<'de> for EitherVisitor {
        type Value = Either;

        fn expecting(&self, f: &mut Formatter<'_>) -> fmt::Result {
            f.write_str("a look")
        }

        fn visit_map<M: MapAccess<'de>>(self, map: M) -> Result<Either, M::Error> {
            Look::deserialize(MapAccessDeserializer::new(map)).map(Either)
        }
    }

    assert_like_the_loader::<Either>(Ron, &[r#"Look(colour: "red", solid: true)"#]);
    let rows = rows_in_all::<Either>(r#"{"*": {"colour": "red", "solid": true}, "Opened": {"solid": false}}"#);
    assert_eq!(rows[2].0, Look { colour: "red".into(), solid: false });
}

#[test]
fn a_bare_name_in_ron_can_be_a_state() {
    let rows = Ron.rows::<Row<State<Ghost>>>(&table_with(Ron, "Seen")).unwrap();
    assert_eq!(rows[0].field.name(), "Seen");
}

#[test]
fn a_number_as_a_tag_in_yaml_is_a_name() {
    #[derive(Debug, Clone, PartialEq, Deserialize)]
    #[serde(tag = "tier")]
    enum Lock {
        #[serde(rename = "1")]
        Simple,
        #[serde(rename = "2")]
        Sturdy,
    }
    assert_like_the_loader::<Lock>(Yaml, &["{tier: 1}", "{tier: 2}"]);
}

#[test]
fn an_empty_table_is_the_same_in_every_format() {
    for (format, text) in [(Toml, ""), (Json, "{}"), (Yaml, "# nothing yet"), (Ron, "()")] {
        assert_eq!(format.rows::<Option<u8>>(text), Ok(vec![None; 3]), "{format:?}");
        assert!(format.rows::<Look>(text).unwrap_err().contains("`Closed`: missing field `colour`"), "{format:?}");
    }
}

#[test]
fn a_list_of_one_keeps_its_brackets() {
    for format in [Toml, Json, Yaml] {
        assert_like_the_loader::<Newtype<serde_json::Value>>(format, &["[1]", "[[1]]"]);
        assert!(format.rows::<Row<Newtype<u8>>>(&table_with(format, "[1]")).unwrap_err().contains("`Closed`"));
    }
    assert_like_the_loader::<Newtype<Vec<Vec<u8>>>>(Ron, &["([])", "([[]])", "([[1]])"]);
}

#[test]
fn ron_may_leave_out_the_parentheses_of_a_newtype() {
    type Lists = (Newtype<u8>, Newtype<Vec<u8>>, Newtype<Vec<(u8, u8)>>);
    let text = format!("#![enable(unwrap_newtypes)]\n{}", table_with(Ron, "(1, [2], [(3, 4)])"));
    assert_eq!(Ron.rows::<Row<Lists>>(&text).unwrap()[0].field, (Newtype(1), Newtype(vec![2]), Newtype(vec![(3, 4)])));
}

#[test]
fn yaml_text_that_reads_as_a_number_is_refused_and_not_respelt() {
    let error = Yaml.rows::<Row<String>>(&table_with(Yaml, "1.10")).unwrap_err();
    assert!(error.contains("`field` of the state `Closed`") && error.contains("in quotes"), "{error}");
}

#[test]
fn an_entry_with_no_fields_inherits_all() {
    let look = Look { colour: "red".into(), solid: true };
    let ron = r#"#![enable(implicit_some)] {"*": (colour: "red", solid: true), Opened: (), Jammed: Look()}"#;
    assert_eq!(Ron.rows::<Option<Look>>(ron).unwrap()[1..], [Some(look.clone()), Some(look.clone())]);
    assert_eq!(Ron.rows::<serde_json::Value>(r#"{"*": (a: 1), Opened: ()}"#).unwrap()[1]["a"], 1);
    assert_eq!(Yaml.rows::<Look>("'*': !Look {colour: red, solid: true}\nOpened:").unwrap()[1], look);
}

#[test]
fn a_field_overrides_itself_under_any_alias() {
    #[derive(Debug, Clone, PartialEq, Deserialize)]
    struct Flattened {
        size: u8,
        #[serde(flatten)]
        look: Look,
    }
    let table = r#"{"*": {"colour": "a", "solid": true}, "Opened": {"color": "b"}, "Jammed": {"hue": "c"}}"#;
    let colours = rows_in_all::<Look>(table).into_iter().map(|look| look.colour);
    assert_eq!(colours.collect::<Vec<_>>(), ["a", "b", "c"]);
    let flattened = rows_in_all::<Flattened>(&table.replace("true", r#"true, "size": 1"#));
    assert_eq!(flattened.into_iter().map(|row| row.look.colour).collect::<Vec<_>>(), ["a", "b", "c"]);

    let both = table.replace(r#""hue": "c""#, r#""hue": "c", "color": "d""#);
    assert_mistakes::<Look>(&both, &["in the state `Jammed`: duplicate field `colour`"]);
}

#[test]
fn a_key_overrides_itself_under_any_alias() {
    let loot = rows_in_all::<BTreeMap<statekit::Id<Door>, u8>>(r#"{"*": {"Shut": 1}, "Opened": {"Closed": 2}}"#);
    assert_eq!(loot[1].values().collect::<Vec<_>>(), [&2]);
}

#[derive(Stateful)]
struct Ghost {
    #[state]
    state: State<Self>,
}

#[statekit::states]
mod ghost {
    #[state]
    impl Seen for super::Ghost {}
}

#[test]
fn yaml_can_name_the_null_state() {
    let table: StateTable<Ghost, u8> = Yaml.load("Null: 1\nSeen: 2").unwrap();
    assert_eq!(table[ghost::GhostState::Null], 1);
}
