//! Random types and values, against each format's own loader and from one format to another.
//!
//! `STATEKIT_FUZZ_CASES` sets the number of cases.

use std::collections::BTreeMap;
use std::env;

use proptest::option;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};
use ron::extensions::Extensions;
use serde::de::DeserializeOwned;
use serde::ser::SerializeStruct;
use serde::{Deserialize, Serialize, Serializer};
use serde_json::json;

use crate::formats::Format;
use crate::random_types::{Data, Kind, Newtype, Part, Type, part, types, value};

const FORMATS: [Format; 5] =
    [Format::Toml, Format::Json, Format::Yaml, Format::Ron, Format::RonWith(Extensions::IMPLICIT_SOME)];

fn buffers_a_struct(ty: &Type) -> bool {
    match ty.kind {
        Kind::Untagged => true,
        Kind::Flattened | Kind::Internal if ty.has(Kind::Record) => true,
        _ => ty.parts.iter().any(buffers_a_struct),
    }
}

fn formats_for(ty: &Type) -> impl Iterator<Item = Format> {
    // RON's loader takes the name of a struct that serde buffers for a field and drops it, which a table calls a typo.
    let named = (!buffers_a_struct(ty)).then_some(Format::RonWithNames);
    // Without their parentheses, newtypes and tuples of one cannot always be told from lists of one.
    let unwrapping = Format::RonWith(Extensions::UNWRAP_VARIANT_NEWTYPES);
    FORMATS.into_iter().chain(named).chain((!ty.has(Kind::Newtype) && !ty.has(Kind::Lone)).then_some(unwrapping))
}

fn seeded(cases: u32) -> Config {
    let cases = env::var("STATEKIT_FUZZ_CASES").map_or(cases, |cases| cases.parse().unwrap());
    Config {
        cases,
        rng_seed: RngSeed::Fixed(15),
        failure_persistence: None,
        max_shrink_iters: 200,
        ..Config::default()
    }
}

/// The entries as the format's own loader reads them.
fn plainly<T: DeserializeOwned>(format: Format, text: &str) -> Option<BTreeMap<String, T>> {
    format.load(text).ok()
}

fn types_and_values() -> impl Strategy<Value = (Type, Data)> {
    types().prop_flat_map(|ty| (Just(ty.clone()), value(&ty)))
}

#[test]
fn a_value_reads_as_its_own_loader_reads_it() {
    proptest!(seeded(600), |((ty, data) in types_and_values())| {
        for format in formats_for(&ty) {
            let Some(text) = format.write(&BTreeMap::from([("*", &data)])) else { continue };
            let Some(plain) = ty.reading(|| plainly::<Data>(format, &text)?.remove("*")) else { continue };
            match ty.reading(|| format.rows::<Data>(&text)) {
                Ok(rows) => prop_assert_eq!(&rows[2], &plain, "{:?}: {}", format, text),
                // The loader dropped part of what was written.
                Err(error) => prop_assert!(plain != data && error.contains("`Closed`"), "{format:?}: {text}\n{error}"),
            }
        }
    });
}

/// The type with one kind, at most `depth` levels in, changed to another that has parts.
fn altered(ty: &Type, depth: usize, kind: Kind) -> Type {
    match &ty.parts[..] {
        [first, second] if depth > 0 => Type { parts: [altered(first, depth - 1, kind), second.clone()].into(), ..*ty },
        _ => Type { kind, parts: [ty.clone(), ty.clone()].into() },
    }
}

#[test]
fn a_value_of_another_type_is_refused_or_read_as_the_loader_reads_it() {
    let wrappers = select(&[Kind::Newtype, Kind::Optional, Kind::List, Kind::Lone, Kind::Untagged][..]);
    proptest!(seeded(300), |((ty, data) in types_and_values(), depth in 0..3_usize, kind in wrappers)| {
        let ty = altered(&ty, depth, kind);
        for format in Format::FOUR {
            let Some(text) = format.write(&BTreeMap::from([("*", &data)])) else { continue };
            let plain = ty.reading(|| plainly::<Data>(format, &text)?.remove("*"));
            match (ty.reading(|| format.rows::<Data>(&text)), plain) {
                (Ok(rows), Some(plain)) => prop_assert_eq!(&rows[2], &plain, "{:?}: {}", format, text),
                (Ok(_), None) => {}
                (Err(error), _) => prop_assert!(error.contains("`Closed`") || !text.contains('*'), "{text}\n{error}"),
            }
        }
    });
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct Row {
    first: Part<0>,
    #[serde(alias = "other")]
    second: Part<1>,
}

/// Some of the fields of a `Row`.
#[derive(Debug, Clone)]
struct Entry {
    first: Option<Part<0>>,
    second: Option<Part<1>>,
    second_name: &'static str,
}

impl Serialize for Entry {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut row = serializer.serialize_struct("Row", 2)?;
        self.first.iter().try_for_each(|first| row.serialize_field("first", first))?;
        self.second.iter().try_for_each(|second| row.serialize_field(self.second_name, second))?;
        row.end()
    }
}

impl Entry {
    fn over(&self, inherited: &Row) -> Row {
        Row {
            first: self.first.as_ref().unwrap_or(&inherited.first).clone(),
            second: self.second.as_ref().unwrap_or(&inherited.second).clone(),
        }
    }
}

/// A complete `"*"`, and entries for `Passable`, `Opened` and `Jammed`.
fn tables() -> impl Strategy<Value = (Type, Row, [Entry; 3])> {
    (types(), types()).prop_flat_map(|(first, second)| {
        let ty = Type { kind: Kind::Record, parts: [first, second].into() };
        let entry = (option::of(part(&ty)), option::of(part(&ty)), select(&["second", "other"][..]))
            .prop_map(|(first, second, second_name)| Entry { first, second, second_name });
        let all = (part(&ty), part(&ty)).prop_map(|(first, second)| Row { first, second });
        (Just(ty), all, [entry.clone(), entry.clone(), entry])
    })
}

#[test]
fn inheritance_gives_the_same_rows_in_every_format() {
    proptest!(seeded(120), |((ty, all, [passable, opened, jammed]) in tables())| {
        let passable_row = passable.over(&all);
        let opened_row = opened.over(&passable_row);
        let expected = vec![all.clone(), opened_row.clone(), jammed.over(&opened_row)];
        let whole = BTreeMap::from([("a", &all), ("b", &passable_row), ("c", &opened_row), ("d", &expected[2])]);
        let all = Entry { first: Some(all.first.clone()), second: Some(all.second.clone()), second_name: "second" };
        let entries = [("*", all), ("Passable", passable), ("Opened", opened), ("Jammed", jammed)];
        let wrapped = BTreeMap::from(entries.clone().map(|(state, entry)| (state, Some(Newtype(entry)))));
        let (entries, wrapped_rows) = (BTreeMap::from(entries), expected.iter().cloned().map(Newtype).map(Some));

        // TOML leaves out a `None`, so there it would be inherited.
        let holds_values = |format: &Format| {
            let read = format.write(&whole).and_then(|text| ty.reading(|| plainly::<Row>(*format, &text)));
            let is_none = |row: &&Row| json!(row.first).is_null() || json!(row.second).is_null();
            read.is_some_and(|read| read.values().eq(whole.values().copied()))
                && !(*format == Format::Toml && whole.values().any(is_none))
        };
        for format in formats_for(&ty).filter(holds_values) {
            let text = format.write(&entries).unwrap();
            prop_assert_eq!(ty.reading(|| format.rows(&text)), Ok(expected.clone()), "{:?}: {}", format, text);
            let text = format.write(&wrapped).unwrap();
            let rows = ty.reading(|| format.rows(&text));
            prop_assert_eq!(rows, Ok(wrapped_rows.clone().collect()), "{:?}: {}", format, text);
        }
    });
}
