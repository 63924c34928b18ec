use statekit::{State, Stateful};

#[derive(Stateful)]
pub struct Turret {
    #[state]
    state: State<Self>,
}

#[statekit::part]
pub mod stunnable {
    #[state(
        after(2.0, Idle), //~
        ignores(attack), //~
    )]
    impl Stunned for Self {
        fn enter(&mut self) {
            self.health -= 1; //~
            self.flinch(); //~
            self.goto(Fleeing); //~
            start_timer!(recover, 1.0); //~
        }
        fn chase(&mut self) {} //~
    }
}

#[statekit::states(parts(stunnable))]
pub mod turret {
    #[state(initial)]
    impl Firing for super::Turret {}
}

fn main() {}
