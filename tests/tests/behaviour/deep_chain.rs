//! Fourteen classes, each of which overrides its parent and extends its parent's state.

use statekit::{State, Stateful};

#[derive(Stateful, Default)]
pub struct L1<K: l1::L1Kind = ()> {
    #[state]
    state: State<Self>,
    _kind: K,
}

#[statekit::states(open)]
mod l1 {
    use super::*;

    impl<K> L1<K> {
        pub fn classes(&self) -> Vec<u8> {
            vec![1]
        }
    }

    #[state(initial)]
    impl<K> S1 for L1<K> {
        pub fn states(&self) -> Vec<u8> {
            global.classes()
        }
    }
}

macro_rules! level {
    ($depth:literal, $Class:ident, $module:ident extends $parent:ident, $State:ident extends $Base:ident, $($Type:tt)*) => {
        #[derive(Default)]
        pub struct $Class<K = ()>(K);

        #[statekit::states(open, extends = $parent)]
        mod $module {
            use super::*;

            impl<K> $($Type)* {
                fn classes(&self) -> Vec<u8> {
                    [super.classes(), vec![$depth]].concat()
                }
            }

            #[state(initial, extends = $Base)]
            impl<K> $State for $($Type)* {
                fn states(&self) -> Vec<u8> {
                    [super.states(), vec![100 + $depth]].concat()
                }
            }
        }
    };
}

level!(2, L2, l2 extends l1, S2 extends S1, L1<L2<K>>);
level!(3, L3, l3 extends l2, S3 extends S2, L1<L2<L3<K>>>);
level!(4, L4, l4 extends l3, S4 extends S3, L1<L2<L3<L4<K>>>>);
level!(5, L5, l5 extends l4, S5 extends S4, L1<L2<L3<L4<L5<K>>>>>);
level!(6, L6, l6 extends l5, S6 extends S5, L1<L2<L3<L4<L5<L6<K>>>>>>);
level!(7, L7, l7 extends l6, S7 extends S6, L1<L2<L3<L4<L5<L6<L7<K>>>>>>>);
level!(8, L8, l8 extends l7, S8 extends S7, L1<L2<L3<L4<L5<L6<L7<L8<K>>>>>>>>);
level!(9, L9, l9 extends l8, S9 extends S8, L1<L2<L3<L4<L5<L6<L7<L8<L9<K>>>>>>>>>);
level!(10, L10, l10 extends l9, S10 extends S9, L1<L2<L3<L4<L5<L6<L7<L8<L9<L10<K>>>>>>>>>>);
level!(11, L11, l11 extends l10, S11 extends S10, L1<L2<L3<L4<L5<L6<L7<L8<L9<L10<L11<K>>>>>>>>>>>);
level!(12, L12, l12 extends l11, S12 extends S11, L1<L2<L3<L4<L5<L6<L7<L8<L9<L10<L11<L12<K>>>>>>>>>>>>);
level!(13, L13, l13 extends l12, S13 extends S12, L1<L2<L3<L4<L5<L6<L7<L8<L9<L10<L11<L12<L13<K>>>>>>>>>>>>>);
level!(14, L14, l14 extends l13, S14 extends S13, L1<L2<L3<L4<L5<L6<L7<L8<L9<L10<L11<L12<L13<L14<K>>>>>>>>>>>>>>);

type Deepest = L1<L2<L3<L4<L5<L6<L7<L8<L9<L10<L11<L12<L13<L14>>>>>>>>>>>>>;

#[test]
fn super_climbs_through_every_class_and_every_state() {
    let object = Deepest::default();
    assert!(object.classes().into_iter().eq(1..=14));
    assert!(object.states().into_iter().eq((1..=14).chain(102..=114)));
    assert_eq!(L1::<L2<L3>>::default().states(), [1, 2, 3, 102, 103]);
}

#[test]
fn the_deepest_class_has_all_the_states() {
    let mut object = Deepest::default();
    assert_eq!((object.state.name(), l14::L14State::ALL.len()), ("S14", 14));
    object.goto(l7::L7State::S3);
    assert!(object.state.is::<l2::S2>() && !object.state.is::<l4::S4>());
    assert_eq!((&object as &dyn l14::L14Class).state_name(), "S3");
}
