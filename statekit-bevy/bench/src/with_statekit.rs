//! A class and its plugin, with each of two contexts.

use bevy::prelude::*;
use statekit_bevy::prelude::*;

use crate::work::{Body, Chasers, Entrant, Work, checksum, walk};

macro_rules! class {
    () => {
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

                fn update(&mut self, dt: f32, cx: &mut Cx) {
                    self.body.patrol(dt);
                    cx.walk(dt);
                }
            }

            #[state]
            impl Chase for Guard {
                #[transition(to = Recover)]
                fn is_spent(&self, _: &Cx) -> bool {
                    self.body.is_spent()
                }

                fn update(&mut self, dt: f32, cx: &mut Cx) {
                    self.body.chase(dt);
                    cx.walk(-3.0 * dt);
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
                work.spawn(app.world_mut(), |body, rests| Guard { state: state(rests), body });
            };
            Entrant::new(build, |world| {
                checksum(world.query::<(&Guard, Option<&Transform>)>().iter(world).map(|(guard, at)| (&guard.body, at)))
            })
        }
    };
}

mod standing {
    use super::*;

    /// As a game would have, although no handler here uses it.
    #[statekit_bevy::context]
    struct Cx {
        entity: Entity,
        commands: Commands,
    }

    impl Cx<'_> {
        fn walk(&mut self, _: f32) {}
    }

    class!();
}

mod walking {
    use super::*;

    #[statekit_bevy::context]
    struct Cx {
        entity: Entity,
        commands: Commands,
        #[own]
        at: &mut Transform,
    }

    impl Cx<'_> {
        fn walk(&mut self, step: f32) {
            walk(&mut self.at, step);
        }
    }

    class!();
}

pub fn entrant(work: Work) -> Entrant {
    if work.walks { walking::entrant(work) } else { standing::entrant(work) }
}
