//! What the plugin asks of a class.

use bevy_ecs::component::{Component, Mutable};
use statekit::Stateful;
use statekit::host;

use crate::state::EntityState;

/// A class that is a component. Its `#[state]` field must be an [`EntityState`].
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not both a class and a mutable component",
    note = "give it `#[derive(Component, Stateful)]` and a field `#[state] state: EntityState<Self>`"
)]
pub trait Class: Component<Mutability = Mutable> + Stateful {}

impl<C: Component<Mutability = Mutable> + Stateful> Class for C {}

const WRONG_FIELD: &str = "in Bevy, a class's field must be `#[state] state: EntityState<Self>`";

#[inline(always)]
pub(crate) fn state_of<C: Class>(object: &C) -> &EntityState<C> {
    const { assert!(C::__IS_WRAPPED, "{}", WRONG_FIELD) };
    host::wrapper(object).expect(WRONG_FIELD)
}

#[inline(always)]
pub(crate) fn state_of_mut<C: Class>(object: &mut C) -> &mut EntityState<C> {
    host::wrapper_mut(object).expect(WRONG_FIELD)
}
