use bevy::ecs::entity_disabling::Disabled;
use bevy::prelude::*;
use statekit::save::{SaveErrorKind, SaveGame};
use statekit_bevy::prelude::*;

use crate::classes::*;
use crate::support::{Helpers, app};

type Level = (Enemy, Enemy<Archer>, Door);

fn populate(world: &mut World) {
    world.spawn(Enemy::<()> { id: 1, ..default() });
    world.commands().spawn(Enemy::<Archer> { id: 2, ..default() });
    world.spawn(Door { id: 3, ..default() });
}

/// Both enemies have chased for half a second.
fn played() -> (App, SaveGame) {
    let (mut app, mut save) = (app(), SaveGame::new());
    populate(app.world_mut());
    app.insert_resource(Alarm(true)).ticks(2);
    app.world_mut().capture_level::<Level>(&mut save, "keep").unwrap();
    (app, save)
}

#[test]
fn only_the_objects_that_the_save_lacks_are_started() {
    let (mut app, (_, save)) = (app(), played());
    app.add_state_filter::<enemy::Chase>().add_state_filter::<enemy::Idle>();
    let spawn = |world: &mut World| {
        populate(world);
        world.spawn(Enemy::<()> { id: 4, ..default() });
    };
    let report = app.world_mut().restore_level::<Level>(&save, "keep", spawn).unwrap();
    assert_eq!((report.restored.len(), report.new), (3, vec!["4".into()]));
    assert_eq!(
        (app.matching::<WithState<enemy::Chase>>().len(), app.matching::<WithState<enemy::Idle>>().len()),
        (2, 1)
    );
    assert_eq!(app.log(), "enter idle");

    app.update();
    let archer = app.matching::<With<Enemy<Archer>>>()[0];
    assert_eq!((app.get::<Enemy<Archer>>(archer).seconds, app.log()), (0.75, String::new()));
}

#[test]
fn a_restore_in_place_wakes_objects_and_keeps_earlier_transitions() {
    let (mut app, mut save) = (app(), SaveGame::new());
    app.add_state_filter::<door::Opened>();
    let door = app.spawn(Door { state: EntityState::new(door::Opened), ..default() });
    app.world_mut().capture_level::<(Door,)>(&mut save, "keep").unwrap();
    app.ticks(5);
    app.transitions::<Door>();

    app.door(door).goto(door::Locked);
    app.world_mut().restore_level::<(Door,)>(&save, "keep", |_| {}).unwrap();
    assert_eq!(app.matching::<WithState<door::Opened>>(), [door]);
    assert_eq!(app.transitions::<Door>(), "Closed>Locked");
    app.ticks(5);
    app.world_mut().restore_level::<(Door,)>(&save, "keep", |_| {}).unwrap();
    app.ticks(2);
    assert_eq!(app.get::<Door>(door).slams, 3);
}

#[test]
fn a_capture_takes_disabled_objects_and_changes_none() {
    let (mut app, mut save) = (app(), SaveGame::new());
    let door = app.spawn((Door { id: 5, ..default() }, Disabled));
    app.update();
    let changed = app.door(door).last_changed();
    app.world_mut().capture_level::<Level>(&mut save, "keep").unwrap();
    assert!(save.state_of::<Door>("keep", 5).unwrap().is_some());
    assert_eq!(app.door(door).last_changed(), changed);
}

/// The save has an archer under this door's id.
fn populate_wrongly(world: &mut World) {
    world.spawn(Enemy::<()> { id: 1, ..default() });
    world.spawn(Door { id: 2, ..default() });
}

#[test]
fn a_mismatch_restores_no_class_and_leaves_a_new_level() {
    let (mut app, (_, save)) = (app(), played());
    let error = app.world_mut().restore_level::<Level>(&save, "keep", populate_wrongly).unwrap_err();
    assert_eq!((error.kind(), app.log().as_str()), (SaveErrorKind::Mismatch, "enter idle"));
}

#[test]
fn a_partial_restore_starts_those_that_it_skips() {
    let (mut app, (_, save)) = (app(), played());
    let report = app.world_mut().restore_level_partly::<Level>(&save, "keep", populate_wrongly).unwrap();
    let door = app.matching::<With<Door>>()[0];
    assert_eq!((report.skipped.len(), app.get::<Door>(door).slams, app.log()), (1, 1, String::new()));
}
