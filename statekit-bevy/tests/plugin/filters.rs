use bevy::prelude::*;
use statekit_bevy::prelude::*;
use statekit_bevy::{StateStamp, report_transitions};

use crate::classes::enemy::{Chase, Drawn, EnemyState, Idle, Sprint, Weapon};
use crate::classes::*;
use crate::support::{Helpers, app};

fn filtering_app() -> App {
    let mut app = app();
    app.add_state_filter::<Idle>().add_state_filter::<Chase>().add_state_filter::<Sprint>();
    app.add_state_filter::<Weapon>().add_state_filter::<Drawn>().add_state_filter::<door::Opened>();
    app
}

#[test]
fn a_family_matches_its_substates_and_subclasses_from_the_spawn() {
    let mut app = filtering_app();
    let (idle, sprinter) = (app.spawn(enemy_in(Idle)), app.spawn(enemy_in(Sprint)));
    let archer = app.spawn(Enemy::<Archer> { state: EntityState::new(archer::Volley), ..default() });
    app.spawn(Door::default());
    assert_eq!(app.matching::<WithState<Chase>>(), [sprinter, archer]);
    assert_eq!(app.matching::<WithState<Sprint>>(), [sprinter]);
    assert_eq!(app.matching::<WithState<Idle>>(), [idle]);
    assert_eq!(app.matching::<(With<Enemy>, WithoutState<Chase>)>(), [idle]);
}

#[test]
fn a_move_within_the_family_keeps_all_its_members() {
    let mut app = filtering_app();
    let enemies: Vec<_> = (0..100).map(|_| app.spawn(enemy_in(Sprint))).collect();
    app.ticks(4);
    assert_eq!(app.matching::<WithState<Sprint>>(), []);
    assert_eq!(app.matching::<WithState<Chase>>(), enemies);
}

#[test]
fn a_region_matches_while_it_is_live() {
    let mut app = filtering_app();
    let enemy = app.spawn(enemy_in(Idle));
    let mut after = |to| {
        app.send(enemy, to);
        (app.matching::<WithState<Weapon>>().len(), app.matching::<WithState<Drawn>>().len())
    };
    assert_eq!([EnemyState::Chase, EnemyState::Drawn, EnemyState::Idle].map(&mut after), [(1, 0), (1, 1), (0, 0)]);
}

#[test]
fn a_paused_state_does_not_match() {
    let mut app = filtering_app();
    let enemy = app.spawn(enemy_in(Drawn));
    app.add_systems(Update, move |mut it: Single<&mut Enemy>, mut contexts: Contexts<Cx>| {
        let cx = &mut contexts.of(enemy);
        if !it.pop_state(cx) {
            it.push_state(Idle, cx);
        }
    });
    app.update();
    assert_eq!(app.matching::<Or<(WithState<Chase>, WithState<Drawn>)>>(), []);
    app.update();
    assert_eq!(app.matching::<(WithState<Chase>, WithState<Drawn>)>(), [enemy]);
}

#[test]
fn a_goto_from_any_schedule_shows_by_the_end_of_the_frame() {
    use bevy::ecs::schedule::ScheduleLabel;
    for schedule in [First.intern(), FixedUpdate.intern(), Update.intern(), PostUpdate.intern(), Last.intern()] {
        let mut app = filtering_app();
        let door = app.spawn(Door::default());
        app.ticks(3);
        let open = |mut door: Single<&mut Door>| door.goto(door::Opened);
        app.add_systems(schedule, open.before(StatekitSystems::Report)).update();
        assert_eq!(app.matching::<WithState<door::Opened>>(), [door], "{schedule:?}");
    }
}

#[test]
fn the_next_system_sees_a_goto_once_it_is_reported() {
    let mut app = filtering_app();
    app.spawn(Door::default());
    let open = |mut door: Single<&mut Door>| door.goto(door::Opened);
    let look = |opened: Query<(), WithState<door::Opened>>, mut alarm: ResMut<Alarm>| alarm.0 = !opened.is_empty();
    app.add_systems(PostUpdate, (open, report_transitions::<Door>, look).chain()).update();
    assert!(app.world().resource::<Alarm>().0);
}

#[test]
fn a_round_trip_ends_right_either_way() {
    let mut app = filtering_app();
    let (shut, open) =
        (app.spawn(Door::default()), app.spawn(Door { state: EntityState::new(door::Opened), ..default() }));
    [door::DoorState::Opened, door::DoorState::Closed].into_iter().for_each(|to| app.door(shut).goto(to));
    [door::DoorState::Closed, door::DoorState::Opened].into_iter().for_each(|to| app.door(open).goto(to));
    app.update();
    assert_eq!(app.matching::<WithState<door::Opened>>(), [open]);
}

#[test]
fn states_that_are_swapped_take_their_markers_along() {
    let mut app = filtering_app();
    let (shut, open) =
        (app.spawn(Door::default()), app.spawn(Door { state: EntityState::new(door::Opened), ..default() }));
    let [mut a, mut b] = app.world_mut().query::<&mut Door>().get_many_mut(app.world_mut(), [shut, open]).unwrap();
    std::mem::swap(&mut a.state, &mut b.state);
    app.update();
    assert_eq!(app.matching::<WithState<door::Opened>>(), [shut]);
}

#[test]
fn markers_go_with_the_object_unless_a_subclass_needs_them() {
    let mut app = filtering_app();
    let (gone, promoted) = (app.spawn(enemy_in(Sprint)), app.spawn(enemy_in(Sprint)));
    app.world_mut().entity_mut(gone).remove::<Enemy>();
    let archer = Enemy::<Archer> { state: EntityState::new(archer::Volley), ..default() };
    app.world_mut().entity_mut(promoted).insert(archer).remove::<Enemy>();
    assert_eq!(app.matching::<WithState<Chase>>(), [promoted]);
    assert_eq!(app.matching::<Or<(WithState<Sprint>, With<StateStamp<Enemy>>)>>(), []);
}

#[test]
fn a_filter_that_is_added_late_covers_existing_objects() {
    let mut app = app();
    let enemy = app.spawn(enemy_in(Sprint));
    app.add_state_filter::<Chase>().add_state_filter::<Chase>();
    assert_eq!(app.matching::<WithState<Chase>>(), [enemy]);
}

#[test]
fn a_filter_that_was_not_asked_for_is_an_error() {
    let mut app = filtering_app();
    app.insert_resource(bevy::ecs::error::FallbackErrorHandler(|error, _| {
        ERRORS.lock().unwrap().push(error.to_string())
    }));
    static ERRORS: std::sync::Mutex<Vec<String>> = std::sync::Mutex::new(Vec::new());
    app.add_systems(Update, |_: Query<(), WithState<door::Locked>>| {}).ticks(2);
    let errors = ERRORS.lock().unwrap();
    assert!(errors.len() == 1 && errors[0].contains("add_state_filter"), "{errors:?}");
}

#[derive(Component, Stateful, Default)]
struct Mimic {
    #[state]
    state: EntityState<Self>,
    aside: EntityState<Self>,
}

#[statekit::states]
mod mimic {
    use super::*;

    impl Mimic {
        fn update(&mut self, _: f32) {
            std::mem::swap(&mut self.state, &mut self.aside);
        }
    }

    #[state(initial)]
    impl Chest for Mimic {}

    #[state]
    impl Maw for Mimic {}
}

#[test]
fn a_state_that_a_handler_puts_back_gets_its_markers() {
    let mut app = app();
    app.add_plugins(ClassPlugin::<Mimic>::new(Update)).add_state_filter::<mimic::Maw>();
    app.spawn(Mimic { aside: EntityState::new(mimic::Maw), ..default() });
    for expected in [1, 0, 1, 0] {
        app.update();
        assert_eq!(app.matching::<WithState<mimic::Maw>>().len(), expected);
    }
}
