//! A component of many objects side by side, which can be cut into shares for threads.

use std::slice;

use bevy_ecs::change_detection::{ContiguousComponentTicksMut, ContiguousMut, Tick};
use bevy_ecs::prelude::*;

/// Values with the ticks at which they were last changed. Writing to a value marks nothing.
pub struct Column<'a, T> {
    pub(crate) values: &'a mut [T],
    pub(crate) changed: &'a mut [Tick],
}

impl<T> Column<'_, T> {
    /// Takes the first `count` rows away.
    #[inline(always)]
    pub(crate) fn split_off(&mut self, count: usize) -> Option<Self> {
        Some(Self { values: self.values.split_off_mut(..count)?, changed: self.changed.split_off_mut(..count)? })
    }
}

/// What a query has lent of one component: a whole table's, or one entity's where a sparse set is involved.
pub enum Lent<'w, T> {
    Table(&'w mut [T], ContiguousComponentTicksMut<'w>),
    /// With a copy of its tick, which is written back.
    One(Mut<'w, T>, Tick),
}

impl<'w, T> Lent<'w, T> {
    pub(crate) fn table(column: ContiguousMut<'w, T>) -> Self {
        let (values, ticks) = ContiguousMut::bypass_change_detection_split(column);
        Self::Table(values, ticks)
    }

    pub(crate) fn one(value: Mut<'w, T>) -> Self {
        let changed = value.last_changed();
        Self::One(value, changed)
    }

    pub(crate) fn column(&mut self) -> Column<'_, T> {
        match self {
            Self::Table(values, ticks) => Column { values, changed: ticks.changed_mut() },
            Self::One(value, changed) => {
                Column { values: slice::from_mut(value.bypass_change_detection()), changed: slice::from_mut(changed) }
            }
        }
    }
}

impl<T> Drop for Lent<'_, T> {
    fn drop(&mut self) {
        if let Self::One(value, changed) = self {
            value.set_last_changed(*changed);
        }
    }
}
