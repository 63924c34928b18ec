//! Classes of every visibility, several in one file.
#![deny(warnings)]

/// Declares a closed class, an open one and a subclass, and their data, all with one visibility.
macro_rules! classes {
    ($($visibility:tt)*) => {
        use statekit::{State, Stateful};

        #[derive(Default)]
        $($visibility)* struct Key(u8);

        #[derive(Stateful, Default)]
        $($visibility)* struct Lock {
            #[state]
            state: State<Self>,
        }

        #[statekit::states(context = Key)]
        $($visibility)* mod lock {
            use super::*;

            #[state(initial)]
            impl Locked for Lock {
                pub(super) fn cut(&self) -> Key {
                    Key(1)
                }
            }
        }

        #[derive(Stateful, Default)]
        $($visibility)* struct Safe<K: safe::SafeKind = ()> {
            #[state]
            state: State<Self>,
            _kind: K,
        }

        #[statekit::states(open, context = Key)]
        $($visibility)* mod safe {
            use super::*;

            #[state(initial)]
            impl<K> Locked for Safe<K> {
                pub fn cut(&self) -> Key {
                    Key(2)
                }
                pub(crate) fn dial(&self) -> u8 {
                    3
                }
            }
        }

        #[derive(Default)]
        $($visibility)* struct Vault;

        #[statekit::states(extends = safe)]
        $($visibility)* mod vault {
            use super::*;

            #[state]
            impl Locked for Safe<Vault> {
                fn cut(&self) -> Key {
                    Key(super.cut().0 * 10)
                }
                pub(crate) fn bars(&self) -> u8 {
                    4
                }
            }
        }

        #[test]
        fn classes_work() {
            #[allow(unused_imports)]
            use vault::*;
            let vault = Safe::<Vault>::default();
            assert_eq!([Lock::default().cut().0, vault.cut().0, vault.dial(), vault.bars()], [1, 20, 3, 4]);
        }
    };
}

mod private {
    classes!();
}

mod in_the_crate {
    classes!(pub(crate));
}

mod public {
    classes!(pub);
}

use statekit::{State, Stateful};

#[derive(Stateful, Default)]
pub struct Diary {
    #[state]
    state: State<Self>,
}

#[statekit::states]
pub mod diary {
    use super::*;

    #[derive(Default)]
    struct Secret(u8);

    #[derive(Default)]
    pub(crate) struct Shared(pub u8);

    #[state(initial)]
    impl Secret for Diary {
        pub fn share(&mut self) {
            self.goto(Shared(self.state.data::<Secret>().0 + 1));
        }
    }

    #[state]
    impl Shared for Diary {}
}

#[test]
fn a_public_class_may_keep_its_data_private() {
    let mut diary = Diary::default();
    diary.share();
    assert_eq!(diary.state.data::<diary::Shared>().0, 1);
}
