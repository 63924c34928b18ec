//! What `#[derive(Stateful)]` tells of a struct's fields.

use core::fmt::Display;

use super::class::{Id, State, Stateful};
use crate::meta::notice::Notice;

/// The type of the field that the derive found.
#[diagnostic::on_unimplemented(
    message = "`{C}` has no field to hold its state",
    label = "not a class",
    note = "give the struct `#[derive(Stateful)]`, a field `#[state] state: State<Self>`, and no bound that its blocks \
            lack"
)]
pub trait StateField<C: Stateful> {
    fn get(&self) -> &State<C>;
    fn get_mut(&mut self) -> &mut State<C>;

    #[inline(always)]
    fn name(&self) -> Option<&dyn Display> {
        None
    }

    #[inline(always)]
    fn has_started(&self) -> bool {
        true
    }

    #[inline(always)]
    fn notice(&mut self, _: Notice<Id<C>>) {}
}

#[diagnostic::do_not_recommend]
impl<C: Stateful> StateField<C> for State<C> {
    #[inline(always)]
    fn get(&self) -> &Self {
        self
    }

    #[inline(always)]
    fn get_mut(&mut self) -> &mut Self {
        self
    }
}

/// Stands in for the derive's functions where they are missing: so that the error is [`StateField`]'s, and for a
/// class with no `#[id]`.
pub trait NoDerive {
    fn __statekit_state(this: &Self) -> &Self {
        this
    }

    fn __statekit_state_mut(this: &mut Self) -> &mut Self {
        this
    }

    #[inline(always)]
    fn __statekit_id(_: &Self) -> Option<&dyn Display> {
        None
    }
}

impl<T> NoDerive for T {}

/// A class that has an `#[id]` field. `#[derive(Stateful)]` implements it.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no id to be saved under",
    note = "mark one of its fields `#[id]`; any type that is `Display` will do"
)]
pub trait Identified {
    /// The object's `#[id]` field.
    fn object_id(this: &Self) -> &dyn Display;
}

/// Here an id that is not `Display` is reported as such, at its type.
pub fn as_id<T: Display>(id: &T) -> &dyn Display {
    id
}
