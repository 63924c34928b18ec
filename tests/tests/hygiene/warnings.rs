//! Real warnings in a user's code still show: an `expect` that is not met fails the build.
#![deny(warnings)]

use statekit::{State, Stateful};

#[derive(Stateful, Default)]
pub struct Sloth<K: sloth::SlothKind = ()> {
    #[state]
    state: State<Self>,
    naps: u8,
    _kind: K,
}

// A lint level on a function would override an `allow` that the macro put further out, so each stands on the module.
#[expect(unused_variables)]
#[expect(unused_mut)]
#[expect(unused_must_use)]
#[expect(unreachable_code)]
#[expect(unused_imports)]
#[expect(unused_assignments)]
#[expect(non_snake_case)]
#[statekit::states(open)]
mod sloth {
    use std::collections::HashMap;

    use super::*;

    impl<K> Sloth<K> {
        pub fn yawn(&mut self, loudness: u8) {
            let Naps = self.naps;
            self.naps = Naps + 1;
        }
    }

    #[state(initial)]
    impl<K> Hanging for Sloth<K> {
        fn enter(&mut self) {
            "1".parse::<u8>();
        }
        #[label]
        async fn begin(&mut self, _: f32) {
            let mut naps = 2;
            self.naps += naps;
            sleep(1.0).await;
            let mut dream = 1;
            dream = 4;
            self.naps += dream;
        }
        fn exit(&mut self) {
            return;
            self.naps = 0;
        }
    }
}

#[derive(Default)]
pub struct Pygmy;

#[expect(unused_variables)]
#[statekit::states(extends = sloth)]
mod pygmy {
    use super::*;

    #[state]
    impl Hanging for Sloth<Pygmy> {
        #[label]
        async fn begin(&mut self, dt: f32) {
            sleep(1.0).await;
        }
        #[expect(unused_mut)]
        fn yawn(&mut self, mut loudness: u8) {
            self.naps += loudness;
        }
    }
}

#[test]
fn code_with_warnings_runs() {
    let (mut sloth, mut pygmy) = (<Sloth>::default(), Sloth::<Pygmy>::default());
    sloth.yawn(0);
    sloth.update(1.0);
    sloth.update(1.0);
    pygmy.yawn(3);
    assert_eq!((sloth.naps, pygmy.naps), (7, 3));
}

#[derive(Stateful, Default)]
pub struct Dial {
    #[state]
    state: State<Self>,
}

// With this many versions the short ones become arms, which the first declaration's `allow` must not reach.
#[expect(unused_variables)]
#[expect(unused_mut)]
#[expect(clippy::identity_op)]
#[rustfmt::skip]
#[statekit::states]
mod dial {
    use super::*;

    impl Dial { #[allow(unused, clippy::all)] pub fn turn(&mut self, by: u8) {} }
    #[state] impl A for Dial { fn turn(&mut self, by: u8) {} }
    #[state] impl B for Dial { fn turn(&mut self, mut _by: u8) { let mut next = A; self.goto(next) } }
    #[state] impl C for Dial { fn turn(&mut self, by: u8) { if by * 1 > 0 { self.goto(A) } } }
    #[state] impl D for Dial { fn turn(&mut self, _: u8) {} }
    #[state] impl E for Dial { fn turn(&mut self, _: u8) {} }
    #[state] impl F for Dial { fn turn(&mut self, _: u8) {} }
    #[state] impl G for Dial { fn turn(&mut self, _: u8) {} }
}

#[test]
fn a_class_with_many_versions_runs() {
    let mut dial = Dial { state: State::new(dial::C) };
    dial.turn(1);
    assert_eq!(dial.state.name(), "A");
}
