use statekit::{State, Stateful};

#[derive(Stateful)]
pub struct Monster<K: monster::MonsterKind = ()> {
    #[state]
    pub state: State<Self>,
    pub kind: K,
}

#[statekit::states(open)]
pub mod monster {
    #[state(initial)]
    impl<K> Idle for super::Monster<K> {
        fn enter(&mut self, _: Option<MonsterState>) {} //~
        fn exit(&mut self, _: MonsterState) {} //~
    }
}

fn main() {}
