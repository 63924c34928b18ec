//! Private classes that use little of what is generated for them, which must not count as dead code.

use statekit::{State, Stateful};

#[derive(Stateful, Default)]
struct Switch<K: switch::SwitchKind = ()> {
    #[state]
    state: State<Self>,
    _kind: K,
}

#[statekit::states(open)]
mod switch {
    use super::Switch;

    #[state(initial)]
    impl<K> Up for Switch<K> {
        pub fn is_up(&self) -> bool {
            true
        }
    }

    #[state]
    impl<K> Down for Switch<K> {}
}

#[derive(Default)]
struct Dimmer;

#[statekit::states(extends = switch)]
mod dimmer {
    use super::{Dimmer, Switch};

    #[state(initial, extends = Up)]
    impl Halfway for Switch<Dimmer> {}
}

#[derive(Stateful, Default)]
struct Fuse {
    #[state]
    state: State<Self>,
}

#[statekit::states]
mod fuse {
    #[state]
    impl Blown for super::Fuse {}
}

/// Uses each private class once.
#[must_use]
pub fn flick() -> bool {
    Switch::<Dimmer>::default().is_up() && !Fuse::default().state.is::<fuse::Blown>()
}
