#[statekit::states]
pub mod door {
    #[state]
    impl Closed for (u8, u8) {} //~
}

fn main() {}
