use statekit::{State, Stateful};

#[derive(Stateful)]
pub struct Door {
    #[state]
    state: State<Self>,
}

#[statekit::states(context = u32)]
pub mod door {
    use super::*;

    #[state(initial)]
    impl Ajar for Door {
        fn enter(&mut self, _: &mut u32) {}
        fn exit_family(&mut self, _: &mut u32) {}
        pub fn push(&mut self, cx: &mut u32) {
            self.enter(cx); //~
            Self::enter(self, cx); //~
            self.exit_family(cx); //~
        }
    }
}

fn main() {}
