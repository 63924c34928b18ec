//! Classes that `macro_rules!` writes, and macros inside handlers.

use statekit::{State, Stateful};

macro_rules! toggle {
    (
        $(#[$meta:meta])* $visibility:vis $Class:ident in $module:ident: $Number:ty,
        $First:ident <=> $Second:ident after $seconds:expr, $function:ident = $value:expr, $body:block
    ) => {
        $(#[$meta])*
        #[derive(Stateful, Default)]
        $visibility struct $Class {
            #[state]
            state: State<Self>,
            total: $Number,
        }

        #[statekit::states(context = $Number)]
        $visibility mod $module {
            use super::*;

            impl $Class {
                $(#[$meta])*
                pub fn $function(&self) -> $Number {
                    $value * 2
                }
            }

            #[state(initial, after($seconds * 2.0, $Second))]
            impl $First for $Class {}

            #[state(extends = $First)]
            impl $Second for $Class {
                fn $function(&self) -> $Number {
                    super.$function() * $value
                }
                fn enter(&mut self, _: &mut $Number) $body
                #[label]
                async fn begin(&mut self, _: f32, step: &mut $Number) {
                    sleep($seconds * 2.0).await;
                    self.total += *step * $value;
                }
            }
        }
    };
}

toggle!(
    /// Has docs.
    pub Tap in tap: u32, Shut <=> Running after 0.5 + 0.5, flow = 1 + 2, {}
);
toggle!(Fan in fan: i8, Still <=> Spinning after 1.0, speed = 1 - 3, { assert!(fan::FanState::ALL.len() > 1) });

#[test]
fn fragments_keep_their_precedence() {
    let mut tap = Tap::default();
    let steps = [1.5, 0.5, 1.5, 0.5].map(|dt| {
        tap.update(dt, &mut 10);
        (tap.flow(), tap.total)
    });
    assert_eq!(steps, [(6, 0), (18, 0), (18, 0), (18, 30)]);
}

#[test]
fn one_macro_writes_several_classes() {
    let mut fan = Fan::default();
    fan.update(2.0, &mut 0);
    assert_eq!((fan.state.name(), fan.speed(), fan.total), ("Spinning", 8, 0));
}

#[derive(Stateful, Default)]
pub struct Coin<K: coin::CoinKind = ()> {
    #[state]
    state: State<Self>,
    _kind: K,
}

#[statekit::states(open)]
mod coin {
    use super::*;

    #[state(initial)]
    impl<K> Minted for Coin<K> {
        pub fn worth(&self, count: u32) -> u32 {
            count
        }
    }
}

macro_rules! coin {
    ($Kind:ident in $module:ident: $Class:ty, extends $parent:path, $($function:item)*) => {
        #[derive(Default)]
        pub struct $Kind;

        #[statekit::states(extends = $parent)]
        mod $module {
            use super::*;

            #[state]
            impl Minted for $Class {
                $($function)*
            }
        }
    };
}

coin!(Silver in silver: Coin<Silver>, extends coin, fn worth(&self, count: u32) -> u32 { super.worth(count) * 10 });
coin!(Gold in gold: Coin<Gold>, extends self::coin, fn worth(&self, count: u32) -> u32 { super.worth(count) * 100 });

#[test]
fn subclasses_take_types_paths_and_functions_from_a_macros_caller() {
    assert_eq!([Coin::<Silver>::default().worth(2), Coin::<Gold>::default().worth(2)], [20, 200]);
}
