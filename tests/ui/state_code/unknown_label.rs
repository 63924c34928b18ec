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
    impl Closed for Door {
        #[label]
        async fn begin(&mut self, _: f32) {
            jump!(rset); //~
        }
        #[label]
        async fn rest(&mut self, _: f32) {
            jump!(swing); //~
        }
        pub fn knock(&mut self) {
            jump!(rest); //~
            restart!(nap); //~
            restart!("rest"); //~
            self.goto(at!(Opened, rest)); //~
            self.goto(at!(Opened)); //~
        }
    }
    #[state]
    impl Opened for Door {
        #[label]
        async fn swing(&mut self, _: f32) {}
    }
}

fn main() {}
