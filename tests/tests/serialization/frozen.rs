//! Games keep what these samples show, so none of them may ever change. The constants are of the first form.

use serde::{Deserialize, Serialize};
use statekit::State;

use crate::classes::{Bot, charging, mid_charge};
use crate::formats::assert_frozen;

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Sample {
    plain: State<Bot>,
    fresh: State<Bot>,
    waiting: State<Bot>,
    finished: State<Bot>,
}

fn sample() -> Sample {
    Sample { plain: State::default(), fresh: charging(&[]), waiting: mid_charge(), finished: charging(&[1.0, 2.0]) }
}

const JSON: &str = concat!(
    r#"{"plain":"Idle","#,
    r#""fresh":{"name":"Charging","data":{"Combat":{"target":7},"Charging":{"speed":2.5}}},"#,
    r#""waiting":{"name":"Charging","data":{"Combat":{"target":7},"Charging":{"speed":2.5}},"#,
    r#""timers":{"Combat":0.75,"Charging":0.75},"code":{"label":"begin","wait":2,"time":0.5,"waits":"us"}},"#,
    r#""finished":{"name":"Charging","data":{"Combat":{"target":7},"Charging":{"speed":2.5}},"#,
    r#""timers":{"Combat":3.0,"Charging":3.0},"code":"finished"}}"#,
);

const RON: &str = concat!(
    r#"(plain:"Idle","#,
    r#"fresh:{"name":"Charging","data":{"Combat":(target:7),"Charging":(speed:2.5)}},"#,
    r#"waiting:{"name":"Charging","data":{"Combat":(target:7),"Charging":(speed:2.5)},"#,
    r#""timers":{"Combat":0.75,"Charging":0.75},"code":{"label":"begin","wait":2,"time":0.5,"waits":"us"}},"#,
    r#"finished:{"name":"Charging","data":{"Combat":(target:7),"Charging":(speed:2.5)},"#,
    r#""timers":{"Combat":3.0,"Charging":3.0},"code":"finished"})"#,
);

const TOML: &str = r#"
plain = "Idle"

[fresh]
name = "Charging"
data = { Combat = { target = 7 }, Charging = { speed = 2.5 } }

[waiting]
name = "Charging"
data = { Combat = { target = 7 }, Charging = { speed = 2.5 } }
timers = { Combat = 0.75, Charging = 0.75 }
code = { label = "begin", wait = 2, time = 0.5, waits = "us" }

[finished]
name = "Charging"
data = { Combat = { target = 7 }, Charging = { speed = 2.5 } }
timers = { Combat = 3.0, Charging = 3.0 }
code = "finished"
"#;

const NAME_AND_DATA: &[u8] = b"\x08Charging\x02\x06Combat\x07\x08Charging\0\0\x20\x40";

const POSTCARD: &[&[u8]] = &[
    b"\x04Idle\0\0\0",
    NAME_AND_DATA,
    b"\0\0",
    NAME_AND_DATA,
    b"\x02\x06Combat\0\0\x40\x3f\x08Charging\0\0\x40\x3f",
    b"\x01\x05begin\x02\0\0\0\x3f\x02us",
    NAME_AND_DATA,
    b"\x02\x06Combat\0\0\x40\x40\x08Charging\0\0\x40\x40",
    b"\x01\0\0\0\0\0\0\0",
];

#[test]
fn json_and_postcard() {
    assert_frozen("parts", &sample(), (JSON, &POSTCARD.concat()));
    assert_eq!(serde_json::from_reader::<_, Sample>(JSON.as_bytes()).unwrap(), sample());
}

#[test]
fn no_state_is_larger_than_in_the_first_form() {
    let Sample { plain, fresh, waiting, finished } = sample();
    for (state, old) in [(plain, 0..1), (fresh, 1..3), (waiting, 3..6), (finished, 6..9)] {
        assert!(postcard::to_allocvec(&state).unwrap().len() <= POSTCARD[old].concat().len(), "{state:?}");
    }
}

#[test]
fn ron_and_toml() {
    for ron in [RON, include_str!("frozen/version-2/parts.ron")] {
        assert_eq!(ron::from_str::<Sample>(ron).unwrap(), sample());
    }
    for toml in [TOML, include_str!("frozen/version-2/parts.toml")] {
        assert_eq!(toml::from_str::<Sample>(toml).unwrap(), sample());
    }
}
