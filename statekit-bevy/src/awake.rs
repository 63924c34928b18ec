//! Whether the next update has to look at an object. It is a value and no marker, so that a rest changes no archetype.

use std::marker::PhantomData;

use bevy_ecs::component::{ComponentCloneBehavior, Mutable, StorageType};
use bevy_ecs::prelude::*;

use crate::class::Class;
use crate::clone;

/// An odd number is the *seal* that the object's state was given when its news was last taken. A state with another has
/// news, or has been swapped for one that was set aside.
pub struct Awake<C: Class>(u16, PhantomData<C>);

impl<C: Class> Awake<C> {
    pub(crate) const RESTING: Self = Self(0, PhantomData);
    /// It may have yet to be started, and has no seal.
    pub(crate) const NEW: Self = Self(2, PhantomData);

    pub(crate) fn sealed(seal: u16) -> Self {
        Self(seal, PhantomData)
    }

    #[inline(always)]
    pub(crate) fn is_awake(&self) -> bool {
        self.0 != Self::RESTING.0
    }

    #[inline(always)]
    pub(crate) fn seal(&self) -> u16 {
        self.0
    }

    #[inline(always)]
    pub(crate) fn is_sealed(&self) -> bool {
        self.0 % 2 == 1
    }
}

impl<C: Class> Component for Awake<C> {
    const STORAGE_TYPE: StorageType = StorageType::Table;
    type Mutability = Mutable;

    /// Every object has this component, so through it the plugin hears of a clone. The clone gets a new one, as any object does.
    fn clone_behavior() -> ComponentCloneBehavior {
        ComponentCloneBehavior::Custom(clone::prepare::<C>)
    }
}
