use statekit::{State, Stateful};

#[derive(Stateful)]
pub struct Door {
    #[state]
    state: State<Self>,
    width: u8,
}

fn wide() -> u8 {
    2
}

#[statekit::states]
pub mod door {
    use super::*;

    #[state(initial)]
    impl Closed for Door {
        #[label]
        async fn begin(&mut self, _: f32) {
            let measure: fn() -> u8 = wide;
            if self.width == 0 {
                fn measure() -> u8 { 1 } //~
                next_update().await;
                self.width = measure();
            }
            self.width += measure();
        }
    }
}

fn main() {}
