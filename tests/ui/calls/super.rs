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
        pub fn knock(&mut self) {
            super.knock(); //~
        }
    }
    #[state(initial)]
    impl Closed for Door {
        fn knock(&mut self) {
            super.knock(); //~
        }
        fn enter(&mut self) {
            super.enter(); //~
        }
        pub fn rattle(&mut self) {
            super.rattle(); //~
        }
    }
    #[state]
    impl Opened for Door {}
    #[state(extends = Opened)]
    impl Jammed for Door {
        pub fn kick(&mut self) {
            super.kick(); //~
            super.knok(); //~
            super::<Closed>.knock(); //~
            super::<Jammed>.knock(); //~
            super::<Opend>.knock(); //~
            super::<Opened, Closed>.knock(); //~
            super::<Opened>.knock();
            super.creaks; //~
        }
    }
}

fn main() {}
