use bevy::prelude::*;
use statekit_bevy::prelude::*;

use crate::support::{Helpers, bare_app, sorted};

#[derive(Component)]
struct Pace(f32);

#[derive(Component)]
struct Flag;

/// Private, in a public context.
#[derive(Resource, Default)]
struct Wind(f32);

#[statekit_bevy::context]
pub struct Cx {
    #[own]
    at: &mut Transform,
    #[own]
    pace: Option<&Pace>,
    flags: Query<&Transform, With<Flag>>,
    wind: Res<Wind>,
}

#[derive(Component, Stateful, Default)]
struct Runner {
    #[state]
    state: EntityState<Self>,
}

#[statekit::states(context = Cx<'_>)]
mod runner {
    use super::*;

    #[state(initial)]
    impl Running for Runner {
        #[transition(to = Arrived)]
        fn is_there(&self, cx: &Cx) -> bool {
            cx.flags.iter().any(|flag| cx.at.translation.x >= flag.translation.x)
        }

        fn update(&mut self, _: f32, cx: &mut Cx) {
            cx.at.translation.x += cx.pace.map_or(1.0, |pace| pace.0) + cx.wind.0;
        }
    }

    #[state]
    impl Arrived for Runner {
        fn enter(&mut self, cx: &mut Cx) {
            cx.at.translation.y += 1.0;
        }

        fn update(&mut self, _: f32, cx: &mut Cx) {
            assert!(cx.at.translation.y > 0.0);
        }
    }
}

fn track(plugin: ClassPlugin<Runner>) -> App {
    let mut app = bare_app();
    app.init_resource::<Wind>().add_plugins(plugin).spawn((Flag, Transform::from_xyz(3.0, 0.0, 0.0)));
    app
}

#[derive(Component)]
#[component(storage = "SparseSet")]
struct Frozen;

#[test]
fn each_object_moves_its_own_and_reads_those_of_others_on_any_number_of_threads() {
    for (batch, is_dense) in [(1, true), (usize::MAX, true), (1, false)] {
        let mut app = track(ClassPlugin::new(Update).with_min_batch_size(batch));
        if !is_dense {
            app.register_disabling_component::<Frozen>();
        }
        let slow: Vec<_> =
            (0..5).map(|n| app.spawn((Runner::default(), Transform::from_xyz(n as f32, 0.0, 0.0)))).collect();
        let quick = app.spawn((Runner::default(), Transform::default(), Pace(2.5)));
        app.ticks(3);
        let at = |runner: &Entity| app.get::<Transform>(*runner).translation.truncate().to_array();
        assert_eq!(Vec::from_iter(slow.iter().map(at)), [[3.0, 0.0], [3.0, 1.0], [3.0, 1.0], [3.0, 1.0], [4.0, 1.0]]);
        assert_eq!(at(&quick), [5.0, 1.0]);
    }
}

#[test]
fn it_is_changed_only_when_it_is_written() {
    let mut app = track(ClassPlugin::new(Update));
    let changed =
        app.world_mut().register_system(|all: Query<Entity, (Changed<Transform>, With<Runner>)>| sorted(all.iter()));
    let [far, near] = [-9.0, 2.0].map(|x| app.spawn((Runner::default(), Transform::from_xyz(x, 0.0, 0.0))));
    let ticks = [(); 3].map(|()| {
        app.update();
        app.world_mut().run_system(changed).unwrap()
    });
    assert_eq!(ticks, [vec![far, near], vec![far, near], vec![far]]);
}

#[test]
fn a_call_and_contexts_have_it_too() {
    let mut app = track(ClassPlugin::new(Update));
    let runner = app.spawn((Runner::default(), Transform::default()));
    app.world_mut().commands().entity(runner).call(|it: &mut Runner, cx| it.goto(runner::Arrived, cx));
    app.world_mut().flush();
    let again = |mut runners: Query<(Entity, &mut Runner)>, mut contexts: Contexts<Cx>| {
        runners.iter_mut().for_each(|(entity, mut it)| it.goto(runner::Arrived, &mut contexts.of(entity)));
    };
    app.world_mut().run_system_cached(again).unwrap();
    assert_eq!(app.get::<Transform>(runner).translation.y, 2.0);
}

#[test]
#[should_panic(
    expected = "Runner`, has no `bevy_transform::components::transform::Transform`, which its context marks `#[own]`"
)]
fn a_missing_one_is_an_error_that_names_it_and_the_class() {
    let mut app = track(ClassPlugin::new(Update));
    app.spawn(Runner::default());
    app.update();
}
