//! The classes. They are components by Bevy's own derive.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use statekit_bevy::prelude::*;

#[statekit_bevy::context]
pub struct HeroCx {
    commands: Commands,
    #[own]
    at: &mut Transform,
}

#[derive(Component, Stateful)]
pub struct Hero {
    #[id]
    pub id: &'static str,
    #[state]
    pub state: EntityState<Self>,
    #[saved]
    pub wounds: u32,
}

#[statekit::states(context = HeroCx<'_>)]
pub mod hero {
    use super::*;

    #[state(initial)]
    impl Walking for Hero {
        fn update(&mut self, dt: f32, cx: &mut HeroCx) {
            cx.at.translation.x += 4.0 * dt;
        }

        pub fn hit(&mut self, by: Entity, cx: &mut HeroCx) {
            self.wounds += 1;
            cx.commands.entity(by).call(|enemy: &mut dyn enemy::EnemyClass, cx| enemy.hit(cx));
        }
    }
}

#[statekit_bevy::context]
pub struct Cx {
    entity: Entity,
    commands: Commands,
    #[own]
    at: &mut Transform,
    heroes: Query<(Entity, &Transform), With<Hero>>,
}

impl Cx<'_> {
    /// How far ahead of this enemy a hero is.
    fn way_to(&self, hero: Entity) -> Option<f32> {
        self.heroes.get(hero).ok().map(|(_, at)| at.translation.x - self.at.translation.x)
    }
}

#[derive(Component, Stateful)]
pub struct Enemy<K: enemy::EnemyKind = ()> {
    #[id]
    pub id: u32,
    #[state]
    pub state: EntityState<Self>,
    #[saved]
    pub wounds: u8,
    pub kind: K,
}

#[statekit::states(open, context = Cx<'_>, derive(Send, Sync, Serialize, Deserialize))]
pub mod enemy {
    use super::*;

    // Bevy asks this of every component. A bound on `K` in any block becomes part of `EnemyKind`.
    impl<K: Send + Sync + 'static> Enemy<K> {
        fn reach(&self) -> f32 {
            1.0
        }

        pub fn hit(&mut self, cx: &mut Cx) {
            self.wounds += 1;
            if self.wounds == 2 {
                self.goto(Dead, cx);
            }
        }
    }

    #[state(initial)]
    impl<K> Asleep for Enemy<K> {
        #[transition]
        fn hears(&self, cx: &Cx) -> Option<Chasing> {
            let is_near = |hero: &Entity| cx.way_to(*hero).is_some_and(|way| way.abs() < 20.0);
            cx.heroes.iter().map(|(hero, _)| hero).find(is_near).map(Chasing)
        }
    }

    /// A save writes this `Entity` as the hero's id.
    #[derive(Serialize, Deserialize)]
    pub struct Chasing(Entity);

    #[state]
    impl<K> Chasing for Enemy<K> {
        fn update(&mut self, dt: f32, cx: &mut Cx) {
            let way = cx.way_to(self.state.data::<Chasing>().0).unwrap_or(0.0);
            cx.at.translation.x += way.clamp(-5.0 * dt, 5.0 * dt);
        }

        #[label]
        async fn begin(&mut self, _: f32, cx: &mut Cx) {
            let hero: Entity = self.state.data::<Chasing>().0;
            loop {
                until(cx.way_to(hero).is_some_and(|way| way.abs() < self.reach())).await;
                let me = cx.entity;
                cx.commands.entity(hero).call(move |hero: &mut Hero, cx| hero.hit(me, cx));
                sleep(0.5).await;
            }
        }
    }

    #[state]
    impl<K> Dead for Enemy<K> {
        fn enter(&mut self, cx: &mut Cx) {
            cx.commands.entity(cx.entity).despawn();
        }
    }
}

#[derive(Clone, Copy)]
pub struct Archer {
    pub range: f32,
}

#[statekit::states(extends = enemy)]
pub mod archer {
    use super::*;

    impl Enemy<Archer> {
        fn reach(&self) -> f32 {
            self.kind.range
        }
    }
}
