//! What the plugin asks of a class.

use std::any::type_name;

use bevy_ecs::component::{Component, Mutable};
use statekit::Stateful;
use statekit::host;

use crate::state::{EntityState, Life};

/// A class that is a component. Its `#[state]` field must be an [`EntityState`].
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not both a class and a mutable component",
    note = "give it `#[derive(Component, Stateful)]` and a field `#[state] state: EntityState<Self>`"
)]
pub trait Class: Component<Mutability = Mutable> + Stateful {}

impl<C: Component<Mutability = Mutable> + Stateful> Class for C {}

#[inline(always)]
pub(crate) fn state_of<C: Class>(object: &C) -> &EntityState<C> {
    host::wrapper(object).unwrap_or_else(|| wrong_field::<C>())
}

#[inline(always)]
pub(crate) fn state_of_mut<C: Class>(object: &mut C) -> &mut EntityState<C> {
    host::wrapper_mut(object).unwrap_or_else(|| wrong_field::<C>())
}

#[inline(always)]
pub(crate) fn is_unstarted<C: Class>(object: &C) -> bool {
    state_of(object).life() == Life::Unstarted
}

#[cold]
fn wrong_field<C>() -> ! {
    panic!("in Bevy, the `#[state]` field of `{}` must have the type `EntityState<Self>`", type_name::<C>())
}
