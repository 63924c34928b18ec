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
    #[state(default = Child)] //~
    impl Concrete for Door {}
    #[state(extends = Concrete)]
    impl Child for Door {}
    #[state(abstract, default = Closed)] //~
    impl Unrelated for Door {}
    #[state(abstract, default = Itself)] //~
    impl Itself for Door {}
    #[state(abstract, default = Chlid)] //~
    impl Misspelt for Door {}
    #[state(abstract, default = Inner)] //~
    impl Outer for Door {}
    #[state(abstract, extends = Outer)]
    impl Inner for Door {}
}

fn main() {
    let _ = |mut door: Door| (door.goto(door::Unrelated), door.goto(door::Misspelt), door.goto(door::Outer));
}
