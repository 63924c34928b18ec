//! Structs with type, const and lifetime parameters.

use std::fmt::Debug;

use statekit::{State, Stateful};

#[derive(Stateful)]
pub struct Belt<'a, T, const N: usize>
where
    T: Debug,
{
    #[state]
    state: State<Self>,
    name: &'a str,
    delivered: Vec<T>,
}

#[statekit::states]
mod belt {
    use super::*;

    pub struct Carrying<T>(pub Option<T>);
    pub struct Labelled<'a>(pub &'a str);
    pub struct Sorting<T, const N: usize>(pub [Option<T>; N]);

    impl<T, const N: usize> Default for Sorting<T, N> {
        fn default() -> Self {
            Self([const { None }; N])
        }
    }

    impl<'a, T, const N: usize> Belt<'a, T, N>
    where
        T: Debug,
    {
        pub fn title(&self) -> &'a str {
            self.name
        }
    }

    #[state(initial)]
    impl<'a, T: Debug, const N: usize> Still for Belt<'a, T, N> {
        pub fn put(&mut self, item: T) {
            self.goto(Carrying(Some(item)));
        }
    }

    #[state(after(1.0, Still))]
    impl<'a, T: Debug, const N: usize> Carrying for Belt<'a, T, N> {
        fn exit(&mut self) {
            self.delivered.extend(self.state.data_mut::<Carrying<T>>().0.take());
        }
    }

    #[state]
    impl<'a, T: Debug, const N: usize> Labelled for Belt<'a, T, N> {
        fn title(&self) -> &'a str {
            self.state.data::<Labelled<'a>>().0
        }
    }

    #[state(default_data)]
    impl<T: Debug, const N: usize> Sorting for Belt<'_, T, N> {
        #[label]
        async fn begin(&mut self, _: f32) {
            sleep(N as f32).await;
            self.goto(Still);
        }
    }
}

use belt::*;

fn belt<T: Debug>(name: &str) -> Belt<'_, T, 2> {
    Belt { state: State::default(), name, delivered: Vec::new() }
}

#[test]
fn data_may_use_a_type_parameter() {
    let mut belt = belt("north");
    belt.put(String::from("ore"));
    belt.put(String::from("dropped"));
    belt.update(1.0);
    assert_eq!((belt.state.id(), belt.delivered), (BeltState::Still, vec!["ore".to_string()]));
}

#[test]
fn data_may_borrow() {
    let (name, label) = (String::from("north"), String::from("fragile"));
    let mut belt = belt::<u8>(&name);
    let before = belt.title();
    belt.goto(Labelled(&label));
    assert_eq!([before, belt.title()], ["north", "fragile"]);
}

#[test]
fn generic_data_has_a_default_when_its_state_says_so() {
    let mut belt = belt::<u8>("");
    belt.goto(BeltState::Sorting);
    assert_eq!(belt.state.data::<Sorting<u8, 2>>().0, [None, None]);
    belt.update(0.0);
    belt.update(2.0);
    assert!(belt.state.is::<Still>());
    assert!(crate::support::panic_message(|| belt.goto(BeltState::Carrying)).contains("Carrying"));
}

#[derive(Stateful)]
pub struct Chest<T: Clone, K: chest::ChestKind = ()> {
    #[state]
    state: State<Self>,
    loot: T,
    kind: K,
}

#[statekit::states(open)]
mod chest {
    use super::*;

    impl<T: Clone, K> Chest<T, K> {
        pub fn weight(&self) -> u32 {
            1
        }
    }

    #[state(initial)]
    impl<T: Clone, K> Shut for Chest<T, K> {
        pub fn take(&mut self) -> Vec<T> {
            self.goto(Bare);
            vec![self.loot.clone()]
        }
    }

    #[state]
    impl<T: Clone, K> Bare for Chest<T, K> {}
}

pub struct Hoard(usize);

#[statekit::states(extends = chest)]
mod hoard {
    use super::*;

    #[state]
    impl<T: Clone> Shut for Chest<T, Hoard> {
        fn take(&mut self) -> Vec<T> {
            super.take().into_iter().cycle().take(self.kind.0).collect()
        }
    }

    #[state(ignores(weight))]
    impl<T: Clone> Bare for Chest<T, Hoard> {}
}

#[test]
fn subclasses_stay_generic_over_the_other_parameters() {
    let mut chests: [Box<dyn chest::ChestClass<char>>; 2] = [
        Box::new(Chest { state: State::default(), loot: 'g', kind: () }),
        Box::new(Chest { state: State::default(), loot: 'd', kind: Hoard(3) }),
    ];
    let emptied = chests.each_mut().map(|chest| (String::from_iter(chest.take()), chest.take().len(), chest.weight()));
    assert_eq!(emptied, [("g".into(), 0, 1), ("ddd".into(), 0, 0)]);
}
