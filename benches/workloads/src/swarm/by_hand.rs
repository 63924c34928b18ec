use super::rules::{ATTACK, Body, CHASE, Player, REACH, SIGHT, Swarming, WANDER};

/// Attack is over as soon as it is entered, so it needs no variant.
enum State {
    Wander,
    Chase,
}

pub struct Enemy {
    state: State,
    body: Body,
}

impl Swarming for Enemy {
    fn spawn(mut body: Body, _: Player) -> Self {
        body.tally.enter(WANDER);
        Self { state: State::Wander, body }
    }

    #[inline]
    fn tick(&mut self, player: Player) {
        let body = &mut self.body;
        let distance = body.distance(player);
        match self.state {
            State::Wander if distance < SIGHT => {
                body.tally.exit(WANDER);
                self.state = State::Chase;
                body.tally.enter(CHASE);
            }
            State::Wander => body.wander(),
            State::Chase if distance >= SIGHT => {
                body.tally.exit(CHASE);
                self.state = State::Wander;
                body.tally.enter(WANDER);
            }
            State::Chase if distance < REACH => {
                body.tally.exit(CHASE);
                body.tally.enter(ATTACK);
                body.attack(player);
                body.tally.exit(ATTACK);
                body.tally.enter(CHASE);
            }
            State::Chase => body.chase(player),
        }
    }

    fn body(&self) -> &Body {
        &self.body
    }
}
