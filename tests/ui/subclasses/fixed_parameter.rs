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

    impl<T, K> Bag<T, K> {}
}

pub struct Purse;
pub struct Sack<T>(pub T);

#[statekit::states(extends = bag)]
pub mod purse {
    use super::*;

    impl Bag<u32, Purse> {} //~
}

#[statekit::states(extends = bag)]
pub mod sack {
    use super::*;

    impl<T> Bag<T, Sack<T>> {} //~
}

fn main() {}
