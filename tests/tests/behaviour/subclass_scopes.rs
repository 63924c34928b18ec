//! Parent and subclass each keep their own imports and their own privacy.

mod engine {
    use std::collections::BTreeMap as Ledger;
    use std::fmt::Write as _;

    use statekit::{State, Stateful};

    pub mod units {
        #[derive(Default, Debug, PartialEq)]
        pub struct Coins(pub u32);
    }

    use units::Coins;

    const TAX: u32 = 2;

    #[derive(Stateful, Default)]
    pub struct Trader<K: trader::TraderKind = ()> {
        #[state]
        state: State<Self>,
        ledger: Ledger<u32, u32>,
        pub kind: K,
    }

    #[statekit::states(open)]
    pub mod trader {
        use super::*;

        impl<K> Trader<K> {
            pub fn price(&self) -> Coins {
                Coins(10 + self.markup().0)
            }
            pub fn sell(&mut self, paid: Coins) -> Option<Coins> {
                *self.ledger.entry(paid.0).or_default() += 1;
                Some(Coins(paid.0 - TAX))
            }
            pub fn report<T: std::fmt::Display>(&self, title: T) -> String {
                let mut text = String::new();
                write!(text, "{title} {:?}", self.ledger).unwrap();
                text
            }
            fn markup(&self) -> Coins {
                Coins(TAX)
            }
        }

        #[state(initial)]
        impl<K> Trading for Trader<K> {}

        #[state]
        impl<K> Closed for Trader<K> {}
    }
}

mod without_imports {
    #[derive(Default)]
    pub struct Miser;

    #[statekit::states(extends = crate::subclass_scopes::engine::trader)]
    pub mod miser {
        use super::Miser;
        use crate::subclass_scopes::engine::Trader;

        /// Not the type in the parent's signatures.
        struct Coins(u32);

        #[state]
        impl Trading for Trader<Miser> {
            pub fn haggle(&mut self) -> u32 {
                let offer = Coins(super.price().0 + global.markup().0);
                let price = global.price();
                offer.0 + super.sell(price).map_or(0, |change| change.0)
            }
            pub fn boast(&self) -> String {
                super.report("mine") + &global.report::<u8>(1)
            }
        }

        #[state(ignores(sell, markup, report))]
        impl Closed for Trader<Miser> {}
    }
}

mod with_globs {
    use super::engine::trader::*;
    use super::engine::units::*;
    use super::engine::*;

    #[derive(Default)]
    pub struct Smuggler;

    #[statekit::states(extends = trader)]
    pub mod smuggler {
        use super::*;

        impl Trader<Smuggler> {
            fn markup(&self) -> Coins {
                Coins(super.markup().0 * 10)
            }
        }

        #[state(extends = Closed)]
        impl Hiding for Trader<Smuggler> {}
    }

    #[derive(Default)]
    pub struct Pedlar;

    #[statekit::states(extends = super::engine::trader)]
    pub mod pedlar {
        use super::smuggler::*;
        use super::*;

        #[state]
        impl Trading for Trader<Pedlar> {
            fn price(&self) -> Coins {
                Coins(SmugglerState::ALL.len() as u32)
            }
        }
    }

    use pedlar::*;
    use smuggler::*;

    #[test]
    fn glob_imports_of_a_parent_and_of_siblings_do_not_clash() {
        let mut smuggler = Trader::<Smuggler>::default();
        smuggler.goto(Hiding);
        assert!(statekit::Stateful::state(&smuggler).is::<Closed>());
        assert_eq!(smuggler.price(), Coins(30));

        let mut pedlar = Trader::<Pedlar>::default();
        assert_eq!(pedlar.price(), Coins(3));
        pedlar.goto(PedlarState::Closed);
        assert_eq!(pedlar.price(), Coins(12));
    }
}

use engine::units::Coins;
use engine::{Trader, trader};
use without_imports::Miser;
use without_imports::miser::MiserClass;

#[test]
fn super_and_global_need_none_of_the_types_in_a_signature() {
    let mut miser = Trader::<Miser>::default();
    assert_eq!(miser.haggle(), 24);
    assert_eq!(miser.boast(), "mine {12: 1}1 {12: 1}");
}

#[test]
fn ignores_needs_none_of_the_types_in_a_signature() {
    let mut miser = Trader::<Miser>::default();
    miser.goto(trader::Closed);
    assert_eq!((miser.sell(Coins(5)), miser.price(), miser.report(1)), (None, Coins(10), String::new()));
}
