//! A sly brawler, which never dozes, feints before it punches, and plays dead.

use serde::{Deserialize, Serialize};
use statekit_examples::point::Point;

use crate::parent::{Brawler, RUN};
use crate::pit::Pit;

const LOW_HEALTH: u32 = 4;

#[derive(Default, Serialize, Deserialize)]
pub struct Skulker {
    /// The trick fools nobody twice.
    has_played_dead: bool,
}

#[statekit::states(extends = crate::parent::brawler)]
pub mod skulker {
    use super::*;

    #[state(ignores(doze))]
    impl Roaming for Brawler<Skulker> {}

    #[state]
    impl Fighting for Brawler<Skulker> {
        fn take_hit(&mut self, damage: u32, pit: &mut Pit) {
            global.take_hit(damage, pit);
            if (1..=LOW_HEALTH).contains(&self.health) && !self.kind.has_played_dead {
                self.goto(PlayingDead, pit);
            }
        }
    }

    #[state]
    impl Melee for Brawler<Skulker> {
        #[latent]
        async fn punch(&mut self, blow: u32, dt: f32, pit: &mut Pit) -> bool {
            if blow == 1 {
                pit.say("It feints.");
                self.play(0.25, dt, pit).await;
            }
            super.punch(blow, dt, pit).await
        }
    }

    #[state(ignores(flinch, hear_noise))]
    impl PlayingDead for Brawler<Skulker> {
        fn enter(&mut self, pit: &mut Pit) {
            pit.say("It keels over.");
            self.kind.has_played_dead = true;
            disable!(see_hero);
        }

        fn see_hero(&mut self, _: &mut Pit) {
            disable!(see_hero);
            restart!(pounce);
        }

        #[label]
        async fn begin(&mut self, _: f32, pit: &mut Pit) {
            until(self.health > LOW_HEALTH).within(6.0).await;
            pit.say("It opens one eye.");
            enable!(see_hero);
        }

        #[label]
        async fn pounce(&mut self, dt: f32, pit: &mut Pit) {
            self.move_to(self.in_front_of(pit.hero), RUN, dt, pit).await;
            self.goto(Melee, pit);
        }

        #[latent]
        async fn move_to(&mut self, goal: Point, speed: f32, dt: f32, pit: &mut Pit) {
            pit.say("It was only playing dead, and leaps!");
            global.move_to(goal, 2.0 * speed, dt, pit).await;
        }
    }
}
