//! Generated code relies on no name from the prelude.

/// A chain of two classes that uses every feature, and itself needs nothing from the prelude.
macro_rules! classes {
    ($($extra:item)*) => {
        $($extra)*

        #[derive(::statekit::Stateful)]
        pub struct Toad<K: toad::ToadKind = ()> {
            #[state]
            pub state: ::statekit::State<Self>,
            pub hops: i64,
            pub kind: K,
        }

        #[::statekit::states(open, derive(Debug, Clone, PartialEq, Send, Sync))]
        pub mod toad {
            use super::Toad;
            $($extra)*

            #[derive(::core::fmt::Debug, ::core::clone::Clone, ::core::cmp::PartialEq, ::core::default::Default)]
            pub struct Hopping(pub i64);

            #[state(initial, after(1.0, Hopping), ignores(length))]
            impl<K> Sitting for Toad<K> {}

            #[state]
            impl<K> Hopping for Toad<K> {
                pub fn length(&self) -> i64 {
                    1
                }
                fn exit(&mut self) {
                    self.goto(Sitting);
                }
                #[transition]
                fn tires(&self) -> ::core::option::Option<Sitting> {
                    (self.hops > 5).then_some(Sitting)
                }
                #[label]
                async fn begin(&mut self, _: ::core::primitive::f32) {
                    self.hops += self.length();
                    sleep(1.0).await;
                    until(true).await;
                    jump!(begin);
                }
            }
        }

        pub struct Frog;

        #[::statekit::states(extends = toad)]
        pub mod frog {
            use super::{Frog, Toad};
            $($extra)*

            #[state]
            impl Hopping for Toad<Frog> {
                fn length(&self) -> i64 {
                    super.length() * 3
                }
            }
        }

        #[derive(::statekit::Stateful)]
        pub struct Newt {
            #[id]
            pub id: i64,
            #[state]
            pub state: ::statekit::State<Self>,
        }

        #[::statekit::states]
        pub mod newt {
            $($extra)*

            pub struct Swimming(pub i64);

            #[state(after(1.0, Basking))]
            impl Swimming for super::Newt {}

            #[state]
            impl Basking for super::Newt {}
        }
    };
}

#[no_implicit_prelude]
mod absent {
    classes!();
}

#[allow(dead_code, non_camel_case_types, non_snake_case, unused_macros, reason = "these only get in the way")]
mod shadowed {
    classes! {
        struct Option; struct Some; struct None; struct Result; struct Ok; struct Err; struct Box; struct Vec;
        struct String; struct Formatter; struct PhantomData;
        struct Default; struct Clone; struct Copy; struct Debug; struct PartialEq; struct Eq; struct Ord;
        struct PartialOrd; struct Hash; struct From; struct Into; struct Send; struct Sync; struct Sized; struct Drop;
        struct Fn; struct FnOnce; struct Iterator;
        struct u8; struct u16; struct usize; struct str;
        mod core {} mod std {} mod statekit {} mod serde {}
        fn drop() {}
        macro_rules! matches { () => {} }
        macro_rules! unreachable { () => {} }
        macro_rules! panic { () => {} }
        macro_rules! write { () => {} }
        macro_rules! stringify { () => {} }
    }
}

macro_rules! check {
    ($module:ident) => {
        let mut frog = $module::Toad { state: statekit::State::default(), hops: 0, kind: $module::Frog };
        (0..3).for_each(|_| frog.update(1.0));
        assert_eq!((frog.state.name(), frog.hops, frog.length()), ("Sitting", 6, 0));
        let $module::Frog = frog.kind;

        let mut newt = $module::Newt { id: 1, state: statekit::State::new($module::newt::Swimming(1)) };
        assert_eq!(newt.state.data::<$module::newt::Swimming>().0, newt.id);
        newt.update(1.0);
        assert_eq!(newt.state.name(), "Basking");
    };
}

#[test]
fn classes_work_with_no_prelude() {
    check!(absent);
}

#[test]
fn classes_work_with_a_shadowed_prelude() {
    check!(shadowed);
}
