use bevy::ecs::query::QueryFilter;
use bevy::prelude::*;
use statekit_bevy::prelude::*;

use crate::classes::*;
use crate::support::{Helpers, app, sorted};

/// Gives a function that runs a frame, and lists what has come to match the filter.
fn watching<F: QueryFilter + 'static>(app: &mut App) -> impl Fn(&mut App) -> Vec<Entity> + use<F> {
    let system = app.world_mut().register_system(|query: Query<Entity, F>| sorted(query.iter()));
    move |app| {
        app.update();
        app.world_mut().run_system(system).unwrap()
    }
}

#[test]
fn neither_rest_nor_the_counting_of_time_changes_an_object() {
    let mut app = app();
    let (tick, door) = (watching::<Changed<Door>>(&mut app), app.spawn(Door::default()));
    assert_eq!([(); 3].map(|()| tick(&mut app).len()), [1, 0, 0]);
    app.door(door).goto(door::Opened);
    assert_eq!([(); 4].map(|()| tick(&mut app).len()), [1, 1, 0, 0]);
    app.door(door).goto(door::Opened);
    app.world_mut().resource_mut::<Time<Virtual>>().set_relative_speed(0.5);
    assert_eq!([(); 5].map(|()| tick(&mut app).len()), [1, 0, 0, 1, 0]);
}

#[derive(Component, Stateful, Default)]
struct Crop {
    #[state]
    state: EntityState<Self>,
    height: u32,
}

#[statekit::states]
mod crop {
    use super::*;

    #[state(initial)]
    impl Growing for Crop {
        #[timer]
        fn wilt(&mut self) {
            self.height = 0;
        }

        #[latent]
        async fn grow(&mut self, _: f32) {
            sleep(0.75).await;
            self.height += 1;
        }

        #[label]
        async fn begin(&mut self, dt: f32) {
            self.grow(dt).await;
            start_timer!(wilt, 0.75);
        }
    }
}

#[test]
fn a_script_and_a_timer_change_it_only_when_they_run() {
    let mut app = app();
    app.add_plugins(ClassPlugin::<Crop>::new(Update)).spawn(Crop::default());
    let tick = watching::<Changed<Crop>>(&mut app);
    assert_eq!([(); 8].map(|()| tick(&mut app).len()), [1, 0, 0, 1, 0, 0, 1, 0]);
}

#[test]
fn conditions_change_an_object_only_when_one_holds() {
    let mut app = app();
    let tick = watching::<Changed<Enemy>>(&mut app);
    let (idle, chasing) = (app.spawn(enemy_in(enemy::Idle)), app.spawn(enemy_in(enemy::Chase::default())));
    tick(&mut app);
    assert_eq!([(); 3].map(|()| tick(&mut app)), [[chasing]; 3]);
    app.insert_resource(Alarm(true));
    assert_eq!(tick(&mut app), [idle, chasing]);
}

#[test]
fn the_state_changes_with_a_spawn_and_a_transition_but_not_with_an_update() {
    let mut app = app();
    let tick = watching::<StateChanged<Enemy>>(&mut app);
    app.spawn(enemy_in(enemy::Sprint));
    assert_eq!([(); 6].map(|()| tick(&mut app).len()), [1, 0, 0, 1, 0, 0]);
}

#[test]
fn a_round_trip_and_an_assignment_change_the_state_and_a_write_to_a_field_does_not() {
    let mut app = app();
    let tick = watching::<StateChanged<Door>>(&mut app);
    let [trip, assigned, written] = [(); 3].map(|()| app.spawn(Door::default()));
    tick(&mut app);
    app.door(trip).goto(door::Locked);
    app.door(trip).goto(door::Closed);
    app.door(assigned).state = EntityState::new(door::Locked);
    app.door(written).slams = 9;
    assert_eq!(tick(&mut app), [trip, assigned]);
}
