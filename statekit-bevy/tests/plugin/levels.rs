//! A restore gives a usable level back.

use bevy::prelude::*;
use statekit::save::{Report, SaveErrorKind, SaveGame};
use statekit_bevy::prelude::*;

use crate::classes::enemy::EnemyClass;
use crate::classes::*;
use crate::support::{Helpers, app};

type Yard = (OfClass<dyn EnemyClass>, Door, SavedComponent<Transform>);

fn enemy(id: u32) -> impl Bundle {
    (Enemy::<()> { id, ..default() }, Transform::default())
}

fn populate(world: &mut World) -> [Entity; 3] {
    [
        world.spawn(enemy(1)).id(),
        world.spawn(Enemy::<Archer> { id: 2, ..default() }).id(),
        world.spawn(Door { id: 3, ..default() }).id(),
    ]
}

fn captured(app: &mut App) -> SaveGame {
    let mut save = SaveGame::new();
    app.world_mut().capture_level::<Yard>(&mut save, "yard").unwrap();
    save
}

fn restored(save: &SaveGame, app: &mut App, more: impl FnOnce(&mut World)) -> ([Entity; 3], Report) {
    let mut entities = [Entity::PLACEHOLDER; 3];
    let spawn = |world: &mut World| {
        entities = populate(world);
        more(world);
    };
    let report = app.world_mut().restore_level::<Yard>(save, "yard", spawn).unwrap();
    (entities, report)
}

#[test]
fn the_dead_stay_dead_however_the_level_began_and_what_a_patch_adds_is_there() {
    for is_restored_first in [true, false] {
        let (mut first, mut later) = (app(), app());
        let [_, archer, _] = match is_restored_first {
            true => restored(&SaveGame::new(), &mut first, |_| {}).0,
            false => populate(first.world_mut()),
        };
        first.world_mut().despawn(archer);
        let ([_, archer, _], report) = restored(&captured(&mut first), &mut later, |world| _ = world.spawn(enemy(4)));
        assert_eq!((report.gone, report.new), (vec!["2".into()], vec!["4".into()]));
        assert!(later.world().get_entity(archer).is_err() && later.log() == "enter idle");
        assert!(captured(&mut later).is_gone("yard", 2));
    }
}

#[test]
fn a_level_that_is_spawned_plainly_after_a_restored_one_has_its_own_dead_and_no_others() {
    let (mut app, mut save) = (app(), SaveGame::new());
    let (yard, _) = restored(&save, &mut app, |_| {});
    let world = app.world_mut();
    world.capture_level::<Yard>(&mut save, "yard").unwrap();
    yard.into_iter().for_each(|entity| _ = world.despawn(entity));

    let [victim, _] = [10, 11].map(|id| world.spawn(enemy(id)).id());
    world.despawn(victim);
    world.capture_level::<Yard>(&mut save, "cellar").unwrap();
    assert_eq!([1, 2, 3, 10, 11].map(|id| save.is_gone("cellar", id)), [false, false, false, true, false]);

    world.spawn(enemy(4)).despawn();
    world.capture_level::<Yard>(&mut save, "yard").unwrap();
    assert!(save.is_gone("yard", 4), "the yard's restore was on an earlier visit");
}

#[test]
fn an_object_is_gone_once_another_has_been_inserted_in_its_place() {
    let mut app = app();
    let [walker, _, door] = populate(app.world_mut());
    app.world_mut().entity_mut(walker).insert(enemy(7));
    app.world_mut().entity_mut(door).insert(Door { id: 3, ..default() });
    let save = captured(&mut app);
    assert_eq!([1, 3, 7].map(|id| save.is_gone("yard", id)), [true, false, false]);
}

#[test]
fn the_dead_outlast_a_restore_that_spawns_nothing_and_one_that_fails() {
    let mut app = app();
    let [walker, archer, _] = populate(app.world_mut());
    app.world_mut().despawn(archer);
    let save = captured(&mut app);
    app.world_mut().restore_level::<Yard>(&save, "yard", |_| {}).unwrap();
    assert!(captured(&mut app).is_gone("yard", 2));

    app.world_mut().despawn(walker);
    let mut misfit = SaveGame::new();
    misfit.capture("yard", [&Gnat { id: 3, ..default() }]).unwrap();
    app.world_mut().restore_level::<Yard>(&misfit, "yard", |_| {}).unwrap_err();
    let save = captured(&mut app);
    assert_eq!([1, 2, 3].map(|id| save.is_gone("yard", id)), [true, true, false]);
}

#[derive(Component, Stateful, Default)]
struct Gnat {
    #[id]
    id: u32,
    #[state]
    state: EntityState<Self>,
}

#[statekit::states]
mod gnat {
    #[state(initial)]
    impl Buzzing for super::Gnat {}
}

#[test]
fn more_deaths_than_are_remembered_fail_the_capture_of_a_level_that_was_not_restored() {
    let (mut app, mut save) = (App::new(), SaveGame::new());
    let world = app.add_plugins(ClassPlugin::<Gnat>::new(Update)).world_mut();
    world.restore_level::<(Gnat,)>(&save, "pond", |_| {}).unwrap();
    (0..=250_000).for_each(|id| world.spawn(Gnat { id, ..default() }).despawn());

    let error = world.capture_level::<(Gnat,)>(&mut save, "swamp").unwrap_err();
    assert_eq!(error.kind(), SaveErrorKind::Unsavable);
    assert!(error.to_string().contains("object `250000`: it died after 250000 others"), "{error}");
    world.capture_level::<(Gnat,)>(&mut save, "pond").unwrap();
    assert!(!save.is_gone("pond", 0) && !save.is_gone("swamp", 0));
}

#[test]
fn objects_that_were_spawned_in_play_can_be_spawned_again() {
    let (mut first, mut later) = (app(), app());
    populate(first.world_mut());
    let summoned = first.spawn(enemy(100));
    first.send(summoned, enemy::EnemyState::Sprint);
    let save = captured(&mut first);
    let (_, report) = restored(&save, &mut later, |world| {
        let ids = save.entries("yard").filter_map(|entry| entry.id().parse().ok());
        ids.filter(|id| *id >= 100).for_each(|id| _ = world.spawn(enemy(id)));
    });
    assert_eq!((report.restored.len(), report.absent.len(), later.log()), (4, 0, String::new()));
}

#[test]
fn other_components_come_back_and_each_restored_object_is_announced() {
    let (mut first, mut later) = (app(), app());
    let [walker, ..] = populate(first.world_mut());
    first.world_mut().get_mut::<Transform>(walker).unwrap().translation.x = 7.0;
    later.add_observer(|it: On<Restored>, places: Query<&Transform>, mut log: ResMut<Log>| {
        log.0.push(format!("{:?}", places.get(it.entity).ok().map(|at| at.translation.x)));
    });
    restored(&captured(&mut first), &mut later, |world| _ = world.spawn(Door { id: 9, ..default() }));
    assert_eq!(later.log(), "Some(7.0), None, None");
}

#[test]
fn an_object_that_was_saved_before_it_had_started_starts_after_the_restore() {
    let (mut first, mut later) = (app(), app());
    first.world_mut().remove_resource::<Alarm>();
    populate(first.world_mut());
    restored(&captured(&mut first), &mut later, |_| {});
    assert_eq!(later.log(), "enter idle, enter idle");
}

#[test]
fn a_game_with_no_plugin_reads_the_same_save() {
    let mut first = app();
    populate(first.world_mut());
    let report = captured(&mut first).restore("yard", [&mut Door { id: 3, ..default() }]).unwrap();
    assert_eq!((report.restored.len(), report.adjusted.len()), (1, 0));
}

#[derive(Resource, Stateful, Default)]
struct Bell {
    #[id]
    id: u8,
    #[state]
    state: EntityState<Self>,
}

#[statekit::states]
mod bell {
    #[state(initial)]
    impl Quiet for super::Bell {}
}

#[test]
fn a_resource_that_was_removed_is_removed_by_a_restore() {
    let (mut first, mut later, mut save) = (app(), app(), SaveGame::new());
    let world = first.add_plugins(ClassPlugin::<Bell>::new(Update)).init_resource::<Bell>().world_mut();
    world.remove_resource::<Bell>();
    world.capture_level::<(Bell,)>(&mut save, "tower").unwrap();

    let world = later.add_plugins(ClassPlugin::<Bell>::new(Update)).world_mut();
    let report = world.restore_level::<(Bell,)>(&save, "tower", |world| _ = world.init_resource::<Bell>()).unwrap();
    assert!(report.gone == ["0"] && !world.contains_resource::<Bell>());
    later.init_resource::<Bell>().update();
    assert_eq!(later.world().resource::<Bell>().state.name(), "Quiet");
}
