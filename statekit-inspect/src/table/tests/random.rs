//! Random edits of files in every style. What is saved must hold the values that were set, and every comment
//! but those inside a list, which go with their items.

use std::collections::BTreeMap;

use proptest::collection::{btree_map, vec};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value as Json, json};

use super::fixture::Game;

const FILES: [&str; 5] = [
    "# c1\n[Closed] # c2\na = 1 # c3\n[Opened.a]\na = [1, 2,] # c4\n[Closed.b]\nb.a = 1\n# c5\n[Closed.b.b.b]\na = 2",
    "Closed.a.a = 1 # c1\r\nOpened = { a.a = 1, b = [[1], {a = 2}], a.b = {} }\nClosed.b = [\r\n 1,\n 2\n]\r\n\
     ['@x']\nClosed = {\n  a = 1\n  , b = 2,\n}\n[Closed.a.b] # c2\n",
    "[[Closed.a]] # item\na = 1\n[Closed.a.b.a]\nb = 1\n[Opened]\n[[Closed.a]]\n[[Closed.a.b]]\na = 1 # item\n\
     [[Closed.a.b]]\nb = 1\n['@x'.Locked.a]\n# c3\n",
    "Closed.a = [ # list\n  # item\n  1, 2, # item\n  { a = 1 } # item\n  , [1,\n2] # item\n  # list\n]\nClosed.b = [ # list\n] # c1\n",
    r#"{"Closed": {"a": [1, {"a": 2}, "x", true], "b": {"a": {}}}, "@x": {"Opened": {"a": 1}}}"#,
];

fn values() -> impl Strategy<Value = Json> {
    let leaf = select(vec![json!(1), json!(2), json!(true), json!("é\\\"'\r\n]=")]);
    leaf.prop_recursive(3, 8, 3, |inner| {
        let map = btree_map(select(vec!["a", "b", "c d"]), inner.clone(), 0..3).prop_map(|map| json!(map));
        prop_oneof![vec(inner, 0..4).prop_map(Json::from), vec(map.clone(), 1..4).prop_map(Json::from), map]
    })
}

fn cells() -> impl Strategy<Value = String> {
    let entries = select(vec!["Closed", "Closed", "Closed", "Opened", "*", "x.Closed", "x.Locked"]);
    (entries, select(vec!["a", "b"])).prop_map(|(entry, field)| format!("{entry}.{field}"))
}

fn cells_in(text: &str) -> BTreeMap<String, Json> {
    let mut file: BTreeMap<String, Json> = serde_json::from_str(text).unwrap_or_else(|_| toml::from_str(text).unwrap());
    let members = |map: Json| map.as_object().cloned().unwrap();
    let object = file.remove("@x").into_iter().flat_map(members).map(|(state, entry)| (format!("x.{state}"), entry));
    let fields = |(state, entry)| members(entry).into_iter().map(move |(key, value)| (format!("{state}.{key}"), value));
    file.into_iter().chain(object).flat_map(fields).collect()
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_save_holds_the_edits_and_the_comments(
        text in select(&FILES[..]),
        edits in vec((cells(), proptest::option::weighted(0.7, values())), 1..6),
    ) {
        let game = if text.starts_with('{') { Game::<BTreeMap<String, Json>>::json(text) } else { Game::toml(text) };
        let mut expected = cells_in(text);
        for (cell, value) in edits {
            match value {
                Some(value) => game.set(&cell, value.clone()).map(|_| expected.insert(cell, value)),
                None => game.reset(&cell).map(|_| expected.remove(&cell)),
            }
            .unwrap();
        }
        let saved = game.saved();
        prop_assert_eq!(cells_in(&saved), expected, "{}", saved);
        prop_assert_eq!(saved.matches("# c").count(), text.matches("# c").count(), "{}", saved);
    }
}
