//! To reflection a state is one opaque value, since no part of it means anything without the others.

use bevy_reflect::{FromReflect, PartialReflect, TypePath};
use statekit::State;
use statekit::bounds::{DataIsClone, DataIsDeserialize, DataIsSerialize};

use super::EntityState;

/// A class whose state can be cloned into a scene, and written to its file.
pub trait Reflectable: DataIsClone + DataIsSerialize + for<'de> DataIsDeserialize<'de> + TypePath {}

impl<C: DataIsClone + DataIsSerialize + for<'de> DataIsDeserialize<'de> + TypePath> Reflectable for C {}

/// This is how a scene makes its components, so the object is not started.
impl<C: Reflectable> FromReflect for EntityState<C>
where
    Self: PartialReflect,
{
    fn from_reflect(value: &dyn PartialReflect) -> Option<Self> {
        value.try_downcast_ref::<Self>().map(|it| Self::resumed(State::clone(it)))
    }
}
