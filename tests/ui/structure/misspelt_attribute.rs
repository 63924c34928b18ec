use statekit::{State, Stateful};

#[derive(Stateful)]
pub struct Door {
    #[state]
    state: State<Self>,
}

#[statekit::states]
pub mod door {
    use super::*;

    #[states(initial)] //~
    impl Closed for Door {
        #[transtion(to = Opened)] //~
        fn is_pushed(&self) -> bool { true }
        #[transitions] //~
        fn is_pulled(&self) -> Option<Opened> { None }
    }
    #[stat] //~
    impl Opened for Door {
        #[lable] //~
        async fn begin(&mut self, _: f32) {
            sleep(1.0).await;
        }
        #[transition(to = Opened)]
        fn is_stuck(&self) -> bool { true }
    }
    #[state]
    impl Locked for Door {}
}

fn main() {}
