use statekit::{State, Stateful};

#[derive(Stateful, Default)]
pub struct Monster<K: monster::MonsterKind = ()> {
    #[state]
    pub state: State<Self>,
    pub kind: K,
}

#[statekit::states(open)]
pub mod monster {
    use super::*;

    #[state(initial)]
    impl<K> Idle for Monster<K> {}
}

#[derive(Default)]
pub struct BugEyed<K = ()>(pub K);

#[statekit::states(extends = monster, open)]
pub mod bug_eyed {
    use super::*;

    #[state]
    impl<K> Idle for Monster<BugEyed<K>> {
        pub fn roll_both_eyes_wildly(&mut self, _times: u8) {}
        pub(crate) fn blink_slowly(&mut self) {}
    }
}

fn main() {
    let mut monster = Monster::<BugEyed>::default();
    monster.roll_both_eyes_wildly(2); //~
    monster.blink_slowly(); //~
}
