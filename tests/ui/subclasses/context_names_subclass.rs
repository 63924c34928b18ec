use statekit::{State, Stateful};

#[derive(Stateful)]
pub struct Bag<T, K: bag::BagKind = ()> {
    #[state]
    pub state: State<Self>,
    pub item: T,
    pub kind: K,
}

#[statekit::states(open, context = Vec<K>)] //~
pub mod bag {
    use super::*;

    impl<T, K> Bag<T, K> {}
}

fn main() {}
