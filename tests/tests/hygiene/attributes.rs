//! Attributes on functions do what they do on any method. An `expect` that is not met fails the build.
#![deny(warnings)]

use std::panic::Location;

use statekit::{State, Stateful};

#[derive(Stateful, Default)]
pub struct Clock {
    #[state]
    state: State<Self>,
}

#[statekit::states]
mod clock {
    use super::*;

    impl Clock {
        #[track_caller]
        pub fn line(&self) -> u32 {
            Location::caller().line()
        }
        #[must_use]
        #[inline]
        pub fn hour(&self) -> u8 {
            1
        }
        #[deprecated = "use `hour`"]
        pub fn chimes(&self) -> u8 {
            1
        }
        #[allow(non_snake_case)]
        pub fn WindUp(&mut self) {
            self.goto(Fast);
        }
    }

    #[state(initial)]
    impl Steady for Clock {}

    #[state]
    #[allow(unused_mut)]
    impl Fast for Clock {
        #[track_caller]
        fn line(&self) -> u32 {
            global.line()
        }
        #[inline(never)]
        #[cold]
        fn hour(&self) -> u8 {
            let mut hour = 2;
            hour + global.hour()
        }
        fn chimes(&self) -> u8 {
            #![allow(unused_variables)]
            let unused = 0;
            2
        }
        #[inline(always)]
        fn enter(&mut self) {}
    }
}

#[derive(Stateful, Default)]
pub struct Watch<K: watch::WatchKind = ()> {
    #[state]
    state: State<Self>,
    _kind: K,
}

#[statekit::states(open)]
mod watch {
    use super::*;

    #[state(initial)]
    impl<K> Ticking for Watch<K> {
        #[track_caller]
        pub fn line(&self) -> u32 {
            Location::caller().line()
        }
        #[must_use = "reading the time changes nothing"]
        #[inline]
        pub fn hour(&self) -> u8 {
            1
        }
        #[deprecated]
        pub fn chimes(&self) -> u8 {
            1
        }
    }
}

#[derive(Default)]
pub struct Smart;

#[statekit::states(extends = watch)]
mod smart {
    use super::*;

    #[state]
    impl Ticking for Watch<Smart> {
        #[track_caller]
        fn line(&self) -> u32 {
            super.line()
        }
        fn chimes(&self) -> u8 {
            0
        }
        #[must_use]
        pub fn steps(&self) -> u8 {
            9
        }
        #[deprecated]
        pub fn paces(&self) -> u8 {
            9
        }
    }
}

use smart::SmartClass;
use watch::WatchClass;

fn fast_clock() -> Clock {
    let mut clock = Clock::default();
    clock.WindUp();
    clock
}

#[test]
fn track_caller_sees_through_the_dispatch() {
    assert_eq!([Clock::default().line(), fast_clock().line()], [line!(); 2]);
    assert_eq!([<Watch>::default().line(), Watch::<Smart>::default().line()], [line!(); 2]);
    assert_eq!((&Watch::<Smart>::default() as &dyn WatchClass).line(), line!());
}

#[test]
fn must_use_reaches_the_caller() {
    let (clock, watch) = (fast_clock(), Watch::<Smart>::default());
    #[expect(unused_must_use)]
    clock.hour();
    #[expect(unused_must_use)]
    watch.hour();
    #[expect(unused_must_use)]
    watch.steps();
    #[expect(unused_must_use)]
    (&watch as &dyn WatchClass).hour();
    assert_eq!((clock.hour(), watch.hour(), watch.steps()), (3, 1, 9));
}

#[test]
fn deprecated_warns_callers_and_nobody_else() {
    let watch = Watch::<Smart>::default();
    #[expect(deprecated)]
    let closed = fast_clock().chimes();
    #[expect(deprecated)]
    let open = watch.chimes();
    #[expect(deprecated)]
    let introduced = watch.paces();
    assert_eq!((closed, open, introduced), (2, 0, 9));
}
