use crate::actor::{ActorClass, REACH};
use crate::level::Cx;

const SPEED: f32 = 1.5;
const EXIT: f32 = 16.0;

#[statekit::part(of = super::class)]
pub mod moves {
    use super::*;

    impl Self {
        /// `None` once the foe is gone.
        fn gap(&self, cx: &Cx) -> Option<f32> {
            Some(cx.get::<dyn ActorClass>(self.kind.foe)?.position() - self.position)
        }
    }

    #[state]
    impl Chasing for Self {
        fn update(&mut self, dt: f32, cx: &mut Cx) {
            match self.gap(cx) {
                Some(gap) if gap.abs() > REACH => self.position += SPEED * dt * gap.signum(),
                Some(_) => self.goto(Melee::default(), cx),
                None => self.goto(Idle, cx),
            }
        }
    }

    #[state(ignores(hunt))]
    impl Fleeing for Self {
        #[label]
        async fn begin(&mut self, dt: f32, cx: &mut Cx) {
            self.say("runs for the exit", cx);
            while self.position < EXIT {
                self.position += 2.0 * SPEED * dt;
                next_update().await;
            }
            self.say("is gone", cx);
            cx.despawn(cx.me());
        }
    }
}
