//! A projectile. It is no actor, since nothing can hit it.

use statekit::world::Handle;
use statekit::{State, Stateful};

use crate::actor::ActorClass;
use crate::level::Cx;
use crate::turret::TurretClass;

const SPEED: f32 = 4.0;

#[derive(Stateful, Default)]
pub struct Bolt {
    #[state]
    state: State<Self>,
    #[saved]
    position: f32,
    #[saved]
    shooter: Handle,
    #[saved]
    target: Handle,
}

#[statekit::states(context = Cx<'_>)]
mod class {
    use super::*;

    impl Bolt {
        pub fn new(position: f32, shooter: Handle, target: Handle) -> Self {
            Self { state: State::default(), position, shooter, target }
        }
    }

    #[state(initial)]
    impl Flying for Self {
        #[label]
        async fn begin(&mut self, dt: f32, cx: &mut Cx) {
            while cx.get::<dyn ActorClass>(self.target).is_some_and(|target| target.position() < self.position) {
                self.position -= SPEED * dt;
                next_update().await;
            }
            let me = cx.me();
            let has_landed = cx.call(self, self.target, |target: &mut dyn ActorClass, cx| {
                target.say("takes a bolt", cx);
                target.hit(me, 1, cx);
            });
            if has_landed.is_some() {
                cx.call(self, self.shooter, |turret: &mut dyn TurretClass, cx| turret.report_hit(cx));
            }
            cx.despawn(me);
        }
    }
}
