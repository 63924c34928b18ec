use statekit::{State, Stateful};

#[derive(Stateful)]
pub struct Door {
    #[state]
    state: State<Self>,
    pub creaks: u32,
}

#[derive(Stateful)]
pub struct Lamp {
    #[state]
    state: State<Self>,
    pub creaks: u32,
}

#[statekit::states]
pub mod lamp {
    use super::*;

    #[state(initial)]
    impl Off for Lamp {}
}

#[statekit::states]
pub mod door {
    use super::*;

    pub struct Vague(pub u8);
    #[state(abstract)]
    impl Vague for Door {}
    #[state(abstract)]
    impl Vaguer for Door {}
    #[state(initial)]
    impl Closed for Door {
        pub fn wander(&mut self) -> bool {
            self.goto(Vaguer); //~
            self.goto(lamp::Off); //~
            self.goto(lamp::LampState::Off); //~
            self.goto((Vague(1), Closed)); //~
            self.state.is::<lamp::Off>() //~
        }
    }
}

fn main() {}
