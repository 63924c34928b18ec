//! A monster: what it is here, how it moves in `movement.rs`, and how it fights in `combat.rs`.

mod combat;
mod movement;

use serde::{Deserialize, Serialize};
use statekit::world::Handle;

pub use self::class::MonsterClass;
use crate::actor::Actor;
use crate::level::Cx;

#[derive(Default, Serialize, Deserialize)]
pub struct Monster<K = ()> {
    foe: Handle,
    pub kind: K,
}

impl<K> Monster<K> {
    pub fn new(kind: K) -> Self {
        Self { foe: Handle::default(), kind }
    }
}

#[statekit::states(open, extends = crate::actor::class, parts(movement::moves, combat::fights, crate::stunnable::stun))]
pub mod class {
    use super::*;

    impl<K> Actor<Monster<K>> {
        pub fn hunt(&mut self, foe: Handle, cx: &mut Cx) {
            self.kind.foe = foe;
            self.goto(Chasing, cx);
        }

        pub fn lose_heart(&mut self, cx: &mut Cx) {
            self.goto(Fleeing, cx);
        }
    }

    #[state(ignores(hunt, lose_heart))]
    impl Dying for Self {}
}
