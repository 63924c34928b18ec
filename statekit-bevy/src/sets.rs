//! The sets by which a game orders its systems against those of the plugin.

use std::any::TypeId;

use bevy_ecs::prelude::*;

use crate::class::Class;

/// The systems of all classes.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum StatekitSystems {
    /// Starts the objects that have had to wait, in `PreUpdate`.
    Start,
    /// Updates objects and reports their transitions, in the schedule of each [`ClassPlugin`](crate::ClassPlugin).
    Update,
    /// Reports the transitions that other systems have caused since, in `Last`.
    Report,
}

/// The systems of one class, for ordering it against another.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ClassSystems(TypeId);

impl ClassSystems {
    /// Those of the class `C`.
    pub fn of<C: Class>() -> Self {
        Self(TypeId::of::<C>())
    }
}
