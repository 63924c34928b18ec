//! A chain of three classes.

use statekit::{State, Stateful};

/// The root class.
#[derive(Stateful, Default, Debug)]
pub struct Bird<K: bird::BirdKind = ()> {
    #[state]
    state: State<Self>,
    /// The subclass.
    pub kind: K,
}

/// The states of [`Bird`].
#[statekit::states(open, derive(Debug))]
pub mod bird {
    use super::Bird;

    impl<K> Bird<K> {
        /// What it sings.
        #[must_use]
        pub fn song(&self) -> String {
            "tweet".into()
        }
        /// Makes it fly.
        pub fn scare(&mut self) {
            self.goto(at!(Flying, climb));
        }
    }

    /// On a branch.
    #[state(initial)]
    impl<K> Perched for Bird<K> {}

    /// In the air.
    #[state(ignores(scare))]
    impl<K> Flying for Bird<K> {
        fn song(&self) -> String {
            global.song().to_uppercase()
        }
        #[label]
        async fn climb(&mut self, _: f32) {
            sleep(2.0).await;
            self.goto(Perched);
        }
    }
}

/// An open subclass.
#[derive(Default, Debug)]
pub struct Parrot<K = ()> {
    /// The subclass.
    pub kind: K,
}

/// The states of [`Parrot`].
#[statekit::states(extends = bird, open)]
pub mod parrot {
    use super::{Bird, Parrot};

    /// The data of a parrot that talks.
    #[derive(Default, Debug)]
    pub struct Talking(pub String);

    #[state]
    impl<K> Perched for Bird<Parrot<K>> {
        /// Teaches it a word.
        pub fn teach(&mut self, word: &str) {
            self.goto(Talking(word.into()));
        }
    }

    /// Showing off.
    #[state(extends = Perched)]
    impl<K> Talking for Bird<Parrot<K>> {
        fn song(&self) -> String {
            super.song() + &self.state.data::<Talking>().0
        }
    }
}

/// A final subclass.
#[derive(Default, Debug)]
pub struct Macaw;

/// The states of [`Macaw`].
#[statekit::states(extends = parrot)]
pub mod macaw {
    use super::{Bird, Macaw, Parrot};

    #[state(ignores(teach))]
    impl Talking for Bird<Parrot<Macaw>> {}
}
