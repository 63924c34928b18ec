//! The names of statekit's macros are its own in a class, so each mistake in one gets its error.

#[derive(statekit::Stateful, Default)]
struct Guard {
    #[state]
    state: statekit::State<Self>,
}

#[statekit::states]
mod guard {
    use super::*;

    #[state(initial)]
    impl Patrol for Guard {
        pub fn blink(&mut self) {
            self.goto(statekit::stay(at!(Patrol, rset))); //~
            start_timer!(blink, 1.0); //~
            disable!(blnk); //~
            let _ = at!([1, 2], 0); //~
        }

        #[label]
        async fn rest(&mut self) {}
    }
}

fn main() {}
