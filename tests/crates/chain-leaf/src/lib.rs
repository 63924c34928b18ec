//! The last of three crates: a mod's subclass. It does not depend on the crate of the root class.

use game::{Guard, Pawn, World};
use statekit::Stateful;

#[derive(Default, Clone)]
pub struct Captain;

#[statekit::states(extends = game::guard, parts(game::soakable))]
pub mod captain {
    use super::*;

    #[state]
    impl Walking for Pawn<Guard<Captain>> {
        fn gait(&self) -> String {
            format!("stride {}", super.gait())
        }
        fn salute(&self) -> &'static str {
            "at ease"
        }
        fn armour(&self) -> u32 {
            global.armour() * 2
        }
        #[latent]
        async fn march(&mut self, paces: u32, dt: f32, world: &mut World) -> u32 {
            disable!(pant);
            let marched = global.march(paces * 10, dt, world).await;
            marched + paces
        }
        #[label]
        async fn retire(&mut self, _: f32, world: &mut World) {
            world.log.push(format!("captain took {} step", self.state().data::<Walking>().steps));
            self.goto(at!(Parading, arrive), world);
        }
    }

    #[state(extends = Walking)]
    impl Parading for Pawn<Guard<Captain>> {
        #[label]
        async fn begin(&mut self, dt: f32, world: &mut World) {
            for _ in 0..2 {
                let stood = self.stand_by(dt, world).within(2.0).await;
                world.log.push(format!("{stood:?}"));
            }
            called!(dismiss).await;
            world.log.push("fall out".into());
        }
    }
}

#[cfg(test)]
mod tests;
