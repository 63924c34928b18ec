use statekit::{State, Stateful};

#[derive(Stateful)]
pub struct Guard {
    #[state]
    state: State<Self>,
}

#[statekit::states]
mod guard {
    use super::*;

    #[state(initial, after(1.0, Holstered))] //~
    impl Patrol for Guard {
        pub fn arm(&mut self) {
            self.goto(Holstered); //~
        }
    }

    #[state(abstract)]
    impl Armed for Guard {}

    #[state(extends = Armed)]
    impl Hunting for Guard {}

    #[state(region, default = Holstered, within = Armed)]
    impl Weapon for Guard {}

    #[state(extends = Weapon)]
    impl Holstered for Guard {}
}

fn main() {}
