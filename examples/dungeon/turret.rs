//! Shoots at the intruder, and has to cool down after every second bolt that lands.

use serde::{Deserialize, Serialize};
use statekit::world::Handle;

pub use self::class::TurretClass;
use crate::actor::Actor;
use crate::bolt::Bolt;
use crate::level::Cx;

#[derive(Default, Serialize, Deserialize)]
pub struct Turret {
    target: Handle,
    hits: u32,
}

#[statekit::states(extends = crate::actor::class, parts(crate::stunnable::stun))]
mod class {
    use super::*;

    impl Actor<Turret> {
        /// One of its bolts has landed.
        pub fn report_hit(&mut self, _: &mut Cx) {
            self.kind.hits += 1;
        }
    }

    #[state]
    impl Idle for Self {
        fn trigger(&mut self, intruder: Handle, cx: &mut Cx) {
            self.kind.target = intruder;
            self.goto(Firing, cx);
        }
    }

    #[state]
    impl Firing for Self {
        #[label]
        async fn begin(&mut self, cx: &mut Cx) {
            loop {
                self.say("fires", cx);
                cx.spawn(Bolt::new(self.position, cx.me(), self.kind.target));
                sleep(3.0).await;
            }
        }

        fn report_hit(&mut self, cx: &mut Cx) {
            global.report_hit(cx);
            if self.kind.hits.is_multiple_of(2) {
                self.say("overheats", cx);
                self.goto(Cooling, cx);
            }
        }
    }

    #[state(after(6.0, Firing))]
    impl Cooling for Self {}

    /// A machine gets over it sooner.
    #[state(after(1.0, pop))]
    impl Stunned for Self {
        fn enter(&mut self, cx: &mut Cx) {
            super.enter(cx);
            self.say("throws sparks", cx);
        }
    }
}
