//! The traits that an `EntityState` has whenever its `State` does. They pass over what waits to be reported.

use std::fmt::{self, Debug};
use std::hash::{Hash, Hasher};

use statekit::State;
use statekit::bounds::{DataIsClone, DataIsDebug, DataIsEq, DataIsHash, DataIsPartialEq, InitialDataHasDefault};

use super::{EntityState, Life};

impl<C: InitialDataHasDefault> Default for EntityState<C> {
    fn default() -> Self {
        Self::with(State::default(), Life::Unstarted)
    }
}

impl<C: DataIsClone> Clone for EntityState<C> {
    fn clone(&self) -> Self {
        Self::with(self.state.clone(), self.life())
    }
}

impl<C: DataIsDebug> Debug for EntityState<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.state.fmt(f)
    }
}

impl<C: DataIsPartialEq> PartialEq for EntityState<C> {
    fn eq(&self, other: &Self) -> bool {
        self.state == other.state
    }
}

impl<C: DataIsEq + DataIsPartialEq> Eq for EntityState<C> {}

impl<C: DataIsHash> Hash for EntityState<C> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.state.hash(hasher);
    }
}

#[cfg(feature = "serde")]
impl<C: statekit::bounds::DataIsSerialize> serde::Serialize for EntityState<C> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        statekit::host::serialize(&self.state, self.life() != Life::Unstarted, serializer)
    }
}

#[cfg(feature = "serde")]
impl<'de, C: statekit::bounds::DataIsDeserialize<'de>> serde::Deserialize<'de> for EntityState<C> {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (state, has_started) = statekit::host::deserialize(deserializer)?;
        Ok(Self::with(state, if has_started { Life::Running } else { Life::Unstarted }))
    }
}
