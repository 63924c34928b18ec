//! A class and its plugin.

use bevy::prelude::*;
use statekit_bevy::prelude::*;

use crate::work::{Body, Chasers, Entrant, Work, checksum};

/// As a game would have, although no handler here uses it.
#[statekit_bevy::context]
struct Cx {
    entity: Entity,
    commands: Commands,
}

#[derive(Component, Stateful)]
struct Guard {
    #[state]
    state: EntityState<Self>,
    body: Body,
}

#[statekit::states(context = Cx<'_>)]
mod guard {
    use super::*;

    #[state]
    impl Dormant for Guard {}

    #[state(initial)]
    impl Patrol for Guard {
        #[transition(to = Chase)]
        fn is_eager(&self, _: &Cx) -> bool {
            self.body.is_eager()
        }

        fn update(&mut self, dt: f32, _: &mut Cx) {
            self.body.patrol(dt);
        }
    }

    #[state]
    impl Chase for Guard {
        #[transition(to = Recover)]
        fn is_spent(&self, _: &Cx) -> bool {
            self.body.is_spent()
        }

        fn update(&mut self, dt: f32, _: &mut Cx) {
            self.body.chase(dt);
        }
    }

    #[state(after(self.body.recovery, Patrol))]
    impl Recover for Guard {
        fn update(&mut self, dt: f32, _: &mut Cx) {
            self.body.recover(dt);
        }
    }
}

fn count(chasing: Query<(), WithState<guard::Chase>>, mut chasers: ResMut<Chasers>) {
    chasers.0 += chasing.count() as u64;
}

pub fn entrant(work: Work) -> Entrant {
    let build = |app: &mut App| {
        let plugin = ClassPlugin::<Guard>::new(Update);
        app.add_plugins(if work.is_parallel { plugin } else { plugin.with_min_batch_size(usize::MAX) });
        if work.is_filtered {
            app.add_state_filter::<guard::Chase>().add_systems(PostUpdate, count);
        }
        let state = |rests| if rests { EntityState::new(guard::Dormant) } else { EntityState::default() };
        app.world_mut().spawn_batch(work.guards().map(|(body, rests)| Guard { state: state(rests), body }));
    };
    Entrant::new(build, |world| checksum(world.query::<&Guard>().iter(world).map(|guard| &guard.body)))
}
