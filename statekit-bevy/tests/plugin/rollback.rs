//! A class under bevy_ggrs's sync test, which rolls back and plays again in every frame.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::time::Duration;

use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_ggrs::prelude::*;
use bevy_ggrs::{LocalInputs, RollbackFrameCount};
use statekit_bevy::prelude::*;

use crate::support::Helpers;

type Config = GgrsConfig<u8, usize>;

#[statekit_bevy::context]
struct Cx {
    #[own]
    at: &mut Transform,
}

#[derive(Component, Stateful, Default, Clone, Hash)]
struct Hopper {
    #[state]
    state: EntityState<Self>,
    hops: u32,
}

#[statekit::states(context = Cx<'_>)]
mod hopper {
    use super::*;

    #[state(initial, after(0.1, Hopping))]
    impl Crouched for Hopper {}

    #[state]
    impl Hopping for Hopper {
        #[label]
        async fn begin(&mut self, _: f32, cx: &mut Cx) {
            for _ in 0..2 {
                sleep(0.05).await;
                cx.at.translation.x += 1.0;
            }
            self.hops += 1;
            if self.hops < 3 { self.goto(Crouched, cx) } else { self.goto(Asleep, cx) }
        }
    }

    // A rollback to before its rest has to wake it.
    #[state]
    impl Asleep for Hopper {}
}

#[test]
fn a_class_plays_the_same_after_each_rollback() {
    let players =
        SessionBuilder::<Config>::new().with_num_players(1).unwrap().add_player(PlayerType::Local, 0).unwrap();
    let session = players.with_check_distance(6).start_synctest_session().unwrap();
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, GgrsPlugin::<Config>::default(), ClassPlugin::<Hopper>::new(GgrsSchedule)))
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs(1) / 60))
        .insert_resource(Session::SyncTest(session))
        .add_systems(ReadInputs, |mut commands: Commands| {
            commands.insert_resource(LocalInputs::<Config>([(0, 0)].into()))
        })
        .rollback_component_with_clone::<Hopper>()
        .rollback_component_with_clone::<Transform>()
        .checksum_component_with_hash::<Hopper>()
        .checksum_component::<Transform>(|at| {
            let mut hasher = DefaultHasher::new();
            at.translation.x.to_bits().hash(&mut hasher);
            hasher.finish()
        })
        .add_observer(|it: On<SyncTestMismatch>| panic!("frame {} has played differently", it.current_frame));
    let hopper = app.spawn((Hopper::default(), Transform::default(), Rollback));
    app.ticks(90);
    assert!(app.world().resource::<RollbackFrameCount>().0 > 80);
    assert_eq!((app.get::<Hopper>(hopper).hops, app.get::<Transform>(hopper).translation.x), (3, 6.0));
}
