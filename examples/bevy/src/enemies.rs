//! The classes. They are components by Bevy's own derive.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use statekit_bevy::prelude::*;

#[derive(Resource, Default, Clone, Copy)]
pub struct Player {
    pub x: f32,
}

#[derive(Component)]
pub enum Missile {
    Rock,
    Arrow,
}

#[statekit_bevy::context]
pub struct Cx {
    commands: Commands,
    player: Res<Player>,
}

#[derive(Component, Stateful)]
pub struct Enemy<K: enemy::EnemyKind = ()> {
    #[id]
    pub id: u32,
    #[state]
    pub state: EntityState<Self>,
    pub x: f32,
    pub kind: K,
}

#[statekit::states(open, context = Cx<'_>, derive(Send, Sync, Serialize, Deserialize))]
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
    }

    #[state(initial)]
    impl<K> Asleep for Enemy<K> {
        #[transition(to = Fighting)]
        fn hears_player(&self, cx: &Cx) -> bool {
            (cx.player.x - self.x).abs() < self.hearing()
        }
    }

    #[derive(Default, Serialize, Deserialize)]
    pub struct Fighting {
        thrown: u8,
    }

    #[state]
    impl<K> Fighting for Enemy<K> {
        #[label]
        async fn begin(&mut self, _: f32, cx: &mut Cx) {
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
