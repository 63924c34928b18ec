use bevy::prelude::*;
use statekit_bevy::prelude::*;

use crate::classes::enemy::EnemyState;
use crate::classes::*;
use crate::support::{Helpers, app};

fn note(transition: On<Transitioned<Enemy>>, mut log: ResMut<Log>) {
    log.0.push(format!("{}>{}", transition.from, transition.to));
}

#[test]
fn a_message_has_the_entity_and_both_states() {
    let mut app = app();
    let entity = app.spawn(Enemy::<Archer>::default());
    app.insert_resource(Alarm(true)).update();
    let messages: Vec<_> = app.world_mut().resource_mut::<Messages<Transitioned<Enemy<Archer>>>>().drain().collect();
    assert_eq!(messages, [Transitioned { entity, from: archer::ArcherState::Idle, to: archer::ArcherState::Chase }]);
}

#[test]
fn every_transition_of_a_tick_comes_in_order() {
    let mut app = app();
    let door = app.spawn(Door::default());
    for _ in 0..500 {
        app.door(door).goto(door::Opened);
        app.door(door).goto(door::Closed);
    }
    app.update();
    assert_eq!(app.transitions::<Door>(), ["Closed>Opened Opened>Closed"; 500].join(" "));
}

#[test]
fn observers_hear_of_nested_transitions_and_regions() {
    let mut app = app();
    let enemy = app.spawn(enemy_in(enemy::Chase::default()));
    app.add_observer(note).log();
    app.send(enemy, EnemyState::Drawn);
    app.send(enemy, EnemyState::Flinch);
    assert_eq!(app.log(), "Holstered>Drawn, Chase>Flinch, Flinch>Sprint, exit chase, enter chase");
}

#[test]
fn an_observer_of_one_entity_hears_only_of_that() {
    let mut app = app();
    let enemies = [(); 2].map(|()| app.spawn(enemy_in(enemy::Chase::default())));
    app.world_mut().entity_mut(enemies[0]).observe(note);
    app.log();
    app.send(enemies[0], EnemyState::Sprint);
    app.send(enemies[1], EnemyState::Drawn);
    assert_eq!(app.log(), "Chase>Sprint");
}

#[test]
fn a_transition_that_an_observer_makes_waits_its_turn() {
    let mut app = app();
    let enemy = app.spawn(enemy_in(enemy::Idle));
    app.add_observer(note).add_observer(
        |it: On<Transitioned<Enemy>>, mut enemies: Query<&mut Enemy>, mut contexts: Contexts<Cx>| {
            if it.to == EnemyState::Flinch {
                enemies.get_mut(it.entity).unwrap().goto(enemy::Drawn, &mut contexts.of(it.entity));
            }
        },
    );
    app.send(enemy, EnemyState::Flinch);
    assert_eq!(app.log(), "enter idle, Idle>Flinch, Flinch>Sprint, Holstered>Drawn, enter chase");
    assert_eq!(app.transitions::<Enemy>(), "Idle>Flinch Flinch>Sprint Holstered>Drawn");
}

#[test]
fn an_object_that_is_replaced_or_despawned_loses_none() {
    let mut app = app();
    let door = app.spawn(Door::default());
    app.door(door).goto(door::Opened);
    app.world_mut().entity_mut(door).insert(Door::default());
    app.door(door).goto(door::Locked);
    app.world_mut().despawn(door);
    assert_eq!(app.transitions::<Door>(), "Closed>Opened Closed>Locked");
}
