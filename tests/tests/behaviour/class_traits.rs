//! Mixed collections through the class traits.

use statekit::{State, Stateful};

#[derive(Stateful, Default)]
pub struct Unit<K: unit::UnitKind = ()> {
    #[state]
    state: State<Self>,
    kind: K,
}

#[statekit::states(open)]
mod unit {
    use super::*;

    impl<K> Unit<K> {
        pub fn rank(&self) -> &str {
            "unit"
        }
        pub fn count<T>(&self, items: &[T]) -> usize {
            items.len()
        }
        pub fn greet(&self, name: impl ToString) -> String {
            name.to_string()
        }
        pub fn ranks(&self) -> impl Iterator<Item = &str> {
            std::iter::once(self.rank())
        }
        pub fn outranks(&self, other: &Self) -> bool {
            self.rank() > other.rank()
        }
        pub fn halt(&mut self) -> &mut Self {
            self.goto(Waiting);
            self
        }
        pub fn id(&self) -> statekit::Id<Self> {
            self.state.id()
        }
        pub fn kind(&self) -> &K {
            &self.kind
        }
    }

    #[state(initial, after(1.0, Marching))]
    impl<K> Waiting for Unit<K> {}

    #[state]
    impl<K> Marching for Unit<K> {}
}

#[derive(Default)]
pub struct Archer<K = ()>(K);

#[statekit::states(extends = unit, open)]
mod archer {
    use super::*;

    impl<K> Unit<Archer<K>> {
        fn rank(&self) -> &str {
            "archer"
        }
        fn count<T>(&self, items: &[T]) -> usize {
            super.count(items) * 2
        }
        pub fn range(&self) -> u32 {
            10
        }
        pub fn aim<T: Into<u32>>(&self, distance: T) -> bool {
            distance.into() <= self.range()
        }
    }
}

#[derive(Default)]
pub struct Sniper;

#[statekit::states(extends = archer)]
mod sniper {
    use super::*;

    impl Unit<Archer<Sniper>> {
        fn greet(&self, _: impl ToString) -> String {
            "hush".into()
        }
    }

    #[state]
    impl Waiting for Unit<Archer<Sniper>> {
        fn enter(&mut self) {
            self.goto(Hidden);
        }
    }

    #[state]
    impl Hidden for Unit<Archer<Sniper>> {
        fn range(&self) -> u32 {
            99
        }
    }
}

use archer::ArcherClass;
use unit::UnitClass;

#[test]
fn one_collection_holds_every_class() {
    let mut army: [Box<dyn UnitClass>; 3] =
        [Box::new(<Unit>::default()), Box::new(Unit::<Archer>::default()), Box::new(Unit::<Archer<Sniper>>::default())];
    let after_a_second = army.each_mut().map(|unit| {
        unit.start();
        unit.update(1.0);
        format!("{} {}", unit.rank(), unit.state_name())
    });
    assert_eq!(after_a_second, ["unit Marching", "archer Marching", "archer Hidden"]);
}

#[test]
fn a_subclasss_trait_extends_its_parents() {
    let mut archers: [Box<dyn ArcherClass>; 2] =
        [Box::new(Unit::<Archer>::default()), Box::new(Unit::<Archer<Sniper>>::default())];
    archers.iter_mut().for_each(|archer| archer.start());
    assert_eq!(archers.each_ref().map(|archer| archer.range()), [10, 99]);
    assert_eq!(archers.map(|archer| (archer as Box<dyn UnitClass>).state_name()), ["Waiting", "Hidden"]);
}

#[test]
fn functions_that_cannot_be_dyn_work_on_sized_objects() {
    fn drill(archer: &mut impl ArcherClass) -> (usize, String, bool) {
        archer.start();
        (archer.count(&[(); 2]), archer.greet("hail"), archer.aim(50_u8))
    }
    assert_eq!(drill(&mut Unit::<Archer>::default()), (4, "hail".into(), false));
    assert_eq!(drill(&mut Unit::<Archer<Sniper>>::default()), (4, "hush".into(), true));

    let mut sniper = Unit::<Archer<Sniper>>::default();
    assert_eq!(sniper.halt().id(), sniper::SniperState::Hidden);
    assert!(sniper.ranks().eq(["archer"]) && !sniper.outranks(&sniper));
    assert!(matches!(sniper.kind(), Archer(Sniper)));
}
