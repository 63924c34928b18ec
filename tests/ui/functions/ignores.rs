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

    pub struct Key;
    impl Door {
        pub fn knock(&self) {}
        pub fn key(&self) -> Key { Key } //~
    }
    #[state(initial, ignores(knok))] //~
    impl A for Door {}
    #[state(ignores(knock))] //~
    impl B for Door {
        fn knock(&self) {}
    }
    #[state(ignores(changed))] //~
    impl C for Door {}
    #[state(ignores(key))]
    impl D for Door {}
}

fn main() {}
