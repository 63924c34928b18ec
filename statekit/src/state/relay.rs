//! Carries a target through a `dyn` class trait, whose caller does not know the object's real class.
//!
//! The target is taken apart as one of the trait's own class. States and labels have the same numbers in every subclass,
//! so only the data has to be handed over again.

use super::class::{Flat, Id, Stateful};
use super::target::{Supplies, Target, request_for};
use crate::id::StateId;
use crate::meta::catalog::NONE;
use crate::meta::cause::Origin;
use crate::meta::way::Way;
use crate::storage::layout::{DataLayout, Request};
use crate::storage::manner::Manner;
use crate::storage::many::Many;
use crate::storage::tree::Tree;

pub type Datum<C> = <Flat<C> as DataLayout>::Datum;

/// A target of the class `Known`, for an object of that class or of a subclass.
pub struct Relayed<Known: Stateful> {
    named: u16,
    label: u16,
    manner: Manner,
    supplies: Supplies<Known>,
}

impl<Known: Stateful> Relayed<Known> {
    #[track_caller]
    pub fn new<T: Target<Known>>(target: T) -> Self {
        let mut supplies = Supplies::EMPTY;
        let named = T::__named(&target);
        let (to, label) = T::__aim(target, &mut supplies);
        let named = if named == NONE { StateId::__key(to) } else { named };
        Self { named, label, manner: T::__MANNER, supplies }
    }

    /// `supply` hands one datum to the real class.
    #[track_caller]
    pub(crate) fn into_request<C: Stateful>(self, supply: Resupply<Known, C>, origin: Origin) -> Request<Flat<C>> {
        let manner = self.manner;
        let (request, _) = request_for::<C, _>(Arriving(self, supply), Way::Goto, origin);
        Request { manner, ..request }
    }
}

pub type Resupply<Known, C> = fn(Datum<Known>, Id<C>, &mut Supplies<C>);

struct Arriving<Known: Stateful, C: Stateful>(Relayed<Known>, Resupply<Known, C>);

#[diagnostic::do_not_recommend]
impl<Known: Stateful, C: Stateful> Target<C> for Arriving<Known, C> {
    fn __named(Self(target, _): &Self) -> u16 {
        target.named
    }

    fn __aim(Self(mut target, supply): Self, supplies: &mut Supplies<C>) -> (Id<C>, u16) {
        // A subclass may have replaced the `default` of the family that is named.
        let to = Flat::<C>::entered(target.named).expect("what a class can enter, its subclasses can");
        let of_hosts = target.supplies.host_data.all_mut().iter_mut().filter_map(|place| Some(place.take()?.1));
        for datum in target.supplies.inbox.all_mut().iter_mut().filter_map(Option::take).chain(of_hosts) {
            supply(datum, to, supplies);
        }
        (to, target.label)
    }
}
