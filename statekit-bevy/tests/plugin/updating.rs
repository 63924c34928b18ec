use bevy::ecs::entity_disabling::Disabled;
use bevy::prelude::*;
use statekit_bevy::prelude::*;

use crate::classes::*;
use crate::support::{Helpers, app, bare_app};

/// The updates and the seconds that a chasing enemy gets in two frames.
fn chase(mut app: App, plugin: ClassPlugin<Enemy>) -> (u32, f32) {
    let entity = app.add_plugins(plugin).spawn(enemy_in(enemy::Chase::default()));
    app.ticks(2);
    let enemy = app.get::<Enemy>(entity);
    (enemy.state.data::<enemy::Chase>().steps, enemy.seconds)
}

fn slowed() -> App {
    let mut app = bare_app();
    app.world_mut().resource_mut::<Time<Virtual>>().set_relative_speed(0.5);
    app
}

#[test]
fn each_schedule_gives_its_own_clock() {
    assert_eq!(chase(bare_app(), ClassPlugin::new(Update)), (2, 0.5));
    assert_eq!(chase(bare_app(), ClassPlugin::new(FixedUpdate)), (32, 0.5));
    assert_eq!(chase(bare_app(), ClassPlugin::new(Last)), (2, 0.5));
}

#[test]
fn real_time_takes_no_notice_of_the_games_speed() {
    assert_eq!(chase(slowed(), ClassPlugin::new(Update)), (2, 0.25));
    assert_eq!(chase(slowed(), ClassPlugin::new(Update).with_real_time()), (2, 0.5));
}

#[test]
fn a_subclass_runs_its_own_code_and_its_parents() {
    let mut app = app();
    let entity = app.spawn(Enemy::<Archer> { state: EntityState::new(archer::Volley), ..default() });
    app.ticks(8);
    let archer = app.get::<Enemy<Archer>>(entity);
    assert_eq!((archer.kind.arrows, archer.seconds), (3, 2.0));
}

#[test]
fn a_run_condition_on_the_set_holds_objects_still() {
    let mut app = app();
    app.configure_sets(Update, ClassSystems::of::<Door>().run_if(|alarm: Res<Alarm>| alarm.0));
    let door = app.spawn(Door { state: EntityState::new(door::Opened), ..default() });
    app.ticks(5);
    assert!(app.get::<Door>(door).state.is::<door::Opened>());
    app.insert_resource(Alarm(true)).ticks(2);
    assert!(app.get::<Door>(door).state.is::<door::Closed>());
}

fn open_while_disabled<D: Component>(mut app: App, disabling: D) {
    let door = app.spawn(Door::default());
    app.ticks(3);
    app.world_mut().entity_mut(door).insert(disabling);
    app.door(door).goto(door::Opened);
    app.ticks(5);
    app.world_mut().entity_mut(door).remove::<D>();
    assert_eq!(app.transitions::<Door>(), "Closed>Opened");
    app.ticks(2);
    assert_eq!(app.transitions::<Door>(), "Opened>Closed");
}

#[test]
fn a_resting_object_wakes_even_if_it_was_disabled_when_it_was_touched() {
    open_while_disabled(app(), Disabled);
    let mut app = app();
    app.register_disabling_component::<Frozen>();
    open_while_disabled(app, Frozen);
}

#[derive(Component)]
struct Painted;

#[derive(Component)]
#[component(storage = "SparseSet")]
struct Frozen;

/// Opens doors at random in two tables, and checks each against one that is updated by hand.
fn compare_with_plain_doors(mut app: App, plugin: ClassPlugin<Door>) {
    app.add_plugins(plugin).add_state_filter::<door::Opened>();
    let mut doors: Vec<_> = (0..150).map(|_| (app.spawn(Door::default()), Door::default())).collect();
    doors.iter_mut().for_each(|(_, plain)| plain.start());
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..40 {
        for (entity, plain) in &mut doors {
            match random.u8(..12) {
                0 => _ = app.world_mut().entity_mut(*entity).insert(Painted),
                1 => _ = app.world_mut().entity_mut(*entity).remove::<Painted>(),
                2 | 3 => [&mut app.door(*entity), &mut *plain].into_iter().for_each(|door| door.goto(door::Opened)),
                _ => {}
            }
            plain.update(0.25);
        }
        app.update();
        for (entity, plain) in &doors {
            let (door, row) = (app.get::<Door>(*entity), app.world().entity(*entity));
            assert_eq!((&door.state, door.slams), (&plain.state, plain.slams));
            assert_eq!(row.contains::<StateMarker<door::Opened>>(), plain.state.is::<door::Opened>());
        }
    }
}

#[test]
fn objects_that_rest_and_wake_get_every_update() {
    compare_with_plain_doors(bare_app(), ClassPlugin::new(Update));
}

#[test]
fn so_they_do_on_several_threads() {
    compare_with_plain_doors(bare_app(), ClassPlugin::new(Update).with_min_batch_size(1));
}

#[test]
fn so_they_do_where_the_query_is_not_dense() {
    let mut app = bare_app();
    app.register_disabling_component::<Frozen>();
    compare_with_plain_doors(app, ClassPlugin::new(Update).with_min_batch_size(1));
}

#[test]
fn a_long_rest_in_a_crowd_changes_no_order_and_the_object_still_wakes() {
    let mut app = app();
    let doors: Vec<_> = app.world_mut().spawn_batch(vec![Door::default(); 4200]).collect();
    for _ in 0..75 {
        app.door(doors[2000]).goto(door::Opened);
        app.update();
    }
    assert!(app.world_mut().query_filtered::<Entity, With<Door>>().iter(app.world()).eq(doors.iter().copied()));
    app.door(doors[1]).goto(door::Opened);
    app.ticks(2);
    assert_eq!(app.get::<Door>(doors[1]).slams, 2);
}

#[test]
fn a_pause_stops_the_classes_on_virtual_time() {
    let paused = || {
        let mut app = bare_app();
        app.world_mut().resource_mut::<Time<Virtual>>().pause();
        app
    };
    assert_eq!(chase(paused(), ClassPlugin::new(Update)), (0, 0.0));
    assert_eq!(chase(paused(), ClassPlugin::new(FixedUpdate)), (0, 0.0));
    assert_eq!(chase(paused(), ClassPlugin::new(Update).with_real_time()), (2, 0.5));
}

#[test]
fn the_systems_have_names_that_say_their_class() {
    let mut app = app();
    app.update();
    let schedules = app.world().resource::<Schedules>();
    let names: Vec<_> =
        schedules.get(Update).unwrap().systems().unwrap().map(|(_, it)| it.name().to_string()).collect();
    assert!(names.contains(&"statekit_bevy::update<plugin::classes::Door>".into()), "{names:?}");
}

#[derive(Resource, Stateful, Default)]
struct Weather {
    #[state]
    state: EntityState<Self>,
}

#[statekit::states]
mod weather {
    #[state(initial, after(0.5, Rain))]
    impl Sun for super::Weather {}

    #[state]
    impl Rain for super::Weather {}
}

#[test]
fn a_class_can_be_a_resource() {
    let mut app = bare_app();
    app.add_plugins(ClassPlugin::<Weather>::new(Update)).init_resource::<Weather>().ticks(2);
    assert!(app.world().resource::<Weather>().state.is::<weather::Rain>());
    assert_eq!(app.transitions::<Weather>(), "Sun>Rain");
}

#[test]
fn a_very_old_change_does_not_pass_for_a_touch() {
    use bevy::ecs::change_detection::Tick;
    let mut app = app();
    let [old, touched] = [(); 2].map(|()| app.spawn(Door::default()));
    app.ticks(2);
    // As if it had last changed more than half of all ticks ago, before the counter wrapped.
    let long_ago = Tick::new(app.world_mut().change_tick().get().wrapping_sub(3 << 30));
    app.door(old).bypass_change_detection().goto(door::Locked);
    app.door(old).set_last_changed(long_ago);
    app.door(touched).goto(door::Opened);
    app.update();
    assert_eq!(app.transitions::<Door>(), "Closed>Opened");
}
