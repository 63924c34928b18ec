use statekit::{State, Stateful};

#[derive(Stateful)]
pub struct Bag<T, K: bag::BagKind = ()> {
    #[state]
    pub state: State<Self>,
    pub item: T,
    pub kind: K,
}

#[statekit::states(open)]
pub mod bag {
    use super::*;

    pub struct Full<K>(pub K); //~
    #[state]
    impl<T, K> Full for Bag<T, K> {}
}

fn main() {}
