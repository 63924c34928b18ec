//! State data comes back exactly, or `capture` refuses it.

use std::collections::BTreeMap;
use std::fmt::Debug;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use statekit::save::{SaveErrorKind, SaveGame};
use statekit::{State, Stateful};

use crate::classes::{cellar, read_bytes, reopened};

#[derive(Stateful)]
pub struct Jar<T> {
    #[id]
    id: &'static str,
    #[state]
    state: State<Self>,
}

#[statekit::states]
mod jar {
    use super::*;

    #[derive(Serialize, Deserialize)]
    pub struct Full<T> {
        pub value: T,
    }

    #[state(initial)]
    impl<T> Empty for Jar<T> {}

    #[state]
    impl<T> Full for Jar<T> {}
}

fn full<T>(value: T) -> Jar<T> {
    Jar { id: "jar", state: State::new(jar::Full { value }) }
}

/// Compares `Debug` output, which tells `-0.0` from `0.0`.
#[track_caller]
fn survives<T: Serialize + DeserializeOwned + Debug>(value: T) {
    let expected = format!("{value:?}");
    let mut save = SaveGame::new();
    save.capture("pantry", [&full(value)]).unwrap();
    let copies = [
        reopened(&save),
        read_bytes(serde_json::to_vec(&save).unwrap()).unwrap(),
        postcard::from_bytes(&postcard::to_allocvec(&save).unwrap()).unwrap(),
        toml::from_str(&toml::to_string(&save).unwrap()).unwrap(),
        ron::from_str(&ron::to_string(&save).unwrap()).unwrap(),
    ];
    for copy in copies {
        let mut jar = Jar::<T> { id: "jar", state: State::new(jar::Empty) };
        copy.restore("pantry", [&mut jar]).unwrap();
        assert_eq!(format!("{:?}", jar.state.data::<jar::Full<T>>().value), expected);
    }
}

#[track_caller]
fn refusal<T: Serialize + DeserializeOwned>(value: T) -> String {
    let mut save = cellar();
    let fine = Jar { id: "fine", state: State::new(jar::Empty) };
    let error = save.capture("cellar", &[fine, full(value)]).unwrap_err();
    assert_eq!((error.kind(), save), (SaveErrorKind::Unsavable, cellar()));
    let message = error.to_string();
    message.strip_prefix("cannot capture the level `cellar`:\n  object `jar`: ").expect(&message).into()
}

#[derive(Debug, Serialize, Deserialize, PartialEq, Eq, PartialOrd, Ord)]
enum Side {
    Left,
}

#[derive(Debug, Serialize, Deserialize)]
struct Wrapper<T>(T);

#[derive(Debug, Serialize, Deserialize)]
struct Pair(u8, f32);

#[derive(Debug, Serialize, Deserialize)]
enum Tree {
    Leaf,
    Weight(f32),
    Newtype(Box<Tree>),
    Tuple(Box<Tree>, u8),
    Struct { next: Box<Tree> },
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 16,
        rng_seed: RngSeed::Fixed(5),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_finite_number_and_any_text_survive(
        mut singles in prop::collection::vec(any::<u32>().prop_map(f32::from_bits), 200),
        mut doubles in prop::collection::vec(any::<u64>().prop_map(f64::from_bits), 200),
        integers: (u64, i64, u128, i128),
        text in prop::collection::vec(any::<char>(), 50).prop_map(String::from_iter),
    ) {
        singles.retain(|number| number.is_finite());
        doubles.retain(|number| number.is_finite());
        survives((singles, doubles, integers, text));
    }
}

#[test]
fn numbers_at_their_limits_survive() {
    // The last `f32` comes out wrong if it is read as an `f64` first.
    survives([-0.0, 0.1, f32::MAX, f32::MIN_POSITIVE, f32::from_bits(1), 7.038531e-26]);
    survives([-0.0, 0.1 + 0.2, f64::MAX, f64::MIN_POSITIVE, f64::from_bits(1)]);
    survives((u64::MAX, i64::MIN, u128::MAX, i128::MIN));
}

#[test]
fn text_that_looks_like_json_stays_text() {
    survives([r#"a "b" \ {[ "#.repeat(200), "\\".into(), "line\r\nend\t\0".into()]);
}

#[test]
fn keys_that_are_not_strings_survive() {
    survives((BTreeMap::from([(-1, 'a')]), BTreeMap::from([(u128::MAX, ())]), BTreeMap::from([(true, 1)])));
    survives((BTreeMap::from([('"', 1)]), BTreeMap::from([(Side::Left, 1)])));
}

#[test]
fn options_that_json_can_tell_apart_survive() {
    survives((None::<Option<u8>>, Some(Some(1)), Some([None::<u8>]), Wrapper(None::<u8>), ()));
}

#[test]
fn a_nan_is_refused_wherever_it_is() {
    assert_eq!(refusal(f32::NAN), "in `data.Full.value`: JSON cannot hold NaN");
    assert_eq!(refusal(Some(Wrapper(f64::NAN))), "in `data.Full.value`: JSON cannot hold NaN");
    assert_eq!(refusal(vec![(0, 0.0), (0, f64::NAN)]), "in `data.Full.value[1][1]`: JSON cannot hold NaN");
    assert_eq!(refusal(BTreeMap::from([(7, Pair(0, f32::NAN))])), "in `data.Full.value.7[1]`: JSON cannot hold NaN");
    let tree = Tree::Struct { next: Tree::Tuple(Tree::Weight(f32::NAN).into(), 0).into() };
    assert_eq!(refusal(tree), "in `data.Full.value.next[0]`: JSON cannot hold NaN");
}

#[test]
fn an_infinity_survives_wherever_it_is() {
    #[derive(Debug, Serialize, Deserialize)]
    #[serde(tag = "kind")]
    enum Buffered {
        Reach { far: f32, name: String },
    }

    survives((f32::INFINITY, None::<f32>, Some(f64::NEG_INFINITY), (), 7.038531e-26_f32, u128::MAX, "inf".to_owned()));
    survives(BTreeMap::from([(7, Pair(0, f32::NEG_INFINITY))]));
    survives(Tree::Struct { next: Tree::Tuple(Tree::Weight(f32::INFINITY).into(), 0).into() });
    survives(Buffered::Reach { far: f32::INFINITY, name: "a\nb".into() });
    assert!(refusal("\u{1}inf+".to_owned()).contains("stands for an infinity"));
}

#[test]
fn what_its_own_type_cannot_read_is_refused() {
    #[derive(Serialize, Deserialize)]
    #[serde(tag = "kind")]
    enum Item {
        Bag { slots: BTreeMap<u8, u32> },
    }

    #[derive(Serialize, Deserialize)]
    struct Lopsided {
        #[serde(skip_serializing)]
        _needed: u8,
    }

    assert!(refusal(Item::Bag { slots: [(1, 20)].into() }).starts_with("it would not load: in `data.Full.value`"));
    assert!(refusal(Lopsided { _needed: 1 }).ends_with("missing field `_needed`"));
}

#[test]
fn an_option_that_would_come_back_as_none_is_refused() {
    for message in [refusal(Some(None::<u8>)), refusal(Some(())), refusal(Some(Some(Wrapper(None::<u8>))))] {
        assert!(message.starts_with("in `data.Full.value`: JSON cannot tell `Some(None)`"), "{message}");
    }
}

#[test]
fn a_compound_key_is_refused() {
    for message in [refusal(BTreeMap::from([((1, 2), 3)])), refusal(BTreeMap::from([(None::<u8>, 3)]))] {
        assert!(message.starts_with("in `data.Full.value`: key must be a string"), "{message}");
    }
}

#[test]
fn data_is_refused_at_the_depth_where_reading_stops() {
    fn check(most: usize, grow: fn(Box<Tree>) -> Tree) {
        let tree = |depth| (0..depth).fold(Tree::Leaf, |tree, _| grow(tree.into()));
        survives(tree(most));
        assert!(refusal(tree(most + 1)).ends_with("`: the data is nested more than 100 levels deep"));
    }
    // The state, its `data` and the struct take three levels.
    check(97, Tree::Newtype);
    check(48, |next| Tree::Tuple(next, 0));
    check(48, |next| Tree::Struct { next });
}

#[test]
fn an_error_from_the_data_itself_is_passed_on() {
    let lock = std::sync::Mutex::new(0);
    std::panic::catch_unwind(|| {
        let _held = lock.lock();
        std::panic::resume_unwind(Box::new(()))
    })
    .unwrap_err();
    assert!(refusal(lock).contains("poison"));
}
