use statekit::{State, Stateful};

#[derive(Stateful)]
pub struct Troll {
    #[state]
    state: State<Self>,
}

#[derive(Stateful)]
pub struct Ogre {
    #[state]
    state: State<Self>,
}

#[derive(Stateful)]
pub struct Imp {
    #[state]
    state: State<Self>,
}

#[derive(Stateful)]
pub struct Bat {
    #[state]
    state: State<Self>,
}

#[statekit::part]
pub mod stunnable {
    impl Self {
        pub fn stun(&mut self) { self.push_state(Stunned) }
    }
    #[state(after(2.0, pop))]
    impl Stunned for Self {
        fn pause(&mut self) {}
        #[transition(pop)]
        fn is_woken(&self) -> bool { true }
    }
}

#[statekit::part]
pub mod noisy {
    impl Self {
        pub fn shout(&mut self, cx: &mut Vec<u8>) { self.goto(Shouting, cx) }
    }
    #[state]
    impl Shouting for Self {
        fn enter(&mut self, cx: &mut Vec<u8>) { cx.push(1) }
        #[label]
        async fn begin(&mut self, dt: f32, cx: &mut Vec<u8>) { self.breathe(dt, cx).await }
        #[latent]
        async fn breathe(&mut self, _: f32, cx: &mut Vec<u8>) { cx.clear() }
    }
}

#[statekit::states(parts(stunnable))] //~
pub mod troll {
    #[state(after(1.0, pop))]
    impl Stunned for super::Troll {}
}

#[statekit::states(parts(noisy))] //~
pub mod ogre {
    impl super::Ogre {}
}

#[statekit::states(stack = 1, context = u8, parts(stunnable))] //~
pub mod imp {
    impl super::Imp {}
}

#[statekit::states(parts(flying))] //~
pub mod bat {
    impl super::Bat {}
}

#[statekit::part(of = bat)]
pub mod flying {
    #[state]
    impl Flying for Self {
        fn enter(&mut self, _: &mut u8) { self.pop_state(); }
    }
}

fn main() {}
