//! What serde reads from its own buffer, where it would let a mistake pass.

use std::cell::Cell;
use std::collections::{BTreeMap, HashMap};

use serde::Deserialize;
use statekit::Destination;
use statekit::save::StateTable;

use crate::classes::Door;
use crate::formats::{Format, assert_mistakes, rows_in_all};

#[derive(Debug, Clone, PartialEq, Deserialize)]
struct With<T> {
    solid: bool,
    #[serde(flatten)]
    rest: T,
}

#[derive(Debug, Clone, PartialEq, Deserialize)]
struct Sound {
    #[serde(alias = "gain")]
    volume: f32,
    echo: Option<Echo>,
}

#[derive(Debug, Clone, PartialEq, Deserialize)]
struct Echo {
    delay: Option<f64>,
}

#[derive(Debug, Clone, PartialEq, Deserialize)]
struct Row<T> {
    field: T,
}

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(tag = "kind")]
enum Motion {
    Swing { angle: f32, creak: Option<bool> },
    Slide { length: u8 },
}

fn table(entries: &str) -> String {
    format!(r#"{{"*": {{"solid": true, "volume": 1.0}}, {entries}}}"#)
}

#[test]
fn a_misspelt_field_beside_a_flatten_is_a_mistake() {
    for (entries, expected) in [
        (r#""Opened": {"soild": false}"#, "in the state `Opened`: unknown field `soild`; did you mean `solid`?"),
        (r#""Passable": {"volmue": 2.0}, "Opened": {"solid": false}"#, "did you mean `volume`? (from `Passable`)"),
        (r#""@a": {"Jammed": {"xyz": 1}}"#, "unknown field `xyz`"),
        (r#""Closed": {"echo": {"dealy": 1.0}}"#, "in the field `echo` of the state `Closed`: unknown field `dealy`"),
    ] {
        assert_mistakes::<With<Sound>>(&table(entries), &[expected]);
    }
    let nested = r#"{"*": {"field": [{"solid": true, "volume": 1.0, "ehco": {}}]}}"#;
    assert_mistakes::<Row<Vec<With<Sound>>>>(
        nested,
        &["`field[0]` of the state `Closed` (from `*`): unknown field `ehco`"],
    );
}

#[test]
fn a_field_of_an_inherited_variant_is_no_mistake() {
    let text = r#"{"*": {"kind": "Swing", "angle": 1.0}, "Closed": {"solid": true},
        "Passable": {"solid": false, "kind": "Slide", "length": 2}}"#;
    assert_eq!(rows_in_all::<With<Motion>>(text)[2].rest, Motion::Slide { length: 2 });
    // No state is of the variant that `*` has.
    let unused = text.replace(r#""solid": true"#, r#""solid": true, "kind": "Slide", "length": 1"#);
    assert_eq!(rows_in_all::<With<Motion>>(&unused)[0].rest, Motion::Slide { length: 1 });
    assert_mistakes::<With<Motion>>(&text.replace("2}", r#"2, "angle": 3.0}"#), &["unknown field `angle`"]);
}

#[test]
fn a_flattened_map_takes_any_key() {
    let rows = rows_in_all::<With<BTreeMap<String, serde_json::Value>>>(&table(r#""Opened": {"any": {"thing": 1}}"#));
    assert_eq!(rows[2].rest.keys().collect::<Vec<_>>(), ["any", "volume"]);
    let rows = Format::Json.rows::<With<BTreeMap<String, ron::Value>>>(&table(r#""Opened": {"any": {"thing": 1}}"#));
    assert_eq!(rows.unwrap()[2].rest.len(), 2);
}

#[test]
fn yamls_merge_key_is_a_mistake() {
    let text = "'*': &base {solid: true, volume: 1}\nOpened: {<<: *base}";
    for error in [
        Format::Yaml.rows::<With<Sound>>(text).unwrap_err(),
        Format::Yaml.rows::<With<HashMap<String, serde_json::Value>>>(text).unwrap_err(),
        Format::Yaml.rows::<With<Sound>>(&text.replace("*base", "[*base]")).unwrap_err(),
        Format::Yaml.rows::<Echo>("'*': &base {delay: 1}\nOpened: {<<: *base}").unwrap_err(),
    ] {
        assert!(error.contains("`Opened`") && error.contains("YAML's merge key"), "{error}");
    }
}

#[test]
fn a_number_that_overflows_its_float_is_a_mistake() {
    let too_large = "e40` is too large for an `f32`";
    assert_mistakes::<Row<f32>>(r#"{"*": {"field": 1e40}}"#, &[too_large]);
    assert_mistakes::<Row<Vec<Option<f32>>>>(r#"{"*": {"field": [1.0, -1e40]}}"#, &["`field[1]`"]);
    assert_mistakes::<With<Sound>>(&table(r#""Opened": {"gain": 1e40}"#), &["`gain` of the state `Opened`: `1e40`"]);
    assert_mistakes::<Row<Motion>>(r#"{"*": {"field": {"kind": "Swing", "angle": 1e40}}}"#, &[too_large]);
    let wide = rows_in_all::<With<Sound>>(&table(r#""Opened": {"echo": {"delay": 1e40}}"#));
    assert_eq!(wide[1].rest.echo, Some(Echo { delay: Some(1e40) }));
    for (format, text) in
        [(Format::Toml, "'*' = 1e999"), (Format::Json, r#"{"*": 1e999}"#), (Format::Yaml, "'*': 1e999")]
    {
        assert!(format.rows::<f64>(text).is_err(), "{format:?}");
    }
}

#[test]
fn an_f32_is_the_one_nearest_to_its_digits() {
    assert_eq!(rows_in_all::<f32>(r#"{"*": 7.038531e-26}"#)[0], 7.038531e-26);
    assert_eq!(rows_in_all::<f32>(r#"{"*": 3.4028235e38}"#)[0], f32::MAX);
}

#[test]
fn a_misspelt_label_is_a_mistake_in_a_table_and_not_in_a_save() {
    let no_label = "the state `Jammed` of `Door` has no label `bgein`";
    assert_mistakes::<Row<Destination<Door>>>(r#"{"*": {"field": "Jammed.bgein"}}"#, &[no_label]);
    assert_mistakes::<Vec<Destination<Door>>>(r#"{"*": ["Jammed.begin", "Jammed.bgein"]}"#, &[no_label]);
    let flattened = r#"{"*": {"solid": true, "field": "Closed"}, "Jammed": {"field": "Jammed.bgein"}}"#;
    assert_mistakes::<With<Row<Destination<Door>>>>(flattened, &[no_label]);
    let saved: Destination<Door> = serde_json::from_str(r#""Jammed.bgein""#).unwrap();
    assert_eq!(saved.to_string(), "Jammed.begin");
}

thread_local! {
    static READS: Cell<usize> = const { Cell::new(0) };
}

#[derive(Deserialize)]
#[serde(from = "u8")]
struct Counted;

impl From<u8> for Counted {
    fn from(_: u8) -> Self {
        READS.set(READS.get() + 1);
        Self
    }
}

/// Four times the items must take less than six times the reads.
#[track_caller]
fn assert_close_to_linear<P: serde::de::DeserializeOwned>(item: fn(usize) -> String, around: &str) {
    let reads = |count| {
        READS.set(0);
        let text = around.replace("ITEMS", &Vec::from_iter((0..count).map(item)).join(","));
        serde_json::from_str::<StateTable<Door, P>>(&text).map(|_| READS.get()).unwrap()
    };
    let (few, many) = (reads(100), reads(400));
    assert!(many < 6 * few, "{few} reads, and then {many}");
}

#[test]
#[expect(dead_code, reason = "only their reads are counted")]
fn loading_is_close_to_linear() {
    #[derive(Deserialize)]
    #[serde(tag = "kind")]
    enum Tagged {
        One { value: Counted },
        Many { items: Vec<Tagged> },
    }
    #[derive(Deserialize)]
    struct Aliased {
        #[serde(flatten)]
        sound: Sound,
        #[serde(flatten)]
        rest: HashMap<String, Counted>,
    }
    let beside = r#"{"*": {"solid": true}, "Opened": {ITEMS}}"#;
    assert_close_to_linear::<With<HashMap<String, Counted>>>(|n| format!(r#""k{n}": 1"#), beside);
    assert_close_to_linear::<With<HashMap<String, Row<Counted>>>>(|n| format!(r#""k{n}": {{"field": 1}}"#), beside);
    let aliased = r#"{"*": {ITEMS, "volume": 1}, "Opened": {"gain": 2}}"#;
    assert_close_to_linear::<Aliased>(|n| format!(r#""k{n}": 1"#), aliased);
    let one = |_| r#"{"kind": "One", "value": 1}"#.into();
    assert_close_to_linear::<Vec<Tagged>>(one, r#"{"*": [ITEMS]}"#);
    assert_close_to_linear::<Tagged>(one, r#"{"*": {"kind": "Many", "items": [ITEMS]}}"#);
}

#[test]
fn a_typo_is_found_far_down_a_long_list() {
    let items = [r#"{"kind": "Slide", "length": 1}"#; 300].join(",");
    let text =
        format!(r#"{{"*": {{"solid": true, "field": [{items}, {{"kind": "Swing", "angle": 1.0, "craek": true}}]}}}}"#);
    assert_mistakes::<With<Row<Vec<Motion>>>>(
        &text,
        &["`field[300]` of the state `Closed` (from `*`): unknown field `craek`"],
    );
}
