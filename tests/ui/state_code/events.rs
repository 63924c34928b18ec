//! Each mistake with an event.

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
        #[event]
        pub fn anim_end(&mut self) {}

        pub fn landed(&mut self) {
            called!(anim_end).await; //~
        }

        #[event] //~
        pub fn looked(&self) {}

        #[event] //~
        fn enter(&mut self) {}

        #[label]
        async fn begin(&mut self) {
            called!(landed).await; //~
            called!(anim_ned).within(1.0).await; //~
            called!(anim_end); //~
            called!(anim_end).unless(true).await; //~
            called!(looked).await;
        }
    }
}

fn main() {}
