//! Classes with every kind of part, for a target with no `std` and no allocator.
//!
//! Built alone as a static library with `panic=abort`, this fails if `std` is linked, since that brings a second panic
//! handler, and if `alloc` is, since nothing supplies an allocator. `.ci/steps/no-std` builds it so.
#![no_std]

use statekit::{Id, State, Stateful};

#[cfg(panic = "abort")]
#[panic_handler]
fn halt(_: &core::panic::PanicInfo<'_>) -> ! {
    loop {
        core::hint::spin_loop();
    }
}

#[derive(Stateful, Default, Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Led {
    #[state]
    state: State<Self>,
    switches: u32,
}

#[statekit::states(context = bool)]
pub mod led {
    use super::*;

    #[derive(Default, Clone, Debug, PartialEq)]
    #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
    pub struct Blinking {
        pub blinks: u8,
    }

    impl Led {
        fn changed(&mut self, _: Id<Self>, _: Id<Self>, _: &mut bool) {
            self.switches += 1;
        }
    }

    #[state(initial)]
    impl Dark for Led {
        #[transition(to = Blinking)]
        fn is_powered(&self, pin: &bool) -> bool {
            *pin
        }
    }

    #[state(after(5.0, Dark))]
    impl Blinking for Led {
        #[label]
        async fn begin(&mut self, _: f32, pin: &mut bool) {
            sleep(0.5).await;
            *pin = !*pin;
            self.state.data_mut::<Blinking>().blinks += 1;
            jump!(begin);
        }
    }
}

#[derive(Stateful, Default)]
pub struct Motor<K: motor::MotorKind = ()> {
    #[state]
    pub state: State<Self>,
    pub kind: K,
}

#[statekit::states(open)]
pub mod motor {
    use super::*;

    #[state(initial)]
    impl<K> Turning for Motor<K> {
        pub fn speed(&self) -> u32 {
            1
        }
    }
}

#[derive(Default)]
pub struct Geared;

#[statekit::states(extends = motor)]
pub mod geared {
    use super::*;

    #[state]
    impl Turning for Motor<Geared> {
        fn speed(&self) -> u32 {
            super.speed() * 3
        }
    }

    #[state]
    impl Stalled for Motor<Geared> {
        fn enter(&mut self) {
            self.goto(Turning);
        }
    }
}
