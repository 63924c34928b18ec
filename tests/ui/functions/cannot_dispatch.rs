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

    impl Door {
        pub fn keys(&self) -> impl Iterator<Item = u8> { 0..1 }
        pub const fn size(&self) -> u8 { 1 }
        pub fn width(&self) -> u8 { 1 }
    }
    #[state(initial)]
    impl Closed for Door {
        fn keys(&self) -> impl Iterator<Item = u8> { 0..2 } //~
        const fn width(&self) -> u8 { 2 } //~
    }
    #[state(ignores(size))] //~
    impl Opened for Door {}
}

fn main() {}
