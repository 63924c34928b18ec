//! The first two classes of three-class Deep. Each adds states, and versions to the states that it inherits.

use statekit::{State, Stateful};

use crate::Tally;

#[derive(Stateful, Default)]
pub struct Pawn<K: pawn::PawnKind = ()> {
    #[state]
    pub state: State<Self>,
    pub tally: Tally,
    pub kind: K,
}

#[statekit::states(open)]
pub mod pawn {
    use super::*;

    impl<K> Pawn<K> {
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
    impl<K> MoveToGoal for Pawn<K> {
        fn enter_family(&mut self) {
            self.tally.enter(0);
        }
        fn exit_family(&mut self) {
            self.tally.exit(0);
        }
        fn tick(&mut self, arg: u32) {
            self.tally.version(2, arg);
        }
        fn done(&mut self) {
            self.goto(RestFormation);
        }
    }

    #[state(abstract, extends = MoveToGoal)]
    impl<K> WithEnemy for Pawn<K> {
        fn enter_family(&mut self) {
            self.tally.enter(1);
        }
        fn exit_family(&mut self) {
            self.tally.exit(1);
        }
        fn see_player(&mut self, arg: u32) {
            self.tally.version(6, arg);
        }
    }

    #[state(extends = WithEnemy)]
    impl<K> Charging for Pawn<K> {
        fn enter_family(&mut self) {
            self.tally.enter(4);
        }
        fn exit_family(&mut self) {
            self.tally.exit(4);
        }
    }

    #[state(abstract, extends = MoveToGoal)]
    impl<K> NoEnemy for Pawn<K> {
        fn enter_family(&mut self) {
            self.tally.enter(7);
        }
        fn exit_family(&mut self) {
            self.tally.exit(7);
        }
    }

    #[state(extends = NoEnemy, initial)]
    impl<K> Roaming for Pawn<K> {
        fn enter_family(&mut self) {
            self.tally.enter(8);
        }
        fn exit_family(&mut self) {
            self.tally.exit(8);
        }
    }

    #[state(abstract)]
    impl<K> NoGoal for Pawn<K> {
        fn enter_family(&mut self) {
            self.tally.enter(9);
        }
        fn exit_family(&mut self) {
            self.tally.exit(9);
        }
    }

    #[state(extends = NoGoal)]
    impl<K> RestFormation for Pawn<K> {
        fn enter_family(&mut self) {
            self.tally.enter(10);
        }
        fn exit_family(&mut self) {
            self.tally.exit(10);
        }
    }
}

#[derive(Default)]
pub struct Soldier<K = ()> {
    pub kind: K,
}

#[statekit::states(extends = pawn, open)]
pub mod soldier {
    use super::*;

    #[state]
    impl<K> MoveToGoal for Pawn<Soldier<K>> {
        fn bump(&mut self, arg: u32) {
            self.tally.version(15, arg);
        }
    }

    #[state]
    impl<K> WithEnemy for Pawn<Soldier<K>> {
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
    impl<K> Fallback for Pawn<Soldier<K>> {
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
    }

    #[state(extends = WithEnemy)]
    impl<K> Hunting for Pawn<Soldier<K>> {
        fn enter_family(&mut self) {
            self.tally.enter(6);
        }
        fn exit_family(&mut self) {
            self.tally.exit(6);
        }
        fn done(&mut self) {
            self.goto(Roaming);
        }
    }

    #[state]
    impl<K> NoEnemy for Pawn<Soldier<K>> {
        fn hear_noise(&mut self, arg: u32) {
            self.tally.version(9, arg);
            super.hear_noise(arg);
        }
    }
}
