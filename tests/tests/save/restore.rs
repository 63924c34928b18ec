use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use proptest::collection::{btree_map, vec};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use statekit::State;
use statekit::save::{SaveErrorKind, SaveGame, Saved};

use crate::classes::*;

#[test]
fn data_timers_and_code_come_back_and_no_hook_runs() {
    let mut door = closed("north");
    reopened(&cellar()).restore("cellar", [&mut door]).unwrap();
    assert_eq!(door.state, jammed("north").state);
    assert_eq!((door.state.data::<door::Passable>().visitors, door.hooks), (3, 0));

    door.update(0.5);
    assert_eq!(door.knocks, 0);
    door.update(0.5);
    assert_eq!(door.knocks, 1);
    door.update(7.0);
    assert_eq!(door.state.name(), "Jammed");
    door.update(0.5);
    assert_eq!(door.state.name(), "Closed");
}

#[test]
fn the_report_sorts_every_id_into_one_list() {
    let mut save = SaveGame::new();
    save.capture("hall", &["z", "d", "b", "f", "a"].map(opened)).unwrap();
    let report = save.restore("hall", &mut ["f", "e", "b", "c"].map(closed)).unwrap();
    assert_eq!(report.restored, ["f", "b"]);
    assert_eq!(report.new, ["e", "c"]);
    assert_eq!(report.absent, ["a", "d", "z"]);
    assert_eq!(report.skipped, []);
}

#[test]
fn ids_that_start_alike_are_told_apart() {
    let ids = ["castle/east wing/door 2", "a\0", "castle/east wing/door 10", "a", "castle/east wing"];
    let mut save = SaveGame::new();
    save.capture("hall", &ids.map(opened)).unwrap();
    assert_eq!(save.restore("hall", &mut ids.map(closed)).unwrap().restored, ids);
    let error = save.capture("hall", &[ids[0], ids[2], ids[0]].map(opened)).unwrap_err();
    assert!(error.to_string().ends_with(":\n  object `castle/east wing/door 2`: another object has this id"));
}

#[test]
fn levels_do_not_share_ids() {
    let mut door = closed("north");
    assert_eq!(cellar().restore("attic", [&mut door]).unwrap().new, ["north"]);
    assert_eq!(door.state.name(), "Closed");
}

#[test]
fn capture_replaces_the_objects_it_is_given_and_keeps_the_rest() {
    let mut save = cellar();
    save.capture("cellar", &[opened("south"), opened("east")]).unwrap();
    let mut doors = ["north", "south", "east"].map(closed);
    save.restore("cellar", &mut doors).unwrap();
    assert_eq!(doors.map(|door| door.state.name()), ["Jammed", "Opened", "Opened"]);
}

#[test]
fn an_object_or_a_level_can_be_forgotten() {
    let mut save = cellar();
    save.capture("attic", [&Monster::<()> { id: 7, ..Monster::default() }]).unwrap();
    assert!(save.forget("attic", 7) && save.forget("cellar", "north"));
    assert!(!save.forget("cellar", "north") && !save.forget("roof", "south"));
    let report = save.restore("cellar", [&mut closed("north")]).unwrap();
    assert_eq!((report.new, report.absent), (vec!["north".into()], vec!["south".into()]));

    assert!(save.forget_level("cellar") && !save.forget_level("cellar"));
    assert_eq!(reopened(&save).levels().collect::<Vec<_>>(), ["attic"]);
}

/// Large and small captures are stored differently.
#[test]
fn any_run_of_captures_and_forgets_acts_like_a_map() {
    let object = (0..120_u8, any::<bool>());
    let capture =
        prop_oneof![9 => btree_map(object.0.clone(), object.1, 0..3), 1 => btree_map(object.0, object.1, 0..80)];
    let steps = vec((capture, vec(0..120_u8, 0..4)), 60);
    let config = Config { cases: 12, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Config::default() };
    let doors = |objects: &BTreeMap<u8, bool>| {
        Vec::from_iter(objects.iter().map(|(id, &open)| if open { opened } else { closed }(&id.to_string())))
    };
    proptest!(config, |(steps in steps)| {
        let (mut save, mut model) = (SaveGame::new(), BTreeMap::new());
        for (captured, forgotten) in steps {
            save.capture("hall", &doors(&captured)).unwrap();
            model.extend(captured);
            for id in forgotten {
                prop_assert_eq!(save.forget("hall", id), model.remove(&id).is_some());
            }
            let mut expected = SaveGame::new();
            expected.capture("hall", &doors(&model)).unwrap();
            prop_assert_eq!(&save, &expected);
        }
    });
}

#[test]
fn classes_and_subclasses_mix() {
    let monster = Monster::<()> { id: 1, state: State::new(monster::Attacking), kind: () };
    let bug = Monster { id: 2, state: State::new(bug_eyed::Scratching { itches: 4 }), kind: BugEyed };
    let mut save = SaveGame::new();
    save.capture("cave", [&opened("gate") as &dyn Saved, &monster, &bug]).unwrap();

    let mut monster = Monster::<()> { id: 1, ..Monster::default() };
    let mut bug = Monster::<BugEyed> { id: 2, ..Monster::default() };
    let mut gate = closed("gate");
    reopened(&save).restore("cave", [&mut bug as &mut dyn Saved, &mut gate, &mut monster]).unwrap();
    assert_eq!((gate.state.name(), monster.state.name()), ("Opened", "Attacking"));
    assert_eq!(bug.state.data::<bug_eyed::Scratching>().itches, 4);

    let error = save.restore("cave", [&mut Monster::<BugEyed> { id: 1, ..Monster::default() }]).unwrap_err();
    assert!(error.to_string().ends_with("its class is `BugEyed`, but it was saved as `Monster`"), "{error}");
}

#[test]
fn objects_come_from_any_container() {
    trait Prop: Saved {}
    impl Prop for Door {}

    macro_rules! check {
        ($wrap:expr, $objects:ident => $shared:expr, $exclusive:expr) => {{
            let mut $objects: Vec<_> = ["north", "south"].map(closed).into_iter().map($wrap).collect();
            cellar().restore("cellar", $exclusive).unwrap();
            let mut save = SaveGame::new();
            save.capture("cellar", $shared).unwrap();
            assert_eq!(save, cellar());
        }};
    }
    check!(|door| door, all => all.iter().rev(), &mut all);
    check!(Box::new, all => &all, &mut all);
    check!(|door| Box::new(door) as Box<dyn Saved>, all => &all, &mut all);
    check!(|door| Box::new(door) as Box<dyn Saved + Send>, all => all, all.iter_mut());
    check!(|door| Box::new(door) as Box<dyn Prop>, all => &all, &mut all);
    check!(|door| Box::leak(Box::new(door)) as &mut dyn Saved, all => &all, &mut all);
    check!(|door| Rc::new(RefCell::new(door)), all =>
        all.iter().map(|door| door.borrow()), all.iter_mut().map(|door| door.borrow_mut()));

    let mut by_number = BTreeMap::from([(1, closed("north"))]);
    cellar().restore("cellar", by_number.values_mut()).unwrap();
    assert_eq!(by_number[&1].state.name(), "Jammed");
}

#[test]
fn two_objects_with_one_id_change_nothing() {
    let mut save = cellar();
    let error = save.capture("cellar", &["south", "east", "north", "east"].map(opened)).unwrap_err();
    assert_eq!(error.to_string(), "cannot capture the level `cellar`:\n  object `east`: another object has this id");
    assert_eq!((error.kind(), &save), (SaveErrorKind::DuplicateId, &cellar()));

    let mut doors = ["north", "unsaved", "unsaved"].map(closed);
    assert_eq!(save.restore("cellar", &mut doors).unwrap_err().kind(), SaveErrorKind::DuplicateId);
    assert!(save.restore_partly("cellar", &mut doors).unwrap_err().to_string().contains("`unsaved`"));
    assert_eq!(doors[0].state.name(), "Closed");
}

#[test]
fn a_failed_restore_names_every_object_at_fault_and_changes_none() {
    let mut save = cellar();
    save.capture("cellar", &[opened("east"), opened("7")]).unwrap();
    let save = read_bytes(file_text(&save).replace(r#""angle":0.1"#, r#""angle":"wide""#)).unwrap();
    let (mut east, mut north) = (closed("east"), closed("north"));
    let mut impostor = Monster::<()> { id: 7, ..Monster::default() };

    let error = save.restore("cellar", [&mut east as &mut dyn Saved, &mut north, &mut impostor]).unwrap_err();
    assert_eq!((error.kind(), east.state.name()), (SaveErrorKind::Mismatch, "Closed"));
    assert_eq!(
        error.to_string(),
        "cannot restore the level `cellar`:
  object `north`: in `data.Jammed.angle`: invalid type: string \"wide\", expected f32
  object `7`: its class is `Monster`, but it was saved as `Door`"
    );

    let report = save.restore_partly("cellar", [&mut east as &mut dyn Saved, &mut north, &mut impostor]).unwrap();
    assert_eq!((east.state.name(), north.state.name()), ("Opened", "Closed"));
    assert_eq!(report.skipped.iter().map(|object| &object.id).collect::<Vec<_>>(), ["north", "7"]);
    assert_eq!((report.restored, report.absent), (vec!["east".into()], vec!["south".into()]));
}

#[test]
fn a_long_list_of_problems_is_cut_short() {
    let mut save = SaveGame::new();
    save.capture("hall", &Vec::from_iter((0..25).map(|id| closed(&id.to_string())))).unwrap();
    let mut monsters = Vec::from_iter((0..25).map(|id| Monster::<()> { id, ..Monster::default() }));
    let error = save.restore("hall", &mut monsters).unwrap_err().to_string();
    assert_eq!((error.lines().count(), error.lines().last()), (12, Some("  and 15 more")));
}
