use statekit::{State, Stateful};

#[derive(Stateful)]
pub struct Door {
    #[state]
    state: State<Self>,
}

#[statekit::states]
pub mod door {
    use super::*;

    impl Door {
        pub fn show<T: Clone>(&self, _it: T) {}
        pub fn keep<T>(&self, _it: T) {}
        pub fn greet(&self, _name: &str) {}
        pub fn unlock(&self, _key: Kye) {} //~
    }
    #[state(initial)]
    impl Closed for Door {
        fn show<T: Copy>(&self, _: T) {} //~
        fn keep<T>(&self, _: &T) {} //~
        fn greet(&self, _: &'static str) {} //~
        fn unlock(&self, _: Key) {}
    }
}

pub struct Key;

fn main() {}
