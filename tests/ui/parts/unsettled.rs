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

#[derive(Stateful)]
pub struct Imp {
    #[state]
    state: State<Self>,
}

#[statekit::part]
pub mod burning {
    impl Self {
        fn update(&mut self) {}
    }
    #[state(after(1.0, Hurt))]
    impl Hurt for Self {}
}

#[statekit::part]
pub mod freezing {
    #[state(after(2.0, Hurt))]
    impl Hurt for Self {}
}

#[statekit::part]
pub mod healing {
    impl Self {
        fn update(&mut self) {}
    }
}

#[statekit::states(parts(
    burning,
    freezing, //~
    healing, //~
))]
pub mod troll {
    impl super::Troll {}
}

#[statekit::states(parts(burning, freezing))] //~
pub mod imp {
    #[state]
    impl Hurt for super::Imp {}
}

#[statekit::states(parts(eating, sleeping))] //~
pub mod ogre {
    pub struct Idle;

    #[state(initial, extends = Full, after(1.0, Full))]
    impl Idle for super::Ogre {
        fn enter(&mut self) {}
    }
}

#[statekit::part(of = ogre)]
pub mod eating {
    pub struct Idle; //~

    #[state(
        extends = Hungry, //~
        after(2.0, Full), //~
    )]
    impl Idle for Self {
        fn enter(&mut self) {} //~
    }
    #[state]
    impl Full for Self {}
    #[state]
    impl Hungry for Self {}
}

#[statekit::part(of = ogre)]
pub mod sleeping {
    #[state]
    impl Full for Self {}
}

fn main() {}
