//! Parts of generic classes, and with a context.

use std::fmt;

use statekit::{State, Stateful};

pub struct Shelf<'a>(&'a mut Vec<String>);

pub trait Heavy {
    fn weight(&self) -> u8;
}

impl Heavy for u8 {
    fn weight(&self) -> u8 {
        *self
    }
}

#[derive(Stateful)]
pub struct Bag<'a, T: Heavy + fmt::Debug, const N: usize> {
    #[state]
    state: State<Self>,
    items: &'a [T; N],
}

#[statekit::states(context = Shelf<'_>, parts(weighing, labelled))]
mod bag {
    use std::fmt;

    use super::{Bag, Heavy, Shelf};

    #[state(initial)]
    impl<'a, T: Heavy + fmt::Debug, const N: usize> Open for Bag<'a, T, N> {}
}

#[statekit::part(of = bag)]
mod weighing {
    use super::*;

    pub struct Holding<T> {
        pub item: T,
    }

    impl Self {
        pub fn heaviest(&self) -> Option<&'a T> {
            None
        }
    }

    #[state]
    impl Open for Self {
        fn heaviest(&self) -> Option<&'a T> {
            self.items.iter().max_by_key(|item| item.weight())
        }
    }

    #[state]
    impl<'b, Item: Heavy + fmt::Debug, const M: usize> Holding for Bag<'b, Item, M> {
        fn enter(&mut self, shelf: &mut Shelf) {
            let item: &Item = &self.state.data::<Holding<Item>>().item;
            shelf.0.push(format!("{item:?} of {M}"));
        }
    }
}

#[statekit::part]
mod labelled {
    use super::Shelf;

    /// The class has a parameter of this name.
    const N: usize = 1;

    impl Self {
        pub fn label<T: ToString>(&mut self, text: [T; N], shelf: &mut Shelf) {
            shelf.0.push(text[0].to_string());
            self.goto(Labelled, shelf);
        }
    }

    #[state(after(self.items.len() as f32, Open), ignores(label))]
    impl Labelled for Self {
        fn exit(&mut self, shelf: &mut Shelf) {
            shelf.0.push(format!("{:?}", self.items));
        }
    }
}

#[test]
fn parts_have_the_classs_parameters_and_bounds() {
    let mut lines = Vec::new();
    let shelf = &mut Shelf(&mut lines);
    let mut bag = Bag { state: State::default(), items: &[3_u8, 9] };
    assert_eq!(bag.heaviest(), Some(&9));
    bag.label(['x'], shelf);
    bag.update(2.0, shelf);
    bag.goto(bag::Holding { item: 5 }, shelf);
    assert_eq!(lines, ["x", "[3, 9]", "5 of 2"]);
}
