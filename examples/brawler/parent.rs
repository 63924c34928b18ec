//! A monster that dozes, roams, hunts, punches, strafes and flinches.

use serde::{Deserialize, Serialize};
use statekit::{Destination, State, Stateful};
use statekit_examples::point::Point;

use crate::pit::Pit;

const FULL_HEALTH: u32 = 10;
/// In metres.
const REACH: f32 = 1.5;
/// In metres a second.
const WALK: f32 = 2.0;
pub const RUN: f32 = 3.0;
/// How many seconds it fights on with no sight of the hero.
const PATIENCE: f32 = 4.0;

#[derive(Stateful, Serialize, Deserialize)]
pub struct Brawler<K: brawler::BrawlerKind = ()> {
    #[state]
    pub state: State<Self>,
    pub position: Point,
    pub health: u32,
    /// What it means to do when it has got over a hit.
    plan: Destination<Self>,
    /// The seconds that its animation has yet to play, if it plays one.
    animation: Option<f32>,
    pub kind: K,
}

impl<K: brawler::BrawlerKind> Brawler<K> {
    pub fn new(kind: K) -> Self {
        let position = Point::new(1.0, 1.0);
        Self {
            state: State::default(),
            position,
            health: FULL_HEALTH,
            plan: Destination::default(),
            animation: None,
            kind,
        }
    }

    /// What an engine's animation system would do in each tick.
    pub fn animate(&mut self, dt: f32) {
        self.animation = self.animation.map(|left| left - dt);
        if self.animation.take_if(|left| *left <= 0.0).is_some() {
            self.anim_end();
        }
    }

    /// Where it stands to fight someone.
    pub fn in_front_of(&self, foe: Point) -> Point {
        foe + (self.position - foe).unit()
    }

    fn can_reach(&self, place: Point) -> bool {
        (place - self.position).length() <= REACH
    }

    /// Takes one step, and tells whether it has arrived.
    fn step_toward(&mut self, goal: Point, stride: f32) -> bool {
        let way = goal - self.position;
        let arrives = way.length() <= stride;
        self.position = if arrives { goal } else { self.position + way.unit() * stride };
        arrives
    }
}

#[statekit::states(open, context = Pit, derive(Serialize, Deserialize))]
pub mod brawler {
    use super::*;

    impl<K> Brawler<K> {
        /// The game calls this in every tick in which the hero can be seen.
        #[switchable]
        pub fn see_hero(&mut self, pit: &mut Pit) {
            pit.say("It spots the hero.");
            self.goto(Hunting, pit);
        }

        /// Scripts wait for this call, so it needs no body.
        #[event]
        pub fn anim_end(&mut self) {}

        pub fn hear_noise(&mut self, pit: &mut Pit) {
            // A hunt that is under way goes on undisturbed.
            self.goto(statekit::stay(Hunting), pit);
        }

        pub fn take_hit(&mut self, damage: u32, pit: &mut Pit) {
            self.health = self.health.saturating_sub(damage);
            if self.health == 0 {
                self.goto(Dead, pit);
            } else {
                start_timer!(mend, every = 2.0);
                self.flinch(pit);
            }
        }

        fn flinch(&mut self, pit: &mut Pit) {
            self.plan = Hunting.into();
            self.goto(Flinching, pit);
        }

        /// This timer is declared in the global block, so it outlasts transitions.
        #[timer]
        fn mend(&mut self, pit: &mut Pit) {
            self.health += 1;
            if self.health == FULL_HEALTH {
                pit.say("Its wounds have closed.");
                stop_timer!(mend);
            }
        }

        /// Plays an animation of this length to its end.
        #[latent]
        pub async fn play(&mut self, seconds: f32, _: f32, _: &mut Pit) {
            self.animation = Some(seconds);
            called!(anim_end).await;
        }

        #[latent]
        pub async fn move_to(&mut self, goal: Point, speed: f32, dt: f32, _: &mut Pit) {
            until(self.step_toward(goal, speed * dt)).await;
        }
    }

    #[state(initial)]
    impl<K> Roaming for Brawler<K> {
        #[label]
        async fn begin(&mut self, dt: f32, pit: &mut Pit) {
            let lair: Point = self.position;
            loop {
                self.doze(dt, pit).await;
                for _ in 0..2 {
                    let goal = pit.waypoint();
                    pit.say(&format!("It ambles toward ({:.1}, {:.1}).", goal.x, goal.y));
                    self.move_to(goal, WALK, dt, pit).within(3.0).await;
                    sleep(0.5 + pit.random()).await;
                }
                pit.say("It heads for its lair.");
                self.move_to(lair, WALK, dt, pit).await;
            }
        }

        /// A transition in mid-doze opens its eyes too, since it turns every switch back on.
        #[latent]
        async fn doze(&mut self, _: f32, pit: &mut Pit) {
            pit.say("It dozes off.");
            disable!(see_hero);
            sleep(8.0).await;
            enable!(see_hero);
        }
    }

    #[state(abstract, default = Hunting)]
    impl<K> Fighting for Brawler<K> {
        fn enter_family(&mut self, pit: &mut Pit) {
            pit.say("It roars.");
            start_timer!(lose_interest, PATIENCE);
        }

        fn see_hero(&mut self, _: &mut Pit) {
            start_timer!(lose_interest, PATIENCE);
        }

        pub fn hear_taunt(&mut self, pit: &mut Pit) {
            self.goto(statekit::reenter(Fighting), pit);
        }

        /// The seconds until it gives up, if it is in a fight.
        pub fn patience(&self) -> Option<f32> {
            time_left!(lose_interest)
        }

        /// This timer belongs to the family, and stops when the fight does.
        #[timer]
        fn lose_interest(&mut self, pit: &mut Pit) {
            pit.say("It loses interest.");
            self.goto(Roaming, pit);
        }
    }

    #[state(extends = Fighting)]
    impl<K> Hunting for Brawler<K> {
        #[label]
        async fn begin(&mut self, dt: f32, pit: &mut Pit) {
            loop {
                match self.close_in(dt, pit).await {
                    Some(0) => break,
                    Some(dashes) => {
                        pit.say(&format!("It catches up at dash {dashes}."));
                        break;
                    }
                    None => pit.say("It sniffs the air."),
                }
            }
            self.goto(Melee, pit);
        }

        /// Gives the number of dashes that it took, or `None` if it lost the trail.
        #[latent]
        async fn close_in(&mut self, dt: f32, pit: &mut Pit) -> Option<u32> {
            let mut dashes: u32 = 0;
            loop {
                let hero = self.look_around(dt, pit).await?;
                if self.can_reach(hero) {
                    return Some(dashes);
                }
                pit.say("It dashes at the hero.");
                self.move_to(self.in_front_of(hero), RUN, dt, pit).unless(pit.hero_is_hidden).within(3.0).await;
                dashes += 1;
            }
        }

        #[latent]
        async fn look_around(&mut self, _: f32, pit: &mut Pit) -> Option<Point> {
            let is_seen = until(pit.shows_hero()).within(1.5).await;
            is_seen.then_some(pit.hero)
        }
    }

    #[state(extends = Fighting, ignores(hear_noise))]
    impl<K> Melee for Brawler<K> {
        fn flinch(&mut self, pit: &mut Pit) {
            self.plan = at!(Melee, strafe).into();
            self.goto(Flinching, pit);
        }

        #[label]
        async fn begin(&mut self, dt: f32, pit: &mut Pit) {
            for blow in 1..=2 {
                if !self.punch(blow, dt, pit).await {
                    pit.say("It punches thin air.");
                    self.goto(Hunting, pit);
                }
            }
            jump!(strafe);
        }

        #[label]
        async fn strafe(&mut self, dt: f32, pit: &mut Pit) {
            pit.say("It strafes around the hero.");
            let side = (self.position - pit.hero).unit();
            self.move_to(pit.hero + Point::new(-side.y, side.x), WALK, dt, pit).await;
            jump!(begin);
        }

        /// Tells whether the blow landed.
        #[latent]
        async fn punch(&mut self, blow: u32, dt: f32, pit: &mut Pit) -> bool {
            self.play(0.5, dt, pit).await;
            if pit.hero_is_hidden || !self.can_reach(pit.hero) {
                return false;
            }
            pit.say(&format!("Blow {blow} lands."));
            // The fist stays out for one frame, however short, so that the player sees it.
            next_update().await;
            true
        }
    }

    #[state(extends = Fighting, ignores(flinch, hear_noise, hear_taunt))]
    impl<K> Flinching for Brawler<K> {
        #[label]
        async fn begin(&mut self, dt: f32, pit: &mut Pit) {
            pit.say(&format!("It flinches, and will go on at {}.", self.plan));
            self.play(0.75, dt, pit).await;
            self.goto(self.plan, pit);
        }
    }

    #[state(ignores(see_hero, hear_noise, take_hit))]
    impl<K> Dead for Brawler<K> {
        fn enter(&mut self, pit: &mut Pit) {
            stop_timer!(mend);
            pit.say("It dies.");
        }
    }
}
