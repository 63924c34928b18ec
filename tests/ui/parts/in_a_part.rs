use statekit::{State, Stateful};

#[derive(Stateful)]
pub struct Troll {
    #[state]
    state: State<Self>,
}

#[derive(Stateful)]
pub struct Ogre {
    #[state]
    state: State<Self>, //~
}

#[statekit::states(parts(combat))]
pub mod troll {
    #[state(initial)]
    impl Idle for super::Troll {}
}

#[statekit::part(of = troll)]
pub mod combat {
    #[state(extends = Idel)] //~
    impl Melee for Self {
        fn enter(&mut self) {
            let blows: u8 = "two"; //~
            super.strike(); //~
        }
        #[label]
        async fn begin(&mut self) {
            let count = 1;
            sleep(1.0).await;
            println!("{count}"); //~
        }
    }
    #[state(inital)] //~
    impl Ranged for Self {}
    impl Fleeing for Self { //~
        pub fn run(&mut self) {}
    }
    #[state]
    impl Dead for super::Ogre {} //~
}

#[statekit::part]
pub mod burning {
    #[state]
    impl Burning for super::Troll {} //~
}

#[statekit::states(parts(eating))]
pub mod ogre { //~
    #[state]
    impl Idle for Self {}
}

#[statekit::part(of = ogre)]
pub mod eating {
    #[state]
    impl Eating for Self {}
}

#[statekit::part(off = troll)] //~
pub mod movement {}

#[statekit::part]
pub struct Loose; //~

fn main() {}
