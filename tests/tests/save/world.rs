//! A whole `World` in one call.

use std::fs;
use std::panic::{AssertUnwindSafe, catch_unwind};

use serde::{Deserialize, Serialize};
use statekit::save::{Classes, SaveErrorKind, SaveGame};
use statekit::world::{Handle, Scope, World};
use statekit::{State, Stateful};

#[derive(Default, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pond {
    log: Vec<String>,
    depth: f32,
}

type Cx<'a> = Scope<'a, Pond>;

#[derive(Stateful, Default)]
pub struct Cell {
    #[state]
    state: State<Self>,
    #[saved]
    life: u8,
    #[saved]
    parent: Handle,
    colour: u8,
}

#[statekit::states(context = Cx<'_>)]
mod cell {
    use super::*;

    #[state(initial)]
    impl Growing for Cell {
        fn enter(&mut self, cx: &mut Cx) {
            let line = format!("{} of {} starts", cx.me(), self.parent);
            cx.log.push(line);
        }
        #[label]
        async fn begin(&mut self, cx: &mut Cx) {
            for round in 0..self.life {
                sleep(1.0).await;
                let line = format!("{} has a parent: {}", cx.me(), cx.contains(self.parent));
                cx.log.push(line);
                if round.is_multiple_of(2) {
                    let parent = cx.me();
                    cx.spawn(Cell { life: self.life - 1, parent, ..Cell::default() });
                }
            }
            cx.despawn(cx.me());
        }
    }
}

/// It has nothing to save but its state.
#[derive(Stateful, Default)]
pub struct Stone {
    #[state]
    #[saved]
    state: State<Self>,
}

#[statekit::states(context = Cx<'_>, alias = "Pebble")]
mod stone {
    use super::*;

    #[state(initial, after(2.0, Mossy))]
    impl Bare for Stone {
        fn exit(&mut self, cx: &mut Cx) {
            cx.log.push("moss".into());
        }
    }

    #[state]
    impl Mossy for Stone {}
}

fn classes() -> Classes<Pond> {
    Classes::new().with(|| Cell { colour: 7, ..Cell::default() }).with(Stone::default)
}

fn pond() -> (World<Pond>, [Handle; 2]) {
    let mut world = World::new(Pond::default());
    let handles = [world.spawn(Cell { life: 5, ..Cell::default() }), world.spawn(Stone::default())];
    (world, handles)
}

fn captured(world: &World<Pond>) -> SaveGame {
    let mut save = SaveGame::new();
    save.capture_world("pond", world, &classes()).unwrap();
    save
}

fn edited(save: &SaveGame, old: &str, new: &str) -> SaveGame {
    let file = tempfile::NamedTempFile::new().unwrap().into_temp_path();
    save.write(&file).unwrap();
    let text = fs::read_to_string(&file).unwrap().replace(": ", ":");
    assert!(text.contains(old), "{text}");
    fs::write(&file, text.replace(old, new)).unwrap();
    SaveGame::read(&file).unwrap()
}

#[test]
fn a_run_that_is_saved_in_every_tick_equals_a_straight_one() {
    let (mut straight, _) = pond();
    let (mut saved, _) = pond();
    let mut save = SaveGame::new();
    for _ in 0..30 {
        straight.update(1.0);
        saved.update(1.0);
        save.capture_world("pond", &saved, &classes()).unwrap();
        save = postcard::from_bytes(&postcard::to_allocvec(&save).unwrap()).unwrap();
        saved = World::default();
        let report = save.restore_world("pond", &mut saved, &classes()).unwrap();
        assert_eq!((report.restored.len(), report.absent.len()), (straight.handles().count(), 0));
        assert!(saved.handles().eq(straight.handles()));
    }
    assert!(straight.log.iter().any(|line| line.contains("v3")), "slots are used again");
    assert_eq!(*saved, *straight);
}

#[test]
fn a_restore_replaces_all_and_runs_no_hook() {
    let (mut world, [cell, stone]) = pond();
    let save = captured(&world);
    world.despawn(stone);
    let later = world.spawn(Stone::default());
    save.restore_world("pond", &mut world, &classes()).unwrap();
    assert_eq!(world.log, ["0v1 of none starts"]);
    assert_eq!((world.contains(stone), world.contains(later)), (true, false));
    assert_eq!(world.get::<Cell>(cell).map(|cell| (cell.life, cell.colour)), Some((5, 7)));
}

#[test]
fn a_level_that_was_never_captured_is_left_alone() {
    let (mut world, _) = pond();
    let report = SaveGame::new().restore_world("pond", &mut world, &classes()).unwrap();
    assert_eq!((report.new, world.handles().count()), (vec!["0v1".to_owned(), "1v1".to_owned()], 2));
}

#[test]
fn what_cannot_be_captured_leaves_the_save_as_it_was() {
    let (mut world, [cell, _]) = pond();
    let mut save = captured(&world);
    let before = save.clone();
    let mut refusal = |world: &World<Pond>, classes| {
        let error = save.capture_world("pond", world, &classes).unwrap_err();
        assert_eq!((error.kind(), &save), (SaveErrorKind::Unsavable, &before));
        error.to_string()
    };
    assert!(refusal(&world, Classes::new().with(Cell::default)).contains("`Stone` is not among the `Classes`"));

    world.depth = f32::NAN;
    assert!(refusal(&world, classes()).contains("data.depth"));

    world.depth = 0.0;
    let panics = |_: &mut Cell, cx: &mut Cx| panic!("{}", cx.spawn(Stone::default()));
    assert!(catch_unwind(AssertUnwindSafe(|| world.call(cell, panics))).is_err());
    assert!(refusal(&world, classes()).contains("update it first"));
}

#[test]
fn what_does_not_fit_leaves_the_world_as_it_was() {
    let (mut world, _) = pond();
    let save = captured(&world);
    world.update(3.0);
    let log = world.log.clone();
    let edits = [
        (r#""Stone""#, r#""Rock""#, SaveErrorKind::Mismatch, "`Rock` is not among"),
        (r#""Bare""#, r#""Wet""#, SaveErrorKind::Mismatch, "`Wet`"),
        (r#""depth":0.0"#, r#""depth":"deep""#, SaveErrorKind::Mismatch, "data.depth"),
        (r#""world""#, r#""globe""#, SaveErrorKind::Mismatch, "not captured as a world"),
        (r#""gone":[]"#, r#""gone":["1v1"]"#, SaveErrorKind::Damaged, "each slot once"),
        (r#""gone":[]"#, r#""gone":["4000000000v1"]"#, SaveErrorKind::Damaged, "each slot once"),
    ];
    for (old, new, kind, text) in edits {
        let error = edited(&save, old, new).restore_world("pond", &mut world, &classes()).unwrap_err();
        assert!(error.kind() == kind && error.to_string().contains(text), "{new}: {error}");
        assert_eq!(world.log, log);
    }
}

#[test]
fn a_partial_restore_leaves_out_what_does_not_fit() {
    let (mut world, [cell, stone]) = pond();
    let save = captured(&world);
    for (old, new) in [(r#""Stone""#, r#""Rock""#), (r#""Bare""#, r#""Wet""#)] {
        let report = edited(&save, old, new).restore_world_partly("pond", &mut world, &classes()).unwrap();
        assert_eq!((report.skipped[0].id.as_str(), world.handles().collect()), ("1v1", vec![cell]));
        assert_ne!(world.spawn(Stone::default()), stone);
    }
}

#[test]
fn a_renamed_class_loads_and_an_object_that_is_marked_gone_does_not() {
    let (mut world, [cell, stone]) = pond();
    let mut save = edited(&captured(&world), r#""Stone""#, r#""Pebble""#);
    save.mark_gone("pond", cell);
    save.restore_world("pond", &mut world, &classes()).unwrap();
    assert_eq!(world.handles().collect::<Vec<_>>(), [stone]);
}

#[test]
#[should_panic = "has the name of a class that is added already"]
fn two_classes_of_one_name_are_refused() {
    _ = classes().with(Stone::default);
}
