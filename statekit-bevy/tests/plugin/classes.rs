//! The classes that most tests share.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use statekit_bevy::prelude::*;

/// What hooks have said, in the order in which their commands were applied.
#[derive(Resource, Default)]
pub struct Log(pub Vec<String>);

#[derive(Resource, Default)]
pub struct Alarm(pub bool);

#[statekit_bevy::context]
pub struct Cx {
    pub entity: Entity,
    pub commands: Commands,
    pub alarm: Res<Alarm>,
}

impl Cx<'_> {
    fn say(&mut self, line: &'static str) {
        self.commands.queue(move |world: &mut World| world.resource_mut::<Log>().0.push(line.into()));
    }
}

#[derive(Component)]
pub struct Corpse;

#[derive(Component, Stateful, Reflect, Default)]
#[reflect(Component)]
pub struct Enemy<K: enemy::EnemyKind = ()> {
    #[id]
    pub id: u32,
    #[state]
    pub state: EntityState<Self>,
    #[saved]
    pub seconds: f32,
    pub kind: K,
}

#[statekit::states(open, context = Cx<'_>, stack = 1, derive(Send, Sync, Clone, Serialize, Deserialize))]
pub mod enemy {
    use super::*;

    impl<K: Send + Sync + 'static> Enemy<K> {}

    #[state(initial)]
    impl<K> Idle for Enemy<K> {
        fn enter(&mut self, cx: &mut Cx) {
            cx.say("enter idle");
        }

        #[transition(to = Chase)]
        fn hears_alarm(&self, cx: &Cx) -> bool {
            cx.alarm.0
        }
    }

    #[derive(Default, Clone, Serialize, Deserialize)]
    pub struct Chase {
        pub steps: u32,
    }

    #[state]
    impl<K> Chase for Enemy<K> {
        fn enter_family(&mut self, cx: &mut Cx) {
            cx.say("enter chase");
        }

        fn exit_family(&mut self, cx: &mut Cx) {
            cx.say("exit chase");
        }

        fn update(&mut self, dt: f32, _: &mut Cx) {
            self.seconds += dt;
            self.state.data_mut::<Chase>().steps += 1;
        }
    }

    #[state(extends = Chase, after(1.0, Chase))]
    impl<K> Sprint for Enemy<K> {}

    #[state]
    impl<K> Flinch for Enemy<K> {
        fn enter(&mut self, cx: &mut Cx) {
            self.goto(Sprint, cx);
        }
    }

    #[state(after(0.25, Dead))]
    impl<K> Dying for Enemy<K> {
        fn exit(&mut self, cx: &mut Cx) {
            cx.commands.entity(cx.entity).insert(Corpse);
        }
    }

    #[state]
    impl<K> Dead for Enemy<K> {
        fn enter(&mut self, cx: &mut Cx) {
            cx.commands.entity(cx.entity).despawn();
        }
    }

    #[state(region, within = Chase, default = Holstered)]
    impl<K> Weapon for Enemy<K> {}

    #[state(extends = Weapon)]
    impl<K> Holstered for Enemy<K> {}

    #[state(extends = Weapon)]
    impl<K> Drawn for Enemy<K> {}
}

#[derive(Default, Reflect)]
pub struct Archer {
    pub arrows: u8,
}

#[statekit::states(extends = enemy)]
pub mod archer {
    use super::*;

    #[state(extends = Chase)]
    impl Volley for Enemy<Archer> {
        #[label]
        async fn begin(&mut self, _: f32, _: &mut Cx) {
            for _ in 0..3 {
                sleep(0.5).await;
                self.kind.arrows += 1;
            }
        }
    }
}

/// It has no context.
#[derive(Component, Stateful, Reflect, Default, Clone)]
#[reflect(Component)]
pub struct Door {
    #[id]
    pub id: u32,
    #[state]
    pub state: EntityState<Self>,
    pub slams: u32,
}

#[statekit::states]
pub mod door {
    use super::*;

    #[state(initial)]
    impl Closed for Door {
        fn enter(&mut self) {
            self.slams += 1;
        }
    }

    #[state(after(0.5, Closed))]
    impl Opened for Door {}

    #[state]
    impl Locked for Door {}
}

pub fn enemy_in(target: impl statekit::Target<Enemy>) -> Enemy {
    Enemy { state: EntityState::new(target), ..default() }
}
