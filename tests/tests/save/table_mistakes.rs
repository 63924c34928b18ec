//! One load reports every mistake, once.

use std::collections::BTreeMap;
use std::fs;

use serde::Deserialize;
use statekit::save::StateTable;

use crate::classes::Door;
use crate::formats::{Format, assert_mistakes};

#[derive(Debug, Clone, Deserialize)]
#[expect(dead_code, reason = "these tables never load")]
struct Look {
    colour: String,
    solid: bool,
    size: Size,
    #[serde(default)]
    next: Vec<statekit::Id<Door>>,
    #[serde(default)]
    loot: BTreeMap<String, (u8, u8)>,
}

#[derive(Debug, Clone, Deserialize)]
#[expect(dead_code, reason = "these tables never load")]
struct Size {
    width: u8,
    height: u8,
}

fn table(entries: &str) -> String {
    format!(r#"{{"*": {{"colour": "red", "solid": true, "size": {{"width": 1, "height": 2}}}}, {entries}}}"#)
}

#[test]
fn mistakes_of_every_kind_are_listed_together() {
    let entries = r#""Jamed": {"solid": 1}, "Xyz": {}, "Passable": {"color": "red", "colour": 7},
        "@north": {"Opend": {}, "Closed": {"size": {"width": -1}}}"#;
    assert_mistakes::<Look>(
        &table(entries),
        &[
            "`Door` has no state `Jamed`; did you mean `Jammed`? (in the table of `Door`)",
            "`Door` has no state `Xyz`",
            "in the field `solid` of the state `Jammed` (from `Jamed`): invalid type",
            "in the state `Opened`: unknown field `color`; did you mean `colour`? (from `Passable`)",
            "in the field `colour` of the state `Opened` (from `Passable`): invalid type",
            "did you mean `Opened`? (for the object `north` in the table of `Door`)",
            "in the field `size.width` of the state `Closed`: invalid value",
            "in the field `size` of the state `Closed`: missing field `height` (for the object `north`",
        ],
    );
}

#[test]
fn every_missing_field_is_listed_for_its_state_and_not_for_its_objects() {
    let entries = r#"{"Closed": {"solid": true}, "@north": {"*": {"next": []}},
        "Passable": {"colour": "red", "solid": true, "size": {"width": 1, "height": 2}}}"#;
    assert_mistakes::<Look>(entries, &["`Closed`: missing field `colour`", "`Closed`: missing field `size`"]);
}

#[test]
fn every_wrong_element_is_listed() {
    let entries = r#""Jammed": {"next": ["Ajar", "Closed", "Shutt"], "loot": {"a": [1], "b": [1, 300]}, "solid": 0}"#;
    assert_mistakes::<Look>(&table(entries), &["`next[0]`", "`next[2]`", "`loot.a`", "`loot.b[1]`", "`solid`"]);
}

#[test]
fn a_long_list_of_wrong_elements_is_cut_short() {
    let entries = format!(r#""Jammed": {{"next": {:?}}}"#, [0; 500]);
    assert_eq!(Format::Json.rows::<Look>(&table(&entries)).unwrap_err().lines().count(), 100);
}

#[test]
fn an_object_given_twice_is_a_mistake() {
    let error = Format::Json.rows::<Look>(&table(r#""@a": {}, "@a": {"@b": {}}, "@c": {"@d": {}}"#)).unwrap_err();
    assert!(error.contains("`@a` is given twice") && error.contains("has no state `@d`"), "{error}");
}

#[test]
fn a_fault_of_syntax_names_its_entry_and_its_line() {
    let error = Format::Json.rows::<Look>(&table("\n\"Opened\": {\"solid\": tru}")).unwrap_err();
    assert!(error.contains("in the entry `Opened`") && error.contains("line 2"), "{error}");
}

#[test]
fn a_file_in_another_encoding_is_to_be_saved_as_utf8() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("names.toml");
    fs::write(&path, b"Closed = 'shut'\n'*' = 'caf\xe9'").unwrap();
    let error = StateTable::<Door, String>::read(&path, |text| toml::from_str(text)).unwrap_err().to_string();
    assert!(error.ends_with("names.toml`: it is not UTF-8 text at line 2; save it as UTF-8"), "{error}");

    for encode in [u16::to_le_bytes, u16::to_be_bytes] {
        fs::write(&path, Vec::from_iter("'*' = 'a'".encode_utf16().flat_map(encode))).unwrap();
        let error = StateTable::<Door, String>::read(&path, |text| toml::from_str(text)).unwrap_err().to_string();
        assert!(error.ends_with("at line 1; save it as UTF-8"), "{error}");
    }
}
