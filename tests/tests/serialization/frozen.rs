//! Games keep what these samples show, so none of them may ever change.

use serde::{Deserialize, Serialize};
use statekit::State;

use crate::classes::{Bot, charging, mid_charge};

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
fn json() {
    assert_eq!(serde_json::to_string(&sample()).unwrap(), JSON);
    assert_eq!(serde_json::from_reader::<_, Sample>(JSON.as_bytes()).unwrap(), sample());
}

#[test]
fn ron() {
    assert_eq!(ron::to_string(&sample()).unwrap(), RON);
    assert_eq!(ron::from_str::<Sample>(RON).unwrap(), sample());
}

#[test]
fn toml() {
    assert_eq!(toml::Table::try_from(sample()).unwrap(), TOML.parse().unwrap());
    assert_eq!(toml::from_str::<Sample>(TOML).unwrap(), sample());
}

#[test]
fn postcard() {
    let bytes = POSTCARD.concat();
    assert_eq!(postcard::to_allocvec(&sample()).unwrap(), bytes);
    assert_eq!(postcard::from_bytes::<Sample>(&bytes).unwrap(), sample());
    assert!((0..bytes.len()).all(|end| postcard::from_bytes::<Sample>(&bytes[..end]).is_err()));
}
