use bevy::ecs::entity_disabling::Disabled;
use bevy::ecs::system::RunSystemOnce;
use bevy::prelude::*;
use statekit_bevy::prelude::*;

use crate::classes::*;
use crate::support::{Helpers, app, bare_app};

#[test]
fn an_object_is_started_once_as_it_spawns() {
    let mut app = app();
    app.spawn(<Enemy>::default());
    assert_eq!(app.log(), "enter idle");
    app.ticks(3);
    assert_eq!(app.log(), "");
}

#[test]
fn commands_and_batches_start_objects_too() {
    let mut app = app();
    app.world_mut().commands().spawn_batch([enemy_in(enemy::Idle), enemy_in(enemy::Flinch)]);
    app.world_mut().flush();
    assert_eq!(app.log(), "enter idle, enter chase");
    assert_eq!(app.transitions::<Enemy>(), "Flinch>Sprint");
}

#[test]
fn an_object_that_moves_to_another_entity_or_is_cloned_is_not_started_again() {
    let mut app = app();
    let first = app.spawn(Door::default());
    let clone = app.world_mut().entity_mut(first).clone_and_spawn();
    let door = app.world_mut().entity_mut(first).take::<Door>().unwrap();
    let second = app.spawn(door);
    app.update();
    assert_eq!([clone, second].map(|it| app.get::<Door>(it).slams), [1, 1]);
}

#[test]
fn each_clone_of_a_prototype_is_started() {
    let (mut app, prototype) = (app(), Door::default());
    let doors = [app.spawn(prototype.clone()), app.spawn(prototype)];
    assert_eq!(doors.map(|it| app.get::<Door>(it).slams), [1, 1]);
}

#[test]
fn an_object_that_replaces_another_is_started() {
    let mut app = app();
    let entity = app.spawn(enemy_in(enemy::Idle));
    app.world_mut().entity_mut(entity).insert(enemy_in(enemy::Chase::default()));
    assert_eq!(app.log(), "enter idle, enter chase");
}

#[test]
fn a_new_state_is_started_by_the_next_update_and_a_resumed_one_never() {
    let mut app = app();
    let door = app.spawn(Door::default());
    app.door(door).state = EntityState::default();
    app.update();
    app.door(door).state = EntityState::resumed(statekit::State::default());
    app.update();
    assert_eq!(app.get::<Door>(door).slams, 2);
}

#[test]
fn an_object_waits_for_its_context() {
    let mut app = app();
    app.world_mut().remove_resource::<Alarm>();
    app.spawn(<Enemy>::default());
    app.world_mut().run_schedule(Last);
    assert_eq!(app.log(), "");
    app.init_resource::<Alarm>().update();
    assert_eq!(app.log(), "enter idle");
}

#[test]
fn a_disabled_object_waits_until_it_is_enabled() {
    let mut app = app();
    let door = app.spawn((Door::default(), Disabled));
    app.ticks(2);
    assert_eq!(app.get::<Door>(door).slams, 0);
    app.world_mut().entity_mut(door).remove::<Disabled>();
    app.update();
    assert_eq!(app.get::<Door>(door).slams, 1);
}

#[test]
fn no_call_finds_an_object_that_has_not_started() {
    let mut app = app();
    let [called, moved] = [(); 2].map(|()| app.spawn((<Enemy>::default(), Disabled)));
    app.world_mut().commands().entity(called).call(|enemy: &mut Enemy, cx| enemy.goto(enemy::Sprint, cx));
    app.world_mut().flush();
    assert_eq!(app.log(), "enter idle, enter chase");

    let system = move |mut enemies: Query<&mut Enemy, With<Disabled>>, mut contexts: Contexts<Cx>| {
        enemies.get_mut(moved).unwrap().goto(enemy::Sprint, &mut contexts.of(moved));
    };
    app.world_mut().run_system_once(system).unwrap();
    app.world_mut().entity_mut(moved).remove::<Disabled>();
    app.update();
    assert_eq!(app.log(), "enter idle, enter chase");
}

#[statekit_bevy::context]
struct Family {
    #[own]
    children: Option<&Children>,
}

#[derive(Component, Stateful, Default)]
struct Nest {
    #[state]
    state: EntityState<Self>,
    eggs: Option<usize>,
}

#[statekit::states(context = Family<'_>)]
mod nest {
    use super::*;

    #[state(initial)]
    impl Warm for Nest {
        fn enter(&mut self, cx: &mut Family) {
            self.eggs = cx.children.map(|children| children.len());
        }
    }
}

#[test]
fn the_first_enter_sees_the_children_that_were_spawned_with_it() {
    let mut app = bare_app();
    let nest = app.add_plugins(ClassPlugin::<Nest>::new(Update)).spawn((Nest::default(), children![Corpse, Corpse]));
    app.update();
    assert_eq!(app.get::<Nest>(nest).eggs, Some(2));
}

#[test]
fn a_state_that_was_serialized_before_it_had_started_starts_as_it_spawns() {
    let mut app = app();
    let prefab = serde_json::to_string(&Door::default().state).unwrap();
    assert_eq!(prefab, r#"{"version":2,"name":"Closed","unstarted":true}"#);
    let slams = [&prefab[..], r#""Closed""#].map(|text| {
        let door = app.spawn(Door { state: serde_json::from_str(text).unwrap(), ..default() });
        app.get::<Door>(door).slams
    });
    assert_eq!(slams, [1, 0]);
}

#[test]
#[should_panic(expected = "before spawning any")]
fn a_plugin_that_comes_too_late_says_so() {
    let mut app = bare_app();
    app.spawn(Door::default());
    app.add_plugins(ClassPlugin::<Door>::new(Update));
}

#[derive(Component, Stateful, Default)]
struct Rock {
    #[state]
    state: statekit::State<Self>,
}

#[statekit::states]
mod rock {
    #[state(initial)]
    impl Lying for super::Rock {}
}

#[test]
#[should_panic(expected = "Rock` must have the type `EntityState<Self>`")]
fn a_class_with_a_plain_state_is_told_what_to_write() {
    bare_app().add_plugins(ClassPlugin::<Rock>::new(Update)).spawn(Rock::default());
}

#[cfg(debug_assertions)]
#[test]
#[should_panic(expected = "Archer>` has been spawned, but has no `ClassPlugin`")]
fn a_subclass_with_no_plugin_is_an_error() {
    let mut app = bare_app();
    app.add_plugins(ClassPlugin::<Enemy>::new(Update)).spawn(Enemy::<Archer>::default());
    app.update();
}
