//! To reflection a state is one opaque value, since no part of it means anything without the others.
//!
//! These impls are not derived, since only a hand-written one is told when its class is registered.

use std::any::Any;

use bevy_reflect::utility::{GenericTypeInfoCell, GenericTypePathCell};
use bevy_reflect::{
    ApplyError, FromReflect, FromType, GetTypeRegistration, OpaqueInfo, PartialReflect, Reflect, ReflectCloneError,
    ReflectDeserialize, ReflectFromPtr, ReflectFromReflect, ReflectMut, ReflectOwned, ReflectRef, ReflectSerialize,
    TypeInfo, TypePath, TypeRegistration, TypeRegistry, Typed,
};
use statekit::bounds::{DataIsClone, DataIsDeserialize, DataIsSerialize};

use crate::scene::map_in_scenes;
use crate::state::EntityState;

/// A class whose state can be cloned into a scene, and written to its file.
pub trait Reflectable: DataIsClone + DataIsSerialize + for<'de> DataIsDeserialize<'de> + TypePath {}

impl<C: DataIsClone + DataIsSerialize + for<'de> DataIsDeserialize<'de> + TypePath> Reflectable for C {}

impl<C: Reflectable> GetTypeRegistration for EntityState<C>
where
    Self: Send + Sync,
{
    fn get_type_registration() -> TypeRegistration {
        let mut registration = TypeRegistration::of::<Self>();
        registration.insert::<ReflectFromPtr>(FromType::<Self>::from_type());
        registration.insert::<ReflectFromReflect>(FromType::<Self>::from_type());
        registration.insert::<ReflectSerialize>(FromType::<Self>::from_type());
        registration.insert::<ReflectDeserialize>(FromType::<Self>::from_type());
        registration
    }

    fn register_type_dependencies(registry: &mut TypeRegistry) {
        map_in_scenes::<C>(registry);
    }
}

impl<C: Reflectable> TypePath for EntityState<C> {
    fn type_path() -> &'static str {
        static CELL: GenericTypePathCell = GenericTypePathCell::new();
        CELL.get_or_insert::<Self, _>(|| format!("statekit_bevy::state::EntityState<{}>", C::type_path()))
    }

    fn short_type_path() -> &'static str {
        static CELL: GenericTypePathCell = GenericTypePathCell::new();
        CELL.get_or_insert::<Self, _>(|| format!("EntityState<{}>", C::short_type_path()))
    }
}

impl<C: Reflectable> Typed for EntityState<C>
where
    Self: Send + Sync,
{
    fn type_info() -> &'static TypeInfo {
        static CELL: GenericTypeInfoCell = GenericTypeInfoCell::new();
        CELL.get_or_insert::<Self, _>(|| TypeInfo::Opaque(OpaqueInfo::new::<Self>()))
    }
}

impl<C: Reflectable> FromReflect for EntityState<C>
where
    Self: Send + Sync,
{
    fn from_reflect(value: &dyn PartialReflect) -> Option<Self> {
        value.try_downcast_ref().cloned()
    }
}

/// Methods that give the value itself as another type.
macro_rules! casts {
    ($($method:ident($this:ident: $Self:ty) -> $Result:ty = $value:expr;)*) => {$(
        fn $method($this: $Self) -> $Result {
            $value
        }
    )*};
}

impl<C: Reflectable> PartialReflect for EntityState<C>
where
    Self: Send + Sync,
{
    casts! {
        get_represented_type_info(self: &Self) -> Option<&'static TypeInfo> = Some(Self::type_info());
        into_partial_reflect(self: Box<Self>) -> Box<dyn PartialReflect> = self;
        as_partial_reflect(self: &Self) -> &dyn PartialReflect = self;
        as_partial_reflect_mut(self: &mut Self) -> &mut dyn PartialReflect = self;
        try_into_reflect(self: Box<Self>) -> Result<Box<dyn Reflect>, Box<dyn PartialReflect>> = Ok(self);
        try_as_reflect(self: &Self) -> Option<&dyn Reflect> = Some(self);
        try_as_reflect_mut(self: &mut Self) -> Option<&mut dyn Reflect> = Some(self);
        reflect_ref(self: &Self) -> ReflectRef<'_> = ReflectRef::Opaque(self);
        reflect_mut(self: &mut Self) -> ReflectMut<'_> = ReflectMut::Opaque(self);
        reflect_owned(self: Box<Self>) -> ReflectOwned = ReflectOwned::Opaque(self);
        reflect_clone(self: &Self) -> Result<Box<dyn Reflect>, ReflectCloneError> = Ok(Box::new(self.clone()));
    }

    fn try_apply(&mut self, value: &dyn PartialReflect) -> Result<(), ApplyError> {
        *self = Self::from_reflect(value).ok_or_else(|| ApplyError::MismatchedTypes {
            from_type: value.reflect_type_path().into(),
            to_type: Self::type_path().into(),
        })?;
        Ok(())
    }
}

impl<C: Reflectable> Reflect for EntityState<C>
where
    Self: Send + Sync,
{
    casts! {
        into_any(self: Box<Self>) -> Box<dyn Any> = self;
        as_any(self: &Self) -> &dyn Any = self;
        as_any_mut(self: &mut Self) -> &mut dyn Any = self;
        into_reflect(self: Box<Self>) -> Box<dyn Reflect> = self;
        as_reflect(self: &Self) -> &dyn Reflect = self;
        as_reflect_mut(self: &mut Self) -> &mut dyn Reflect = self;
    }

    fn set(&mut self, value: Box<dyn Reflect>) -> Result<(), Box<dyn Reflect>> {
        value.take().map(|value| *self = value)
    }
}
