//! Calls, transitions, updates and scripts never allocate.

use std::hint::black_box;

use allocation_counter::measure;
use statekit::{Id, State, Stateful};

#[derive(Stateful, Default, Clone)]
pub struct Ant<K: ant::AntKind = ()> {
    #[state]
    state: State<Self>,
    /// One bit for each kind of handler that has run.
    seen: u16,
    _kind: K,
}

#[statekit::states(open, context = u32, derive(Clone))]
mod ant {
    use super::*;

    #[derive(Default, Clone)]
    pub struct Outside(pub u64);
    #[derive(Clone)]
    pub struct Hauling(pub [u8; 32]);

    impl<K> Ant<K> {
        pub fn poke(&mut self) {
            self.seen |= 1;
        }
        fn changed(&mut self, _: Id<Self>, _: Id<Self>, _: &mut u32) {
            self.seen |= 2;
        }
    }

    #[state(initial, after(1.0, Seeking))]
    impl<K> Nest for Ant<K> {}

    #[state(abstract)]
    impl<K> Outside for Ant<K> {
        fn enter_family(&mut self, _: &mut u32) {
            self.seen |= 4;
        }
        fn exit_family(&mut self, food: &mut u32) {
            *food += self.state.data::<Outside>().0 as u32;
        }
    }

    #[state(extends = Outside)]
    impl<K> Seeking for Ant<K> {
        #[transition]
        fn finds(&self, _: &u32) -> Option<Hauling> {
            Some(Hauling([1; 32]))
        }
    }

    #[state(extends = Outside)]
    impl<K> Hauling for Ant<K> {
        fn exit(&mut self, cx: &mut u32) {
            self.state.data_mut::<Outside>().0 += u64::from(self.state.data::<Hauling>().0[0]);
            self.goto(Nest, cx);
        }
        #[label]
        async fn begin(&mut self, _: f32, _: &mut u32) {
            sleep(0.5).await;
            jump!(arrive);
        }
        #[label]
        async fn arrive(&mut self, _: f32, cx: &mut u32) {
            until(self.seen & 1 == 1).await;
            self.goto(Seeking, cx);
        }
    }
}

#[derive(Default, Clone)]
pub struct Soldier;

#[statekit::states(extends = ant)]
mod soldier {
    use super::*;

    #[state]
    impl Outside for Ant<Soldier> {
        fn poke(&mut self) {
            self.seen |= 8;
            global.poke();
        }
    }
}

fn live<K: ant::AntKind>(ant: &mut Ant<K>) -> u32 {
    let mut food = 0;
    ant.start(&mut food);
    for _ in 0..100 {
        ant.poke();
        ant.update(0.5, &mut food);
        ant.state = black_box(ant.state.clone());
    }
    food
}

#[test]
fn a_whole_life_allocates_nothing() {
    let allocations = measure(|| {
        let (mut worker, mut soldier) = (<Ant>::default(), Ant::<Soldier>::default());
        assert_eq!((live(&mut worker), live(&mut soldier)), (25, 25));
        assert_eq!((worker.seen, soldier.seen), (7, 15));
    });
    assert_eq!(allocations.count_total, 0);
}

#[test]
fn parsing_names_allocates_nothing() {
    let allocations = measure(|| {
        assert!(black_box("Nest").parse::<ant::AntState>().is_ok());
        assert!(black_box("Hive").parse::<ant::AntState>().is_err());
    });
    assert_eq!(allocations.count_total, 0);
}

#[test]
fn the_counter_sees_allocations() {
    assert_eq!(measure(|| drop(black_box(Box::new(1)))).count_total, 1);
}
