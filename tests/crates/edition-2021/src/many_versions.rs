//! In this edition the temporaries of a function's last expression are dropped after its variables, but before its
//! parameters. A version that has become an arm must still be able to borrow a parameter there.

use std::cell::RefCell;

#[derive(statekit::Stateful, Default)]
pub struct Scale {
    #[state]
    pub state: statekit::State<Self>,
    pub total: u32,
}

macro_rules! scale {
    ($($State:ident)*) => {
        #[statekit::states]
        pub mod scale {
            use super::*;

            $(
                #[state]
                impl $State for Scale {
                    pub fn weigh(&mut self, load: RefCell<u32>) {
                        self.total += *load.borrow()
                    }
                }
            )*
        }
    };
}

scale!(A B C D E F G H);

#[test]
fn the_last_expression_borrows_a_parameter() {
    let mut scale = Scale::default();
    scale.goto(scale::H);
    scale.weigh(RefCell::new(3));
    assert_eq!(scale.total, 3);
}
