//! A script notices a transition wherever it is made, and its locals may still borrow `self`.

use statekit::{State, Stateful};

#[derive(Stateful, Default)]
struct Pack {
    #[state]
    state: State<Self>,
    items: Vec<u32>,
    total: u32,
}

impl Pack {
    fn first(&mut self) -> &mut u32 {
        &mut self.items[0]
    }

    fn last(&mut self) -> Option<&mut u32> {
        self.items.last_mut()
    }

    fn drain(&mut self) -> std::vec::Drain<'_, u32> {
        self.items.drain(..)
    }

    fn add(&mut self) -> u32 {
        self.total += 1;
        self.total
    }

    fn leave(&mut self) -> bool {
        self.goto(pack::Left);
        true
    }
}

#[statekit::states]
mod pack {
    use super::*;

    #[state(initial)]
    impl Borrowing for Pack {
        #[label]
        async fn begin(&mut self, _: f32) {
            let first: &mut u32 = self.first();
            *first += 10;
            let last: Option<&mut u32> = self.last();
            if let Some(last) = last {
                *last += 100;
                *last += 100;
            }
            let Self { items, total, .. } = self;
            *total += items[0];
            let mut add = || self.add();
            add();
            add();
            let added: &mut dyn Iterator<Item = u32> = &mut (0..2).map(|_| self.add());
            let mut sum: u32 = added.sum();
            let drained: std::vec::Drain<'_, u32> = self.drain();
            for item in drained {
                sum += item;
            }
            self.total = sum;
            sleep(1.0).await;
            if matches!(self.total.checked_sub(1), Some(sum) if sum > 0) {
                self.items.push(1);
            }
        }
    }

    #[state]
    impl InValue for Pack {
        #[label]
        async fn begin(&mut self, _: f32) {
            let total = if self.total == 0 {
                self.leave();
                self.total = 7;
                1
            } else {
                2
            };
            self.total += total;
        }
    }

    #[state]
    impl BesideField for Pack {
        #[label]
        async fn begin(&mut self, _: f32) {
            let has_left = self.items.first_mut().is_some() && self.leave();
            if has_left {
                self.total = 5;
            }
        }
    }

    #[state]
    impl InHead for Pack {
        #[label]
        async fn begin(&mut self, _: f32) {
            if let Some(amount) = self.leave().then_some(3) {
                self.total = amount;
            }
        }
    }

    #[state]
    impl ByAssignment for Pack {
        #[label]
        async fn begin(&mut self, _: f32) {
            self.state = State::new(Left);
            self.total = 1;
        }
    }

    #[state]
    impl InOwnMacro for Pack {
        #[label]
        async fn begin(&mut self, _: f32) {
            macro_rules! leave {
                () => {
                    self.goto(Left)
                };
            }
            leave!();
            self.total = 1;
        }
    }

    #[state]
    impl Left for Pack {}
}

#[test]
fn locals_borrow_self_between_waits() {
    let mut pack = Pack { items: vec![1, 2], ..Pack::default() };
    pack.update(1.0);
    assert_eq!(pack.total, 14 + 15 + 11 + 202);
    pack.update(1.0);
    assert_eq!(pack.items, [1]);
}

#[test]
fn nothing_after_the_transition_runs() {
    use pack::PackState::{BesideField, ByAssignment, InHead, InOwnMacro, InValue};
    for state in [InValue, BesideField, InHead, ByAssignment, InOwnMacro] {
        let mut pack = Pack { state: State::new(state), items: vec![1], total: 0 };
        pack.update(1.0);
        assert_eq!((pack.state.name(), pack.total), ("Left", 0), "from {state}");
    }
}

mod shelf {
    use std::cell::RefMut;

    logged!(Shelf, books: Vec<u8>, open: Option<u8>, loans: std::cell::RefCell<u8>);

    impl Shelf {
        fn pick(&mut self) -> &mut Vec<u8> {
            &mut self.books
        }

        fn lock(&mut self) -> RefMut<'_, u8> {
            self.loans.borrow_mut()
        }
    }

    trait Stocked {
        fn stock(&mut self);
    }

    impl Stocked for Shelf {
        fn stock(&mut self) {
            self.books.push(7);
        }
    }

    #[statekit::states]
    mod states {
        use super::*;

        #[derive(Default)]
        pub struct Lending(u8);

        #[state(initial)]
        impl Filling for Shelf {
            #[label]
            async fn begin(&mut self, _: f32) {
                let books: &mut Vec<u8> = self.pick();
                books.truncate(0);
                books.push(1);
                let mut later: &mut Vec<u8> = &mut Vec::new();
                later.push(0);
                {
                    let _lock: RefMut<'_, u8> = self.lock();
                    std::hint::black_box(0);
                }
                later = self.pick();
                later.push(2);
                let stocked: &mut dyn Stocked = self;
                stocked.stock();
                let me = self;
                me.stock();
                self.log.say(format!("{:?}", self.books));
            }
        }

        #[state]
        impl Lending for Shelf {
            #[label]
            async fn begin(&mut self, _: f32) {
                for book in self.books.iter_mut() {
                    self.state.data_mut::<Lending>().0 += *book;
                    *book = 0;
                }
                let page = self.open.get_or_insert(1);
                if let Some(lending) = self.state.get_mut::<Lending>() {
                    *page += 1;
                    lending.0 += *page;
                }
                self.log.say(self.state.data::<Lending>().0);
            }
        }
    }

    #[test]
    fn a_written_borrow_of_self_puts_the_test_off() {
        let mut shelf = Shelf { books: vec![9], ..Shelf::default() };
        assert_eq!(ticks!(shelf, [1.0]), ["[1, 2, 7, 7]"]);
    }

    #[test]
    fn a_borrow_of_a_field_needs_no_type() {
        let mut shelf = Shelf { books: vec![3, 4], ..Shelf::default() };
        shelf.goto(states::Lending::default());
        assert_eq!(ticks!(shelf, [1.0]), ["9"]);
    }
}
