//! The intruder, who plays by a script.

use serde::{Deserialize, Serialize};
use statekit::world::Handle;

use crate::actor::{Actor, ActorClass, REACH};
use crate::level::Cx;
use crate::monster::MonsterClass;

const FLASH_RADIUS: f32 = 10.0;

#[derive(Default, Serialize, Deserialize)]
pub struct Hero;

#[statekit::states(extends = crate::actor::class)]
mod class {
    use super::*;

    impl Actor<Hero> {
        #[latent]
        async fn walk_to(&mut self, goal: f32, dt: f32, _: &mut Cx) {
            while self.position < goal {
                self.position += 2.0 * dt;
                next_update().await;
            }
        }

        /// Strikes back at whoever is in reach, and is still waiting for its own blow to land.
        fn hit(&mut self, by: Handle, damage: u32, cx: &mut Cx) {
            super.hit(by, damage, cx);
            let is_near = |foe: &dyn ActorClass| foe.distance_to(self.position) <= REACH;
            if !self.state.is::<Dying>() && cx.get(by).is_some_and(is_near) {
                let me = cx.me();
                self.say("strikes back", cx);
                cx.call(self, by, |foe: &mut dyn ActorClass, cx| foe.hit(me, 2, cx));
            }
        }
    }

    #[state(initial)]
    impl Raiding for Self {
        #[label]
        async fn begin(&mut self, dt: f32, cx: &mut Cx) {
            self.walk_to(5.0, dt, cx).await;
            sleep(3.0).await;
            self.say("throws a flash bomb", cx);
            let here = self.position;
            cx.call_each(self, |actor: &mut dyn ActorClass, cx| {
                if actor.distance_to(here) <= FLASH_RADIUS {
                    actor.stun(cx);
                }
            });
            until(cx.handles().all(|it| cx.get::<dyn MonsterClass>(it).is_none())).await;
            self.walk_to(13.0, dt, cx).await;
            self.say("smashes what is left", cx);
            let me = cx.me();
            cx.call_each(self, |actor: &mut dyn ActorClass, cx| {
                if cx.me() != me {
                    actor.hit(me, 5, cx);
                }
            });
        }
    }
}
