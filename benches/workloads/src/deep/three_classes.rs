//! The last of three classes. Its parents are in the crate `common`.

use common::classes::{Pawn, Soldier};

#[derive(Default)]
pub struct Veteran;

pub type Bot = Pawn<Soldier<Veteran>>;

#[statekit::states(extends = common::classes::soldier)]
mod veteran {
    use super::*;

    #[state]
    impl Fallback for Pawn<Soldier<Veteran>> {
        fn alert(&mut self) {
            self.goto(Retreating);
        }
    }

    #[state(extends = Fallback)]
    impl Retreating for Pawn<Soldier<Veteran>> {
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

    #[state]
    impl Charging for Pawn<Soldier<Veteran>> {
        fn damage(&mut self, arg: u32) {
            self.tally.version(13, arg);
            super.damage(arg);
        }
    }

    #[state(extends = WithEnemy)]
    impl VehicleCharging for Pawn<Soldier<Veteran>> {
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

    #[state]
    impl Hunting for Pawn<Soldier<Veteran>> {
        fn see_player(&mut self, arg: u32) {
            self.tally.version(7, arg);
            super.see_player(arg);
        }
    }

    #[state]
    impl NoGoal for Pawn<Soldier<Veteran>> {
        fn hear_noise(&mut self, arg: u32) {
            self.tally.version(10, arg);
        }
    }
}

super::react_by_methods!(Bot);
