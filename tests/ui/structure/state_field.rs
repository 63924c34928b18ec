use statekit::{State, Stateful};

#[derive(Stateful)]
pub struct Unmarked {
    state: State<Self>, //~
}

#[derive(Stateful)]
pub struct Missing { //~
    pub creaks: u32,
}

#[derive(Stateful)]
pub struct Doubled {
    #[state]
    pub state: State<Self>,
    #[state] //~
    pub other: State<Self>,
}

#[derive(Stateful)]
pub struct WithOptions {
    #[state(initial)] //~
    state: State<Self>,
}

#[derive(Stateful)]
pub enum NoStruct {} //~

#[statekit::states]
pub mod unmarked {
    use super::*;

    #[state(initial)]
    impl Closed for Unmarked {}
}

#[statekit::states]
pub mod missing {
    use super::*;

    #[state(initial)]
    impl Closed for Missing {}
}

#[statekit::states]
pub mod doubled {
    use super::*;

    #[state(initial)]
    impl Closed for Doubled {}
}

#[statekit::states]
pub mod withoptions {
    use super::*;

    #[state(initial)]
    impl Closed for WithOptions {}
}

#[statekit::states]
pub mod nostruct {
    use super::*;

    #[state(initial)]
    impl Closed for NoStruct {}
}

fn main() {}
