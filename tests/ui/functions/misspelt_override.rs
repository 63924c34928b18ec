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
        pub fn interact(&mut self) {}
    }
    #[state(initial)]
    impl Closed for Door {
        fn interract(&mut self) {} //~
        fn entre(&mut self) {} //~
        fn wobble(&mut self) {} //~
        #[allow(dead_code)]
        fn spare(&mut self) {}
        fn helper(&mut self) {}
        pub fn knock(&mut self) { self.helper() }
    }
}

fn main() {}
