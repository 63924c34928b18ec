use statekit::{State, Stateful};

#[derive(Stateful)]
pub struct Sign<T> {
    #[state]
    state: State<Self>, //~
    pub text: T,
}

#[statekit::states]
pub mod sign {
    #[state(initial)]
    impl<T: std::fmt::Display> Lit for super::Sign<T> {}
}

#[derive(Stateful)]
pub struct Monster<K> {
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
