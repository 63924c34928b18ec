use statekit::{State, Stateful};

use super::rules::{ATTACK, Body, CHASE, Player, REACH, SIGHT, Swarming, WANDER};

#[derive(Stateful)]
pub struct Enemy {
    #[cfg(feature = "numbered")]
    #[id]
    pub number: u32,
    #[state]
    state: State<Self>,
    body: Body,
}

// An enemy does not move in the tick of a transition, so these are `goto`s and not `#[transition]` conditions.
#[statekit::states(context = Player)]
mod enemy {
    use super::*;

    #[state(initial)]
    impl Wander for Enemy {
        fn enter(&mut self, _: &mut Player) {
            self.body.tally.enter(WANDER);
        }
        fn exit(&mut self, _: &mut Player) {
            self.body.tally.exit(WANDER);
        }
        fn update(&mut self, _: f32, player: &mut Player) {
            if self.body.distance(*player) < SIGHT {
                self.goto(Chase, player);
            } else {
                self.body.wander();
            }
        }
    }

    #[state]
    impl Chase for Enemy {
        fn enter(&mut self, _: &mut Player) {
            self.body.tally.enter(CHASE);
        }
        fn exit(&mut self, _: &mut Player) {
            self.body.tally.exit(CHASE);
        }
        fn update(&mut self, _: f32, player: &mut Player) {
            let distance = self.body.distance(*player);
            if distance >= SIGHT {
                self.goto(Wander, player);
            } else if distance < REACH {
                self.goto(Attack, player);
            } else {
                self.body.chase(*player);
            }
        }
    }

    #[state]
    impl Attack for Enemy {
        fn enter(&mut self, player: &mut Player) {
            self.body.tally.enter(ATTACK);
            self.body.attack(*player);
            self.goto(Chase, player);
        }
        fn exit(&mut self, _: &mut Player) {
            self.body.tally.exit(ATTACK);
        }
    }
}

impl Swarming for Enemy {
    fn spawn(body: Body, mut player: Player) -> Self {
        let mut enemy = Self {
            #[cfg(feature = "numbered")]
            number: 0,
            state: State::default(),
            body,
        };
        enemy.start(&mut player);
        enemy
    }

    #[inline]
    fn tick(&mut self, mut player: Player) {
        self.update(1.0, &mut player);
    }

    fn body(&self) -> &Body {
        &self.body
    }
}
