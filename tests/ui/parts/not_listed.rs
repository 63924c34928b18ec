use statekit::{State, Stateful};

#[derive(Stateful)]
pub struct Troll {
    #[state]
    state: State<Self>,
}

#[derive(Stateful)]
pub struct Ogre {
    #[state]
    state: State<Self>,
}

#[statekit::states]
pub mod troll {
    #[state(initial)]
    impl Idle for super::Troll {}
}

#[statekit::part(of = troll)] //~
pub mod combat {
    pub struct Melee { pub blows: u8 }

    #[state]
    impl Melee for Self {
        fn enter(&mut self) { self.goto(Idle) }
    }
}

#[statekit::states(parts(eating))]
pub mod ogre {
    impl super::Ogre {}
}

#[statekit::part(of = ogre)]
pub mod eating {}

#[statekit::part(of = ogre)] //~
pub mod sleeping {
    #[state]
    impl Asleep for Self {}
}

fn main() {}
