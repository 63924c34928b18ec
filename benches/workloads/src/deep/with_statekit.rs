use common::Tally;
use statekit::{State, Stateful};

#[derive(Stateful, Default)]
pub struct Bot {
    #[state]
    state: State<Self>,
    tally: Tally,
}

#[statekit::states]
mod bot {
    use super::*;

    impl Bot {
        pub fn tick(&mut self, arg: u32) {
            self.tally.version(1, arg);
        }
        pub fn see_player(&mut self, arg: u32) {
            self.tally.version(5, arg);
        }
        pub fn hear_noise(&mut self, arg: u32) {
            self.tally.version(8, arg);
        }
        pub fn damage(&mut self, arg: u32) {
            self.tally.version(11, arg);
        }
        pub fn bump(&mut self, arg: u32) {
            self.tally.version(14, arg);
        }
        pub fn alert(&mut self) {
            self.goto(Charging);
        }
        pub fn done(&mut self) {
            self.goto(Roaming);
        }
    }

    #[state(abstract)]
    impl MoveToGoal for Bot {
        fn enter_family(&mut self) {
            self.tally.enter(0);
        }
        fn exit_family(&mut self) {
            self.tally.exit(0);
        }
        fn tick(&mut self, arg: u32) {
            self.tally.version(2, arg);
        }
        fn bump(&mut self, arg: u32) {
            self.tally.version(15, arg);
        }
        fn done(&mut self) {
            self.goto(RestFormation);
        }
    }

    #[state(abstract, extends = MoveToGoal)]
    impl WithEnemy for Bot {
        fn enter_family(&mut self) {
            self.tally.enter(1);
        }
        fn exit_family(&mut self) {
            self.tally.exit(1);
        }
        fn see_player(&mut self, arg: u32) {
            self.tally.version(6, arg);
        }
        fn damage(&mut self, arg: u32) {
            self.tally.version(12, arg);
            super.damage(arg);
        }
        fn alert(&mut self) {
            self.goto(Fallback);
        }
        fn done(&mut self) {
            self.goto(Hunting);
        }
    }

    #[state(extends = WithEnemy)]
    impl Fallback for Bot {
        fn enter_family(&mut self) {
            self.tally.enter(2);
        }
        fn exit_family(&mut self) {
            self.tally.exit(2);
        }
        fn tick(&mut self, arg: u32) {
            self.tally.version(3, arg);
            super.tick(arg);
        }
        fn alert(&mut self) {
            self.goto(Retreating);
        }
    }

    #[state(extends = Fallback)]
    impl Retreating for Bot {
        fn enter_family(&mut self) {
            self.tally.enter(3);
        }
        fn exit_family(&mut self) {
            self.tally.exit(3);
        }
        fn tick(&mut self, arg: u32) {
            self.tally.version(4, arg);
            super.tick(arg);
        }
        fn alert(&mut self) {
            self.goto(VehicleCharging);
        }
    }

    #[state(extends = WithEnemy)]
    impl Charging for Bot {
        fn enter_family(&mut self) {
            self.tally.enter(4);
        }
        fn exit_family(&mut self) {
            self.tally.exit(4);
        }
        fn damage(&mut self, arg: u32) {
            self.tally.version(13, arg);
            super.damage(arg);
        }
    }

    #[state(extends = WithEnemy)]
    impl VehicleCharging for Bot {
        fn enter_family(&mut self) {
            self.tally.enter(5);
        }
        fn exit_family(&mut self) {
            self.tally.exit(5);
        }
        fn bump(&mut self, arg: u32) {
            self.tally.version(16, arg);
        }
    }

    #[state(extends = WithEnemy)]
    impl Hunting for Bot {
        fn enter_family(&mut self) {
            self.tally.enter(6);
        }
        fn exit_family(&mut self) {
            self.tally.exit(6);
        }
        fn see_player(&mut self, arg: u32) {
            self.tally.version(7, arg);
            super.see_player(arg);
        }
        fn done(&mut self) {
            self.goto(Roaming);
        }
    }

    #[state(abstract, extends = MoveToGoal)]
    impl NoEnemy for Bot {
        fn enter_family(&mut self) {
            self.tally.enter(7);
        }
        fn exit_family(&mut self) {
            self.tally.exit(7);
        }
        fn hear_noise(&mut self, arg: u32) {
            self.tally.version(9, arg);
            super.hear_noise(arg);
        }
    }

    #[state(extends = NoEnemy, initial)]
    impl Roaming for Bot {
        fn enter_family(&mut self) {
            self.tally.enter(8);
        }
        fn exit_family(&mut self) {
            self.tally.exit(8);
        }
    }

    #[state(abstract)]
    impl NoGoal for Bot {
        fn enter_family(&mut self) {
            self.tally.enter(9);
        }
        fn exit_family(&mut self) {
            self.tally.exit(9);
        }
        fn hear_noise(&mut self, arg: u32) {
            self.tally.version(10, arg);
        }
    }

    #[state(extends = NoGoal)]
    impl RestFormation for Bot {
        fn enter_family(&mut self) {
            self.tally.enter(10);
        }
        fn exit_family(&mut self) {
            self.tally.exit(10);
        }
    }
}

super::react_by_methods!(Bot);
