use statekit::{State, Stateful};

#[derive(Stateful, Clone)]
pub struct Door {
    #[state]
    state: State<Self>, //~
}

#[statekit::states]
pub mod door {
    pub struct Locked(pub u32);

    #[state(initial)]
    impl Locked for super::Door {}
}

#[derive(Stateful, Debug)]
pub struct Monster<K: monster::MonsterKind = ()> {
    #[state]
    state: State<Self>, //~
    pub kind: K,
}

#[statekit::states(open)]
pub mod monster {
    #[state(initial)]
    impl<K> Idle for super::Monster<K> {}
}

fn main() {}
