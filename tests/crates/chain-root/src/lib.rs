//! The first of three crates: an engine's open class, with one state behind a cargo feature.

use statekit::{State, Stateful};

/// The context.
#[derive(Default)]
pub struct World {
    pub log: Vec<String>,
}

#[derive(Debug, Default, PartialEq)]
pub struct Damage(pub u32);

/// The type of a lasting local, which subclasses in other crates hold and cannot name.
#[derive(Clone)]
struct Private(u32);

#[derive(Stateful, Default, Clone)]
pub struct Pawn<K: pawn::PawnKind = ()> {
    #[state]
    state: State<Self>,
    wounds: u32,
    pub kind: K,
}

#[statekit::states(open, context = World, derive(Clone))]
pub mod pawn {
    use super::*;

    #[derive(Default, Clone)]
    pub struct Walking {
        pub steps: u32,
    }

    #[cfg(feature = "swimming")]
    #[derive(Default, Clone)]
    pub struct Swimming {
        pub depth: u32,
    }

    impl<K> Pawn<K> {
        pub fn hurt(&mut self, damage: Damage) -> Damage {
            self.wounds += damage.0.saturating_sub(self.armour());
            Damage(self.wounds)
        }
        pub fn gait(&self) -> String {
            "pawn".into()
        }
        fn armour(&self) -> u32 {
            0
        }
        pub fn drill(&mut self) {
            restart!(exercise);
            start_timer!(pant, 2.0);
        }
        #[event]
        pub fn whistle(&mut self) {}
        #[latent]
        pub async fn stand_by(&mut self, _: f32, _: &mut World) {
            let _post: Private = Private(0);
            called!(whistle).await;
        }
        #[timer]
        #[switchable]
        fn pant(&mut self, world: &mut World) {
            world.log.push("pant".into());
        }
        #[latent]
        async fn march(&mut self, paces: u32, _: f32, world: &mut World) -> u32 {
            next_update().await;
            world.log.push(format!("{paces} paces"));
            paces
        }
        #[label]
        async fn exercise(&mut self, dt: f32, world: &mut World) {
            let goal: Private = Private(2);
            let marched = self.march(goal.0, dt, world).await;
            world.log.push(format!("{marched} of {}", goal.0));
        }
    }

    #[cfg(feature = "swimming")]
    #[state(extends = Walking, after(1.0, Resting))]
    impl<K> Swimming for Pawn<K> {
        fn gait(&self) -> String {
            format!("swim {}", super.gait())
        }
    }

    #[state(initial)]
    impl<K> Walking for Pawn<K> {
        fn gait(&self) -> String {
            format!("walk {}", global.gait())
        }
        #[label]
        async fn begin(&mut self, _: f32, world: &mut World) {
            world.log.push("pawn sets out".into());
            sleep(1.0).await;
            self.state.data_mut::<Walking>().steps += 1;
            jump!(arrive);
        }
        #[label]
        async fn arrive(&mut self, _: f32, world: &mut World) {
            world.log.push("pawn arrives".into());
        }
        #[label]
        async fn retire(&mut self, _: f32, world: &mut World) {
            world.log.push("pawn retires".into());
            self.goto(Resting, world);
        }
    }

    #[state]
    impl<K> Resting for Pawn<K> {}
}

/// What a part reaches through `crate::`.
pub const SPLASH: &str = "splash";

/// A part for classes of other crates, whose `cfg`s are this crate's.
#[statekit::part]
pub mod soakable {
    use std::fmt::Write;

    use super::{Damage, World};

    const DRYING: f32 = 2.0;

    #[derive(Clone)]
    struct Drops(u32);

    impl Self {
        pub fn soak(&mut self, damage: Damage, world: &mut World) {
            let mut line = crate::SPLASH.to_owned();
            write!(line, " {}", damage.0).unwrap();
            #[cfg(feature = "swimming")]
            line.push_str(" and swims");
            world.log.push(line);
            self.goto(Soaked, world);
        }
        pub fn can_swim(&self) -> bool {
            cfg!(feature = "swimming")
        }
    }

    #[state]
    impl Soaked for Self {
        #[label]
        async fn begin(&mut self, _: f32, world: &mut World) {
            let drops: Drops = Drops(3);
            sleep(DRYING).await;
            world.log.push(format!("{} drops", drops.0));
        }
    }
}
