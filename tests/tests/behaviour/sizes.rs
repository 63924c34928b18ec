//! A class pays only for what it uses, and `State` has the traits that its data has.

use std::cell::Cell;
use std::fmt::Debug;
use std::rc::Rc;

use serde::Serialize;
use serde::de::DeserializeOwned;
use statekit::{Id, State, Stateful};
use static_assertions::{assert_eq_size, assert_impl_all, assert_not_impl_any, const_assert};

/// Declares a class with two states and the given extra items.
macro_rules! class {
    ($Class:ident, $module:ident, { $($item:item)* }) => {
        #[derive(Stateful)]
        pub struct $Class {
            #[state]
            pub state: State<Self>,
            // Shows that the other fields have no say in the traits of `State`.
            pub count: Rc<Cell<u32>>,
        }

        #[statekit::states]
        pub mod $module {
            use super::*;

            #[state(initial)]
            impl First for $Class {}

            $($item)*
        }
    };
}

class!(Plain, plain, {
    #[state]
    impl Second for Plain {
        #[transition(to = First)]
        fn is_full(&self) -> bool {
            self.count.get() > 9
        }
        fn enter(&mut self) {
            self.tally();
        }
        fn exit_family(&mut self) {
            self.count.set(0);
        }
        fn tally(&mut self) {
            self.count.set(self.count.get() + 1);
        }
        fn update(&mut self, _: f32) {
            self.goto(First);
        }
    }
});
assert_eq_size!(State<Plain>, Option<State<Plain>>, Id<Plain>, u8);
assert_impl_all!(State<Plain>: Send, Sync, Unpin, Clone, Debug, Eq, Default, Serialize, DeserializeOwned);

class!(Guarded, guarded, {
    #[state]
    impl Second for Guarded {
        fn enter(&mut self) {
            self.goto(First);
        }
    }
});
assert_eq_size!(State<Guarded>, [u8; 2]);

class!(Timed, timed, {
    #[state(after(1.0, Third))]
    impl Second for Timed {}
    #[state(after(2.0, First))]
    impl Third for Timed {}
});
const_assert!(size_of::<State<Timed>>() <= 12);

class!(Scripted, scripted, {
    #[state]
    impl Second for Scripted {
        fn enter(&mut self) {
            self.goto(First);
        }
        #[label]
        async fn begin(&mut self, _: f32) {
            sleep(1.0).await;
            until(self.count.get() > 0).await;
        }
    }
});
const_assert!(size_of::<State<Scripted>>() <= 8);
assert_impl_all!(State<Scripted>: Send, Sync, Clone, Debug, PartialEq, Serialize, DeserializeOwned);

class!(Overlaid, overlaid, {
    #[derive(Clone)]
    pub struct Second(pub [u32; 4]);
    #[derive(Clone, Debug)]
    pub struct Third(pub [u32; 4]);
    #[state]
    impl Second for Overlaid {}
    #[state]
    impl Third for Overlaid {}
});
assert_eq_size!(State<Overlaid>, [u32; 5]);
assert_impl_all!(State<Overlaid>: Send, Sync, Clone);
assert_not_impl_any!(State<Overlaid>: Debug, PartialEq, Serialize, DeserializeOwned);

class!(Unshared, unshared, {
    pub struct Second(pub Cell<u8>);
    #[state]
    impl Second for Unshared {}
});
assert_impl_all!(State<Unshared>: Send);
assert_not_impl_any!(State<Unshared>: Sync, Clone);

class!(Local, local, {
    pub struct Second(pub Rc<u8>);
    #[state]
    impl Second for Local {}
});
assert_not_impl_any!(State<Local>: Send, Sync);

#[derive(Stateful)]
struct Authored {
    #[state]
    state: State<Self>,
}

#[statekit::states(authored)]
mod authored {
    #[state(initial)]
    impl Closed for super::Authored {}

    #[state]
    impl Opened for super::Authored {}
}

#[test]
fn the_name_of_an_authored_state_takes_two_pointers() {
    assert_eq!(size_of::<State<Authored>>(), 3 * size_of::<usize>());
}
