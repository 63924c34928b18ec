//! The objects further up the calls, each of which has lent itself to the call that it makes.
//!
//! They are a list on the stack, and each is known by its place in the world. To call one of them, the list is built again without it, so that each object is
//! borrowed once. Its links are `dyn`, since that lets a longer borrow stand where a shorter one is asked for.

use crate::object::AnyObject;

/// Is given one of the callers, and all the others.
pub type Borrower<'a> = dyn FnMut(&mut dyn AnyObject, &mut dyn Callers) + 'a;

pub trait Callers {
    /// The nearest, and those above it.
    fn split(&self) -> Option<(usize, &dyn AnyObject, &dyn Callers)>;

    fn lend(&mut self, place: usize, borrower: &mut Borrower<'_>);
}

impl dyn Callers + '_ {
    pub fn iter(&self) -> impl Iterator<Item = (usize, &dyn AnyObject)> + Clone {
        let links = core::iter::successors(self.split(), |(_, _, above)| above.split());
        links.map(|(place, object, _)| (place, object))
    }
}

/// The callers of an outermost call.
pub struct Nobody;

impl Callers for Nobody {
    fn split(&self) -> Option<(usize, &dyn AnyObject, &dyn Callers)> {
        None
    }

    fn lend(&mut self, _: usize, _: &mut Borrower<'_>) {}
}

pub struct Caller<'a> {
    pub place: usize,
    pub object: &'a mut dyn AnyObject,
    pub above: &'a mut dyn Callers,
}

impl Callers for Caller<'_> {
    fn split(&self) -> Option<(usize, &dyn AnyObject, &dyn Callers)> {
        Some((self.place, self.object, self.above))
    }

    fn lend(&mut self, place: usize, borrower: &mut Borrower<'_>) {
        if place == self.place {
            return borrower(self.object, self.above);
        }
        self.above.lend(place, &mut |lent, above| {
            borrower(lent, &mut Caller { place: self.place, object: self.object, above });
        });
    }
}
