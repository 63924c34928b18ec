//! States as people type them and as tools rewrite them.

use serde::{Deserialize, Serialize};
use statekit::State;

use crate::classes::{Bot, bot, charging, mid_charge};
use crate::formats::{ALL, SKIPPING, TEXT, assert_loads_as};

const PARTS: [&str; 4] = [
    r#""name": "Charging""#,
    r#""data": {"Charging": {"speed": 2.5}, "Combat": {"target": 7}}"#,
    r#""timers": {"Charging": 0.75, "Combat": 0.75}"#,
    r#""code": {"waits": "us", "time": 0.5, "wait": 2, "label": "begin"}"#,
];

fn load(json: &str) -> Result<State<Bot>, String> {
    serde_json::from_str(json).map_err(|error| error.to_string())
}

/// The four parts of the first form in each of their 24 orders.
fn orders() -> impl Iterator<Item = String> {
    (0..24).map(|number| {
        let mut left = PARTS.to_vec();
        let order = [number / 6, number / 2 % 3, number % 2, 0].map(|place| left.remove(place));
        format!("{{{}}}", order.join(", "))
    })
}

#[test]
fn every_stage_of_a_state_survives_every_format() {
    for state in [State::default(), State::new(bot::Aiming), charging(&[]), mid_charge(), charging(&[0.1, 3.3])] {
        assert_loads_as(&ALL, &state, &state);
    }
}

#[test]
fn parts_come_in_any_order_and_under_aliases() {
    for json in orders() {
        assert_eq!(load(&json), Ok(mid_charge()), "{json}");
        assert_eq!(load(&json.replace("Charging", "Rushing").replace("Combat", "Fight")), Ok(mid_charge()), "{json}");
    }
}

#[test]
fn the_parts_of_the_present_form_come_in_any_order() {
    let saved = serde_json::to_value(mid_charge()).unwrap();
    let mut parts = Vec::from_iter(saved.as_object().unwrap().iter().map(|(key, value)| format!("{key:?}: {value}")));
    for seed in 0..60 {
        fastrand::Rng::with_seed(seed).shuffle(&mut parts);
        assert_eq!(load(&format!("{{{}}}", parts.join(", "))), Ok(mid_charge()), "{parts:?}");
    }
}

#[test]
fn a_name_alone_is_a_new_state() {
    let aiming = State::<Bot>::new(bot::Aiming);
    assert_loads_as(&TEXT, &"Aiming", &aiming);
    assert_loads_as(&TEXT, &"Waiting", &State::<Bot>::default());
    assert_eq!(load(r#"{"name": "Aiming", "data": {}, "timers": {}}"#), Ok(aiming));
}

#[test]
fn ron_takes_a_state_written_as_a_struct() {
    let text = r#"(name: "Charging", data: {"Combat": (target: 7), "Charging": Charging(speed: 2.5)},
        timers: {"Combat": 0.75, "Charging": 0.75}, code: (label: "begin", wait: 2, time: 0.5, waits: "us"))"#;
    assert_eq!(ron::from_str::<State<Bot>>(text).unwrap(), mid_charge());
}

#[test]
fn a_state_survives_serdes_own_buffering() {
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    #[serde(tag = "class")]
    enum Actor {
        Bot { state: State<Bot> },
    }
    let actors = [State::default(), mid_charge()].map(|state| Actor::Bot { state });
    assert_loads_as(&SKIPPING, &actors, &actors);
}

#[test]
fn mistakes_are_named() {
    for (json, reason) in [
        (r#""Charging""#, "the data of `Charging` is missing and has no `Default`"),
        (r#"{"name": "Flying"}"#, "`Bot` has no state `Flying`; expected one of `Idle`, `Aiming`, `Charging`"),
        (r#""Combat""#, "is abstract"),
        ("2", "expected a state of `Bot`: its name in quotes"),
        (r#"{"data": {}}"#, "missing field `name`"),
        (r#"{"name": "Idle", "timer": {}}"#, "unknown field `timer`"),
        (r#"{"name": "Idle", "name": "Aiming"}"#, "duplicate field `name`"),
        (r#"{"name": "Aiming", "data": {"Combat": {}}}"#, "missing field `target`"),
        (r#"{"name": "Aiming", "data": {"Combat": {"target": 1}, "Fight": {"target": 2}}}"#, "`Combat` is given twice"),
        (r#"{"data": {"Combat": {"target": 1}, "Fight": {"target": 2}}, "name": "Aiming"}"#, "`Combat` is given twice"),
        (r#"{"name": "Aiming", "timers": {"Combat": 1, "Fight": 2}}"#, "`Fight` is given twice"),
        (r#"{"name": "Aiming", "timers": {"Combat": 0, "Fight": 2}}"#, "`Fight` is given twice"),
        (r#"{"name": "Aiming", "after": {"Combat": {"elapsed": 1}, "Fight": {}}}"#, "`Fight` is given twice"),
        (r#"{"name": "Aiming", "after": {"Combat": {"elapsed": -1}}}"#, "a finite time that is not negative"),
        (
            r#"{"name": "Aiming", "data": {"Comabt": {"target": 1}}}"#,
            "data for the unknown `Comabt`, and none for `Combat`",
        ),
        (r#"{"version": 3, "name": "Idle"}"#, "the state has version 3, and this game reads 2"),
        (r#"{"name": "Aiming", "timers": {"Combat": -1}}"#, "a finite time that is not negative"),
    ] {
        let error = load(json).unwrap_err();
        assert!(error.contains(reason), "{json}: {error}");
    }
}
