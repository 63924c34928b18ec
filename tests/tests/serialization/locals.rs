//! Locals, calls, timers and switches in a lone `State`, before and after a patch.

use serde::{Deserialize, Serialize};
use statekit::{Destination, State};

use crate::couriers::*;
use crate::formats::{ALL, Format, TEXT, assert_loads_as};

#[test]
fn every_tick_loads_as_it_was_saved() {
    macro_rules! check {
        ($($release:ident)*) => {$(
            let mut courier = $release::Courier::default();
            for _ in 0..8 {
                courier.update(0.75);
                assert_loads_as(&ALL, &courier.state, &courier.state);
            }
        )*};
    }
    check!(first ringing muted);
}

#[test]
fn with_the_same_waits_and_locals_the_code_goes_on() {
    assert_eq!(first::story(midway!(first)), "at2 78");
    for format in ALL {
        assert_eq!(same::story(format.carry(&midway!(first)).unwrap()), "at2 78", "{format:?}");
    }
}

#[test]
fn any_difference_starts_the_label_again() {
    for format in TEXT {
        let saved = midway!(first);
        let stories = [
            renamed::story(format.carry(&saved).unwrap()),
            reordered::story(format.carry(&saved).unwrap()),
            retyped::story(format.carry(&saved).unwrap()),
            longer_call::story(format.carry(&saved).unwrap()),
        ];
        assert_eq!(stories, ["start at1 at2 78"; 4], "{format:?}");
    }
}

#[test]
fn calls_with_no_locals_start_again_in_every_format() {
    for format in ALL {
        assert_eq!(silent_and_longer::story(format.carry(&midway!(silent)).unwrap()), "to1 home", "{format:?}");
    }
}

#[test]
fn a_format_that_cannot_skip_stale_locals_refuses_them() {
    assert!(Format::Postcard.carry::<State<renamed::Courier>>(&midway!(first)).is_err());

    // Postcard drops messages, so the wording is read from a text whose locals cannot be passed over.
    let saved = serde_json::to_string(&midway!(first)).unwrap().replace("[{", "[?{");
    let error = serde_json::from_str::<State<renamed::Courier>>(&saved).unwrap_err().to_string();
    assert!(error.contains("the label `begin` has changed"), "{error}");
}

#[test]
fn a_binary_format_that_can_skip_starts_the_label_again() {
    let mut bytes = Vec::new();
    ciborium::into_writer(&midway!(first), &mut bytes).unwrap();
    assert_eq!(same::story(ciborium::from_reader(&bytes[..]).unwrap()), "at2 78");
    assert_eq!(renamed::story(ciborium::from_reader(&bytes[..]).unwrap()), "start at1 at2 78");
}

#[test]
fn a_timer_or_a_switch_that_is_gone_is_dropped() {
    for format in ALL {
        assert_eq!(muted::story(format.carry(&midway!(muted)).unwrap()), "home", "{format:?}");
        assert_eq!(ringing::story(format.carry(&midway!(muted)).unwrap()), "home ring", "{format:?}");
        assert_eq!(silent::story(format.carry(&midway!(muted)).unwrap()), "home", "{format:?}");
    }
}

#[test]
fn a_destination_is_saved_by_name_and_a_label_that_is_gone_becomes_begin() {
    for format in ALL {
        let load = |text| format.carry::<Destination<first::Courier>>(&text).map(|it| it.to_string());
        assert_eq!(["Out", "Out.begin", "Out.rest"].map(|text| load(text).unwrap()), ["Out", "Out.begin", "Out.begin"]);
        assert!(load("In.begin").is_err());
        let begin: Destination<first::Courier> = "Out.begin".parse().unwrap();
        assert_eq!(format.carry::<String>(&begin).unwrap(), "Out.begin");
    }
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Sample {
    locals: State<first::Courier>,
    repeating: State<ringing::Courier>,
    off: State<muted::Courier>,
}

/// Games keep what these files show, so none of them may ever change.
#[test]
fn frozen_saves_are_written_and_read_as_they_always_were() {
    let sample = Sample { locals: midway!(first), repeating: midway!(ringing), off: midway!(muted) };
    let (json, bytes) = (include_str!("frozen/scripts.json"), include_bytes!("frozen/scripts.postcard"));
    assert_eq!(serde_json::to_string_pretty(&sample).unwrap(), json.trim_end());
    assert_eq!(postcard::to_allocvec(&sample).unwrap(), bytes);
    assert_eq!(serde_json::from_str::<Sample>(json).unwrap(), sample);
    assert_eq!(postcard::from_bytes::<Sample>(bytes).unwrap(), sample);
    assert!((0..bytes.len()).all(|end| postcard::from_bytes::<Sample>(&bytes[..end]).is_err()));
}
