//! Fragments keep their grouping, generic parameters are not renamed by spelling, and valid signatures compile.

use std::fmt::Display;

use statekit::{State, Stateful};

logged!(Sum);

macro_rules! with_fragments {
    ($sum:expr, $either:expr, $pattern:pat, $shown:ty, $point:expr) => {
        #[statekit::states]
        mod sum {
            use super::*;

            #[state(initial)]
            impl Adding for Sum {
                pub fn show(&self, it: &$shown) -> String {
                    format!("{it} {}", $sum * 2)
                }
                #[label]
                async fn begin(&mut self, _: f32) {
                    self.log.say($sum * 2);
                    if !$either {
                        self.log.say("neither");
                    }
                    if $point.x == 1 {
                        next_update().await;
                    }
                    match $sum {
                        n @ $pattern => self.log.say(n),
                        _ => next_update().await,
                    }
                }
            }
        }
    };
}

struct Point {
    x: u8,
}

with_fragments!(1 + 2, Some(1).is_none() || Some(2).is_some(), 3 | 7, dyn Display + Send, Point { x: 1 });

#[test]
fn fragments_keep_their_grouping() {
    let mut sum = Sum::default();
    assert_eq!(ticks!(sum, [1.0; 2]), ["6", "3"]);
    assert_eq!(sum.show(&"is"), "is 6");
}

#[derive(Debug)]
enum Side {
    L,
    R,
}

#[derive(Stateful, Default)]
pub struct Scale<T: Display, const N: usize> {
    #[state]
    state: State<Self>,
    load: T,
}

#[statekit::states]
mod scale {
    use super::*;

    impl<L: Display, const N: usize> Scale<L, N> {
        pub fn read(&self, #[cfg(any())] unit: Missing) -> String {
            format!("{:?} {}", Side::L, self.load)
        }
        pub fn pick<#[cfg(any())] Gone, A: Display>(&self, it: A, #[cfg(test)] times: usize) -> String {
            it.to_string().repeat(times)
        }
    }

    #[state(initial)]
    impl<L: Display, const N: usize> Level for Scale<L, N> {}

    #[allow(non_camel_case_types)]
    #[state]
    impl<R: Display, const M: usize> tipped for Scale<R, M> {
        #[allow(clippy::needless_arbitrary_self_type)]
        fn read(self: &Self) -> String {
            let load: &R = &self.load;
            format!("{:?} {load} {M}", Side::R)
        }
    }
}

#[test]
fn a_block_keeps_its_own_names_for_generic_parameters() {
    let mut scale = Scale::<u8, 3>::default();
    assert_eq!(scale.read(), "L 0");
    scale.goto(scale::tipped);
    assert_eq!((scale.read().as_str(), scale.state.name()), ("R 0 3", "tipped"));
}

#[test]
fn cfg_applies_to_arguments_and_generic_parameters() {
    assert_eq!(Scale::<u8, 3>::default().pick::<char>('a', 2), "aa");
}

mod own_items {
    logged!(Cat);

    fn next_update() -> u8 {
        7
    }

    mod own {
        macro_rules! sum { ($($term:expr),*) => { 0 $(+ $term)* }; }
        pub(super) use {sum as at, sum as called, sum as disable, sum as jump, sum as restart, sum as start_timer};
    }

    #[statekit::states]
    mod cat {
        use super::*;

        fn sleep(hours: u8) -> u8 {
            hours + 1
        }

        #[state(initial)]
        impl Napping for Cat {
            #[label]
            async fn begin(&mut self, _: f32) {
                let (a, b) = (sleep(1), next_update());
                let of_two = own::start_timer!(a, b) + own::at!(a, b);
                self.log.say(of_two + own::called!(a) + own::jump!(a) + own::restart!(a) + own::disable!(a));
                sleep(0);
                #[allow(deprecated, reason = "statekit cannot see what a glob imports")]
                next_update();
                sleep(2.0).await;
                self.log.say("awake");
            }
        }
    }

    #[test]
    fn the_users_items_of_our_names_keep_working() {
        let mut cat = Cat::default();
        assert_eq!(ticks!(cat, [1.0; 3]).concat(), "26awake");
    }
}
