#[statekit::states]
pub mod door { //~
    pub struct Key;
}

fn main() {
    let _ = door::Key;
}
