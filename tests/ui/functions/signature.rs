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
    pub struct Card;
    pub type Count = u32;
    impl Door {
        pub fn knock(&mut self, _times: u32) -> bool { true }
        pub fn unlock(&self, _: Key) -> Option<Key> { None }
        pub fn show<T: std::fmt::Debug>(&self, _: T) {}
        fn secret(&self) {}
        pub fn tell(&self) { self.secret() }
    }
    #[state(initial)]
    impl A for Door {
        fn knock(&self, _: u32) -> bool { false } //~
        fn unlock(&self, _: Card) -> Option<Key> { None } //~
        fn show(&self, _: u8) {} //~
        pub fn secret(&self) {} //~
    }
    #[state]
    impl B for Door {
        fn knock(&mut self) -> bool { false } //~
        fn unlock(&self, _: Key) -> Option<Card> { None } //~
        fn secret(&self, _: u8) {} //~
    }
    #[state]
    impl C for Door {
        fn knock(&mut self, _: i32) -> bool { false } //~
    }
    #[state]
    impl D for Door {
        fn knock(&mut self, _: u32) {} //~
    }
    #[state]
    impl Fine for Door {
        pub fn knock(&mut self, _: Count) -> bool { false }
    }
}

fn main() {}
