use statekit::{State, Stateful};

#[derive(Stateful)]
pub struct Monster<K: monster::MonsterKind = ()> {
    #[state]
    pub state: State<Self>,
    pub kind: K,
}

pub struct Key(pub u32);

#[statekit::states(open)]
pub mod monster {
    use super::*;

    impl<K> Monster<K> {
        pub fn hurt(&mut self, _damage: u32) {}
        pub fn give(&mut self, _key: Key) {}
        pub fn key(&self) -> Key { Key(1) }
        pub fn parts(&self) -> impl Iterator<Item = u8> { 0..3 }
    }
    #[state(initial, alias = "Resting")]
    impl<K> Idle for Monster<K> {}
    #[state(abstract)]
    impl<K> Combat for Monster<K> {}
    #[state(extends = Combat)]
    impl<K> Attacking for Monster<K> {}
}

pub struct Bug;

#[statekit::states(extends = monster, context = u8, lookup = unrealscript, authored)] //~
pub mod bug {
    use super::*;

    impl Monster<Bug> {}
}

fn main() {}
