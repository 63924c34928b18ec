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
        pub fn knock(&mut self) -> bool { true }
    }
    #[state(initial)]
    impl Closed for Door {
        fn knock(&mut self) -> bool {
            self.creaks = "many"; //~
            global.knock();
            1 //~
        }
        #[label]
        async fn begin(&mut self, dt: f32) {
            sleep(1).await; //~
            self.creaks = dt; //~
        }
    }
}

fn main() {}
