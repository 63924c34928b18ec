use super::rules::{ATTACK, Body, CHASE, Player, REACH, SIGHT, Swarming, WANDER};

type Next = Option<Box<dyn State>>;

trait State {
    fn enter(&self, body: &mut Body, player: Player) -> Next;
    fn exit(&self, body: &mut Body);
    fn update(&self, _: &mut Body, _: Player) -> Next {
        None
    }
}

struct Wander;
struct Chase;
struct Attack;

impl State for Wander {
    fn enter(&self, body: &mut Body, _: Player) -> Next {
        body.tally.enter(WANDER);
        None
    }
    fn exit(&self, body: &mut Body) {
        body.tally.exit(WANDER);
    }
    fn update(&self, body: &mut Body, player: Player) -> Next {
        if body.distance(player) < SIGHT {
            return Some(Box::new(Chase));
        }
        body.wander();
        None
    }
}

impl State for Chase {
    fn enter(&self, body: &mut Body, _: Player) -> Next {
        body.tally.enter(CHASE);
        None
    }
    fn exit(&self, body: &mut Body) {
        body.tally.exit(CHASE);
    }
    fn update(&self, body: &mut Body, player: Player) -> Next {
        match body.distance(player) {
            SIGHT.. => Some(Box::new(Wander)),
            ..REACH => Some(Box::new(Attack)),
            _ => {
                body.chase(player);
                None
            }
        }
    }
}

impl State for Attack {
    fn enter(&self, body: &mut Body, player: Player) -> Next {
        body.tally.enter(ATTACK);
        body.attack(player);
        Some(Box::new(Chase))
    }
    fn exit(&self, body: &mut Body) {
        body.tally.exit(ATTACK);
    }
}

pub struct Enemy {
    state: Box<dyn State>,
    body: Body,
}

impl Swarming for Enemy {
    fn spawn(mut body: Body, player: Player) -> Self {
        Wander.enter(&mut body, player);
        Self { state: Box::new(Wander), body }
    }

    #[inline]
    fn tick(&mut self, player: Player) {
        let mut next = self.state.update(&mut self.body, player);
        while let Some(state) = next {
            self.state.exit(&mut self.body);
            self.state = state;
            next = self.state.enter(&mut self.body, player);
        }
    }

    fn body(&self) -> &Body {
        &self.body
    }
}
