use super::rules::{ATTACK, Body, CHASE, Player, REACH, SIGHT, Swarming, WANDER};

// rust-fsm has neither hooks nor access to the object, so each output names the work for the caller to do.
rust_fsm::state_machine! {
    brain(Wander)

    Wander => { Far => Wander [Roam], Near => Chase [Notice], Close => Chase [Notice] },
    Chase => { Far => Wander [Lose], Near => Chase [Follow], Close => Attack [Strike] },
    Attack(Struck) => Chase [Recover],
}

use brain::{Input, Output};

pub struct Enemy {
    brain: brain::StateMachine,
    body: Body,
}

impl Enemy {
    #[inline]
    fn cross(&mut self, from: u32, to: u32) {
        self.body.tally.exit(from);
        self.body.tally.enter(to);
    }
}

impl Swarming for Enemy {
    fn spawn(mut body: Body, _: Player) -> Self {
        body.tally.enter(WANDER);
        Self { brain: brain::StateMachine::new(), body }
    }

    #[inline]
    fn tick(&mut self, player: Player) {
        let input = match self.body.distance(player) {
            SIGHT.. => Input::Far,
            ..REACH => Input::Close,
            _ => Input::Near,
        };
        match self.brain.consume(&input) {
            Ok(Some(Output::Roam)) => self.body.wander(),
            Ok(Some(Output::Follow)) => self.body.chase(player),
            Ok(Some(Output::Notice)) => self.cross(WANDER, CHASE),
            Ok(Some(Output::Lose)) => self.cross(CHASE, WANDER),
            Ok(Some(Output::Strike)) => {
                self.cross(CHASE, ATTACK);
                self.body.attack(player);
                if let Ok(Some(Output::Recover)) = self.brain.consume(&Input::Struck) {
                    self.cross(ATTACK, CHASE);
                }
            }
            _ => {}
        }
    }

    fn body(&self) -> &Body {
        &self.body
    }
}
