use statekit::{State, Stateful};

#[derive(Stateful)]
pub struct Monster<K: monster::MonsterKind = ()> {
    #[state]
    pub state: State<Self>,
    pub kind: K,
}

#[statekit::states(open)]
pub mod monster {
    #[state(initial)]
    impl<K> Idle for super::Monster<K> {
        pub fn hurt(&mut self) {}
    }
}

pub struct Bug;

#[statekit::states(extends = monstr)] //~
pub mod bug {
    impl super::Monster<super::Bug> {}
}

pub struct Rat;

#[statekit::states]
pub mod rat {
    use super::*;

    #[state]
    impl Idle for Monster<Rat> { //~
        fn hurt(&mut self) {
            super.hurt();
        }
    }
}

pub struct Bat;

#[statekit::states]
pub mod bat {
    #[state(extends = Idle)]
    impl Flying for super::Monster<super::Bat> {} //~
}

pub struct Owl;

#[statekit::states(extends = Monster)] //~
pub mod owl {
    impl super::Monster<super::Owl> {}
}

pub mod tools {}

pub struct Eel;

#[statekit::states(extends = tools)] //~
pub mod eel {
    impl super::Monster<super::Eel> {}
}

fn main() {}
