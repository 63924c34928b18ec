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
        pub async fn load(&self) {}
        pub fn save(&self) {}
    }
    #[state(initial)]
    impl Closed for Door {
        fn load(&self) {} //~
        async fn save(&self) {} //~
        async fn enter(&mut self) {} //~
        #[transition(to = Opened)]
        async fn is_pushed(&self) -> bool { true } //~
        #[timer]
        async fn creak(&mut self) {} //~
        async fn swing(&mut self) {} //~
    }
    #[state]
    impl Opened for Door {
        #[label]
        async fn begin(&mut self) {
            self.load().await; //~
        }
    }
}

#[derive(Stateful)]
pub struct Pawn<K: pawn::PawnKind = ()> {
    #[state]
    state: State<Self>,
    kind: K,
}

#[statekit::states(open)]
pub mod pawn {
    use super::*;

    #[state(initial)]
    impl<K> Idle for Pawn<K> {
        pub async fn think(&mut self) {} //~
    }
    #[state]
    impl<K> Busy for Pawn<K> {
        async fn think(&mut self) {}
    }
}

fn main() {}
