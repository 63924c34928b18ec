//! A monster that the others follow.

use serde::{Deserialize, Serialize};
use statekit::world::Handle;

use crate::actor::Actor;
use crate::level::Cx;
use crate::monster::{Monster, MonsterClass};

#[derive(Default, Serialize, Deserialize)]
pub struct Captain {
    pub squad: Vec<Handle>,
}

#[statekit::states(extends = crate::monster::class)]
mod class {
    use super::*;

    impl Actor<Monster<Captain>> {
        fn command(&mut self, cx: &mut Cx, order: impl Fn(&mut dyn MonsterClass, &mut Cx)) {
            for soldier in self.kind.kind.squad.clone() {
                cx.call(self, soldier, &order);
            }
        }
    }

    #[state]
    impl Idle for Self {
        fn trigger(&mut self, intruder: Handle, cx: &mut Cx) {
            self.say("calls the charge", cx);
            self.command(cx, |soldier, cx| soldier.hunt(intruder, cx));
            self.hunt(intruder, cx);
        }
    }

    #[state]
    impl Dying for Self {
        fn enter(&mut self, cx: &mut Cx) {
            super.enter(cx);
            self.command(cx, |soldier, cx| soldier.lose_heart(cx));
        }
    }
}
