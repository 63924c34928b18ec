//! The classes. They are components by Bevy's own derive, and their context borrows from the system that runs them.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};
use statekit::{Id, State, StateId, Stateful};

#[derive(Resource, Default, Clone, Copy)]
pub struct Player {
    pub x: f32,
}

#[derive(Component)]
pub enum Missile {
    Rock,
    Arrow,
}

/// Written for every transition, for systems that know nothing of the classes.
#[derive(Message)]
pub struct StateChanged {
    pub entity: Entity,
    pub from: &'static str,
    pub to: &'static str,
}

/// Present on an enemy exactly while it is `Asleep`, so that queries can filter by it.
#[derive(Component)]
pub struct Snoring;

pub struct Cx<'w, 's> {
    pub entity: Entity,
    pub commands: Commands<'w, 's>,
    pub player: &'w Player,
}

#[derive(Component, Stateful)]
pub struct Enemy<K: enemy::EnemyKind = ()> {
    #[id]
    pub id: u32,
    #[state]
    pub state: State<Self>,
    pub x: f32,
    pub kind: K,
}

#[statekit::states(open, context = Cx<'_, '_>, derive(Send, Sync, Serialize, Deserialize))]
pub mod enemy {
    use super::*;

    // Bevy asks this of every component. A bound on `K` in any block becomes part of `EnemyKind`.
    impl<K: Send + Sync + 'static> Enemy<K> {
        fn missile(&self) -> Missile {
            Missile::Rock
        }

        fn hearing(&self) -> f32 {
            20.0
        }

        fn changed(&mut self, from: Id<Self>, to: Id<Self>, cx: &mut Cx<'_, '_>) {
            cx.commands.write_message(StateChanged { entity: cx.entity, from: from.name(), to: to.name() });
        }
    }

    #[state(initial)]
    impl<K> Asleep for Enemy<K> {
        #[transition(to = Fighting)]
        fn hears_player(&self, cx: &Cx<'_, '_>) -> bool {
            (cx.player.x - self.x).abs() < self.hearing()
        }

        fn enter_family(&mut self, cx: &mut Cx<'_, '_>) {
            cx.commands.entity(cx.entity).insert(Snoring);
        }

        fn exit_family(&mut self, cx: &mut Cx<'_, '_>) {
            cx.commands.entity(cx.entity).remove::<Snoring>();
        }
    }

    #[derive(Default, Serialize, Deserialize)]
    pub struct Fighting {
        thrown: u8,
    }

    #[state]
    impl<K> Fighting for Enemy<K> {
        #[label]
        async fn begin(&mut self, _: f32, cx: &mut Cx<'_, '_>) {
            while self.state.data::<Fighting>().thrown < 3 {
                sleep(0.5).await;
                cx.commands.spawn(self.missile());
                self.state.data_mut::<Fighting>().thrown += 1;
            }
            self.goto(Resting, cx);
        }
    }

    #[state(after(1.0, Asleep))]
    impl<K> Resting for Enemy<K> {}
}

#[derive(Clone, Copy)]
pub struct Archer {
    pub hearing: f32,
}

#[statekit::states(extends = enemy)]
pub mod archer {
    use super::*;

    impl Enemy<Archer> {
        fn missile(&self) -> Missile {
            Missile::Arrow
        }

        fn hearing(&self) -> f32 {
            self.kind.hearing
        }
    }
}
