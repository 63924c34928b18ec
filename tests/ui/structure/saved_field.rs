use statekit::{State, Stateful};

pub struct Texture;

#[derive(Stateful)]
#[saved] //~
pub struct Door {
    #[id]
    #[saved] //~
    id: u32,
    #[state]
    state: State<Self>,
    #[saved(alais = "views")] //~
    looks: u8,
    #[saved(alias = old_knocks)] //~
    knocks: u8,
    #[saved(alias = "looks")] //~
    glances: u8,
    #[saved]
    #[saved] //~
    kicks: u8,
    #[saved]
    texture: Texture, //~
}

#[statekit::states]
pub mod door {
    use super::*;

    #[state(initial)]
    impl Closed for Door {}
}

fn main() {}
