//! The second of three crates: a game's open subclass. It renames both of its dependencies.

pub use engine::{Damage, Pawn, World, pawn, soakable};

#[derive(Default, Clone)]
pub struct Guard<K = ()> {
    pub kind: K,
}

#[sk::states(crate = sk, extends = engine::pawn, open)]
pub mod guard {
    use super::{Guard, Pawn, World};

    impl<K> Pawn<Guard<K>> {
        fn gait(&self) -> String {
            format!("guard {}", super.gait())
        }
        fn armour(&self) -> u32 {
            2
        }
        pub fn salute(&self) -> &'static str {
            "sir"
        }
        #[event]
        pub fn dismiss(&mut self) {}
        #[latent]
        async fn march(&mut self, paces: u32, dt: f32, world: &mut World) -> u32 {
            let mut total: u32 = 0;
            for leg in 0..2 {
                total += super.march(paces + leg, dt, world).await;
            }
            total
        }
    }

    #[state]
    impl<K> Walking for Pawn<Guard<K>> {
        #[label]
        async fn arrive(&mut self, _: f32, world: &mut World) {
            world.log.push(format!("guard says {}", self.salute()));
            sleep(1.0).await;
            jump!(retire);
        }
    }

    #[state(extends = Resting, ignores(hurt))]
    impl<K> Sheltered for Pawn<Guard<K>> {}
}

/// A root class that reaches statekit by its other name.
#[derive(sk::Stateful, Default)]
#[stateful(crate = sk)]
pub struct Flag {
    #[id]
    id: u32,
    #[state]
    pub state: sk::State<Self>,
}

#[sk::states(crate = sk)]
pub mod flag {
    #[state(initial, after(1.0, Raised))]
    impl Lowered for super::Flag {}

    #[state]
    impl Raised for super::Flag {}
}
