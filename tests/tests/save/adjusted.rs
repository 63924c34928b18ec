//! A report lists each thing that a load has dropped, and the check before a release foretells it.

use statekit::save::{SaveErrorKind, SaveShape};

use crate::releases::{Release, changes, reasons, release, restored, save_of};

release!(full [stack = 1] { #[saved] pub gold: u8 } {
    #[derive(Default, serde::Serialize, serde::Deserialize)]
    pub struct Trader(pub u8);
    impl Npc {
        #[timer] fn tip(&mut self) {}
        #[switchable] pub fn greet(&mut self) {}
    }
    #[state(abstract, default = Jazz, history = shallow)] impl Radio for Npc {}
    #[state(initial, extends = Radio)] impl Jazz for Npc {}
    #[state] impl Waiting for Npc {}
    #[state(abstract, after(9.0, Waiting))] impl Trader for Npc {}
    #[state(extends = Trader)]
    impl Selling for Npc {
        fn enter(&mut self) { start_timer!(tip, 9.0); disable!(greet) }
        #[label] async fn begin(&mut self, _: f32) { sleep(9.0).await }
    }
    #[state(region, default = Calm)] impl Mood for Npc {}
    #[state(extends = Mood)] impl Calm for Npc {}
});

release!(bare [] {} {
    #[state(initial)] impl Jazz for Npc {}
    #[state] impl Waiting for Npc {}
    #[state] impl Selling for Npc {}
});

fn selling() -> full::Npc {
    let mut npc = full::Npc::default();
    npc.goto(full::Waiting);
    npc.push_state(full::Selling);
    npc.play(2);
    npc
}

#[test]
fn each_thing_that_is_dropped_is_listed_and_foretold() {
    let (_, report) = restored::<bare::Npc>(&save_of(&selling())).unwrap();
    let changes = changes::<full::Npc, bare::Npc>();
    let things = [
        "the data of `Trader`",
        "the running `after` of `Trader`",
        "the running timer `tip`",
        "what was paused",
        "the region `Mood`",
        "the switch `greet`",
        "the history of `Radio`",
        "the label `begin`",
        "the field `gold`",
    ];
    assert_eq!([report.adjusted.len(), changes.len()], [things.len(); 2], "{report:#?} {changes:#?}");
    for (thing, reason) in things.into_iter().zip(reasons(&report)) {
        assert!(reason.contains(thing), "{reason}");
        assert!(changes.iter().any(|change| !change.is_mismatch && change.reason.contains(thing)), "{thing}");
    }
}

#[test]
fn what_is_added_adjusts_nothing() {
    let mut old = bare::Npc::default();
    old.goto(bare::Selling);
    assert_eq!(reasons(&restored::<full::Npc>(&save_of(&old)).unwrap().1), [""; 0]);
    assert_eq!(changes::<bare::Npc, full::Npc>(), []);
}

#[test]
fn one_object_has_a_report_too() {
    let report = save_of(&selling()).restore_one_with_report("town", &mut bare::Npc::default()).unwrap();
    assert_eq!(reasons(&report).len(), 9);
}

release!(strict [] {} {
    #[derive(Default, serde::Serialize, serde::Deserialize)]
    pub struct Merchant(pub u8);
    #[derive(serde::Serialize, serde::Deserialize)]
    pub struct Waiting(pub u8);
    #[state(initial, replaces = "Calm")] impl Idle for Npc {}
    #[state] impl Waiting for Npc {}
    #[state(abstract)] impl Merchant for Npc {}
    #[state(extends = Merchant)] impl Selling for Npc {}
});

#[test]
fn each_mismatch_is_foretold_with_its_mend() {
    let changes = changes::<full::Npc, strict::Npc>();
    let mismatches: Vec<_> = changes.iter().filter(|change| change.is_mismatch).map(ToString::to_string).collect();
    let expected = [
        "mismatch in `Npc`: the state `Jazz` is gone or abstract; keep it, or give the one in its place `alias = \"Jazz\"`, \
         or have another say `replaces = \"Jazz\"`",
        "mismatch in `Npc`: the data of `Trader` has no place, and `Merchant` would have none; give that \
         `alias = \"Trader\"`, or have a state say `replaces = \"Trader\"` to drop it",
        "mismatch in `Npc`: old saves lack the data of `Waiting`; derive `Default` for it",
    ];
    assert_eq!(mismatches, expected);
    for state in ["Jazz", "Selling", "Waiting"] {
        let mut old = full::Npc::default();
        old.goto(state.parse::<full::NpcState>().unwrap());
        assert_eq!(
            restored::<strict::Npc>(&save_of(&old)).err().map(|error| error.kind()),
            Some(SaveErrorKind::Mismatch)
        );
    }
}

#[test]
fn a_class_that_is_gone_and_a_file_that_is_no_shape_are_named() {
    let file = tempfile::NamedTempFile::new().unwrap();
    assert_eq!(full::Npc::shape().check(&file).unwrap_err().kind(), SaveErrorKind::Damaged);
    full::Npc::shape().write(&file).unwrap();
    let error = SaveShape::new().check(&file).unwrap_err().to_string();
    assert!(error.contains("mismatch in `Npc`: no class has this name"), "{error}");
    assert_eq!(full::Npc::shape().class::<bare::Npc>().write(&file).unwrap_err().kind(), SaveErrorKind::DuplicateId);
}
