use bevy::prelude::*;
use statekit_bevy::prelude::*;

use crate::classes::enemy::{Dead, Dying, EnemyState, Sprint};
use crate::classes::*;
use crate::support::{Helpers, app, bare_app};

fn note(transition: On<Transitioned<Enemy>>, mut log: ResMut<Log>) {
    log.0.push(format!("to {}", transition.to));
}

fn exiting_app() -> App {
    let mut app = bare_app();
    app.add_plugins(ClassPlugin::<Enemy>::new(Update).exit_on_despawn());
    app
}

fn exit_and_despawn(app: &mut App, entity: Entity) {
    app.world_mut().commands().entity(entity).exit_and_despawn();
    app.world_mut().flush();
}

#[test]
fn a_hook_can_despawn_its_object_in_an_update_a_goto_or_the_start() {
    let mut app = app();
    app.add_state_filter::<Dead>();
    let [timed, sent] = [enemy_in(Dying), enemy_in(Dying)].map(|it| app.world_mut().spawn(it).observe(note).id());
    app.send(sent, EnemyState::Dead);
    app.world_mut().commands().spawn(enemy_in(Dead));
    app.update();
    assert!(app.world().get_entity(timed).is_err());
    assert_eq!(app.matching::<Or<(With<Enemy>, WithState<Dead>)>>(), []);
    assert_eq!(app.log(), "to Dead, to Dead");
    assert_eq!(app.transitions::<Enemy>(), "Dying>Dead Dying>Dead");
}

#[test]
fn an_observer_can_despawn_an_object_with_transitions_to_come() {
    let mut app = app();
    app.add_state_filter::<Sprint>().add_observer(note);
    app.add_observer(|it: On<Transitioned<Enemy>>, mut commands: Commands| commands.entity(it.entity).try_despawn());
    let enemy = app.spawn(enemy_in(enemy::Idle));
    app.send(enemy, EnemyState::Flinch);
    assert_eq!(app.log(), "enter idle, to Flinch, to Sprint, enter chase");
}

#[test]
fn a_plain_despawn_runs_no_hook() {
    let mut app = app();
    let enemy = app.spawn(enemy_in(Sprint));
    app.world_mut().despawn(enemy);
    assert_eq!(app.log(), "enter chase");
}

#[test]
fn exit_and_despawn_applies_the_hooks_commands_to_a_live_entity() {
    let mut app = app();
    app.add_observer(|_: On<Add, Corpse>, mut log: ResMut<Log>| log.0.push("corpse".into()));
    for enemy in [enemy_in(Sprint), enemy_in(Dying)] {
        let entity = app.spawn(enemy);
        exit_and_despawn(&mut app, entity);
        exit_and_despawn(&mut app, entity);
    }
    assert_eq!((app.log().as_str(), app.matching::<With<Enemy>>()), ("enter chase, exit chase, corpse", vec![]));
}

#[test]
fn exit_on_despawn_covers_children_and_runs_once() {
    let mut app = exiting_app();
    let parent = app.spawn((enemy_in(Sprint), children![enemy_in(Sprint)]));
    exit_and_despawn(&mut app, parent);
    assert_eq!(app.log(), "enter chase, enter chase, exit chase, exit chase");
}

#[test]
fn an_object_that_never_started_does_not_exit() {
    let mut app = exiting_app();
    let enemy = app.spawn((enemy_in(Sprint), bevy::ecs::entity_disabling::Disabled));
    app.world_mut().despawn(enemy);
    assert_eq!(app.log(), "");
}

#[test]
fn a_transition_that_an_observer_makes_is_reported_before_the_despawn() {
    let mut app = app();
    app.add_observer(|it: On<Transitioned<Enemy>>, mut commands: Commands, mut log: ResMut<Log>| {
        log.0.push(format!("heard {}", it.to));
        if it.to == enemy::EnemyState::Dying {
            commands.entity(it.entity).call(|enemy: &mut Enemy, cx| enemy.goto(enemy::Dead, cx));
        }
    });
    let enemy = app.spawn(<Enemy>::default());
    app.send(enemy, enemy::EnemyState::Dying);
    assert!(app.log() == "enter idle, heard Dying, heard Dead" && app.world().get_entity(enemy).is_err());
}

#[test]
fn the_order_of_commands_and_contexts_does_not_matter() {
    fn shoot(enemies: &mut Query<(Entity, &mut Enemy)>, commands: &mut Commands, contexts: &mut Contexts<Cx>) {
        for (entity, mut enemy) in enemies {
            enemy.goto(enemy::Idle, &mut contexts.of(entity));
            commands.entity(entity).despawn();
        }
    }

    let outcome = |is_first| {
        let mut app = app();
        let enemy = app.spawn(enemy_in(enemy::Dying));
        let world = app.world_mut();
        match is_first {
            true => world.run_system_cached(
                |mut all: Query<(Entity, &mut Enemy)>, mut commands: Commands, mut contexts: Contexts<Cx>| {
                    shoot(&mut all, &mut commands, &mut contexts)
                },
            ),
            false => world.run_system_cached(
                |mut all: Query<(Entity, &mut Enemy)>, mut contexts: Contexts<Cx>, mut commands: Commands| {
                    shoot(&mut all, &mut commands, &mut contexts)
                },
            ),
        }
        .unwrap();
        (app.log(), app.transitions::<Enemy>(), app.world().get_entity(enemy).is_ok())
    };
    assert_eq!([true, false].map(outcome), [(); 2].map(|()| ("enter idle".to_owned(), "Dying>Idle".to_owned(), false)));
}
