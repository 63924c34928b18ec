//! Locals, calls, timers and switches in a lone `State`, before and after a patch.

use serde::{Deserialize, Serialize};
use statekit::{Destination, State};

use crate::couriers::*;
use crate::formats::{ALL, Format, SKIPPING, TEXT, assert_frozen, assert_loads_as, assert_refused};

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
fn locals_are_matched_by_name() {
    for format in ALL {
        assert_eq!(reordered::story(format.carry(&midway!(first)).unwrap()), "at2 87", "{format:?}");
        assert_eq!(longer_call::story(format.carry(&midway!(first)).unwrap()), "at2 78", "{format:?}");
        assert_eq!(silent_and_longer::story(format.carry(&midway!(silent)).unwrap()), "home", "{format:?}");
    }
    assert_refused::<State<renamed::Courier>>(
        &midway!(first),
        "the label `begin`, since the save lacks the local `sack`",
    );
}

#[test]
fn only_a_format_that_describes_its_values_reads_a_local_as_a_new_type() {
    for format in SKIPPING {
        assert_eq!(retyped::story(format.carry(&midway!(first)).unwrap()), "at2 78", "{format:?}");
    }
    assert!(Format::Postcard.carry::<State<retyped::Courier>>(&midway!(first)).is_err());
}

#[test]
fn in_the_first_form_any_difference_starts_the_label_again() {
    let saved: serde_json::Value = serde_json::from_str(include_str!("frozen/scripts.json")).unwrap();
    for format in TEXT {
        let stories = [
            renamed::story(format.carry(&saved["locals"]).unwrap()),
            reordered::story(format.carry(&saved["locals"]).unwrap()),
            retyped::story(format.carry(&saved["locals"]).unwrap()),
            longer_call::story(format.carry(&saved["locals"]).unwrap()),
        ];
        assert_eq!(stories, ["start at1 at2 78"; 4], "{format:?}");
        assert_eq!(silent_and_longer::story(format.carry(&saved["off"]).unwrap()), "to1 home", "{format:?}");
    }
    let bytes = include_bytes!("frozen/scripts.postcard");
    assert!(postcard::from_bytes::<State<first::Courier>>(bytes).is_ok());
    assert!(postcard::from_bytes::<State<renamed::Courier>>(bytes).is_err());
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
    assert_frozen("scripts", &sample, (include_str!("frozen/scripts.json"), include_bytes!("frozen/scripts.postcard")));
}
