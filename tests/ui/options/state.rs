use statekit::{State, Stateful};

#[derive(Stateful)]
pub struct Door {
    #[state]
    state: State<Self>,
    pub creaks: u32,
}

#[statekit::states]
pub mod door {
    use super::*;

    #[state(initial)]
    impl Closed for Door {}
    #[state(extend = Closed)] //~
    impl A for Door {}
    #[state(sticky)] //~
    impl B for Door {}
    #[state(alias = Old)] //~
    impl C for Door {}
    #[state(after(1.0))] //~
    impl D for Door {}
    #[state = "initial"] //~
    impl E for Door {}
    #[state(ignores = knock)] //~
    impl F for Door {}
}

fn main() {}
