use statekit::{State, Stateful};

#[derive(Stateful)]
pub struct Door {
    #[state]
    state: State<Self>,
    pub creaks: u32,
}

pub struct World;

#[statekit::states(context = World)]
pub mod door {
    use super::*;

    #[state(abstract)]
    impl Vague for Door {}
    #[state(initial, after(1.0, Opend))] //~
    impl Closed for Door {
        #[transition(to = Opend)] //~
        fn misspelt(&self, _: &World) -> bool { true }
        #[transition(to = Vague)] //~
        fn to_abstract(&self, _: &World) -> bool { true }
        #[transition] //~
        fn no_target(&self, _: &World) -> bool { true }
        #[transition(to = Opened)] //~
        fn both(&self, _: &World) -> Option<Opened> { None }
        #[transition] //~
        fn no_option(&self, _: &World) -> Vec<Opened> { Vec::new() }
        #[transition]
        fn no_state(&self, _: &World) -> Option<u32> { None } //~
        #[transition(to = Opened)]
        fn changes_self(&mut self, _: &World) -> bool { true } //~
        #[transition(to = Opened)]
        fn changes_world(&self, _: &mut World) -> bool { true } //~
        #[transition(to = Opened)]
        fn generic<T>(&self, _: &World) -> bool { true } //~
        #[transition(to = Opened)]
        fn other_context(&self, _: &String) -> bool { true } //~
        #[transition(to = Opened)]
        fn no_self(_: &World) -> bool { true } //~
        #[transition(to = Opened)] //~
        fn enter(&mut self, _: &mut World) {}
    }
    #[state(after(1.0, Vague))] //~
    impl Opened for Door {}
}

fn main() {}
