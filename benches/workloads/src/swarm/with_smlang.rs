use super::rules::{ATTACK, Body, CHASE, Player, REACH, SIGHT, Swarming, WANDER};

smlang::statemachine! {
    transitions: {
        *Wander + Tick(Player) [in_sight] = Chase,
        Wander + Tick(Player) / roam,
        Chase + Tick(Player) [!in_sight] = Wander,
        Chase + Tick(Player) [in_reach] = Attack,
        Chase + Tick(Player) / follow,
        Attack + Tick(Player) / strike = Chase,
    }
}

impl StateMachineContext for Body {
    #[inline]
    fn in_sight(&self, player: &Player) -> Result<bool, ()> {
        Ok(self.distance(*player) < SIGHT)
    }
    #[inline]
    fn in_reach(&self, player: &Player) -> Result<bool, ()> {
        Ok(self.distance(*player) < REACH)
    }
    #[inline]
    fn roam(&mut self, _: Player) -> Result<(), ()> {
        self.wander();
        Ok(())
    }
    #[inline]
    fn follow(&mut self, player: Player) -> Result<(), ()> {
        self.chase(player);
        Ok(())
    }
    #[inline]
    fn strike(&mut self, player: Player) -> Result<(), ()> {
        self.attack(player);
        Ok(())
    }
    fn on_entry_wander(&mut self) {
        self.tally.enter(WANDER);
    }
    fn on_exit_wander(&mut self) {
        self.tally.exit(WANDER);
    }
    fn on_entry_chase(&mut self) {
        self.tally.enter(CHASE);
    }
    fn on_exit_chase(&mut self) {
        self.tally.exit(CHASE);
    }
    fn on_entry_attack(&mut self) {
        self.tally.enter(ATTACK);
    }
    fn on_exit_attack(&mut self) {
        self.tally.exit(ATTACK);
    }
}

pub type Enemy = StateMachine<Body>;

impl Swarming for Enemy {
    fn spawn(mut body: Body, _: Player) -> Self {
        body.on_entry_wander();
        Self::new(body)
    }

    #[inline]
    fn tick(&mut self, player: Player) {
        // A hook cannot make a transition, so Attack needs a second event.
        while let Ok(States::Attack) = self.process_event(Events::Tick(player)) {}
    }

    fn body(&self) -> &Body {
        self.context()
    }
}
