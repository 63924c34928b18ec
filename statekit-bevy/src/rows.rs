//! Finds the objects that need a visit from two narrow columns, so that a resting one is never read.

use std::marker::PhantomData;
use std::slice;

use bevy_ecs::change_detection::{ContiguousComponentTicksMut, ContiguousMut, Tick};
use bevy_ecs::prelude::*;

use crate::class::Class;
use crate::transition::StateStamp;

/// Whether the next update has to look at the object. It is a flag, so that resting takes no change of archetype.
#[derive(Component)]
#[component(clone_behavior = Ignore)]
pub struct Awake<C: Class>(pub(crate) bool, PhantomData<C>);

impl<C: Class> Awake<C> {
    pub(crate) fn yes() -> Self {
        Self(true, PhantomData)
    }
}

pub(crate) type Objects<'w, 's, C> =
    Query<'w, 's, (Entity, &'static mut C, &'static mut Awake<C>, &'static mut StateStamp<C>)>;

/// Objects that lie side by side. Writing to them marks nothing as changed.
pub(crate) struct Rows<'a, C: Class> {
    pub entities: &'a [Entity],
    pub objects: &'a mut [C],
    pub changed: &'a mut [Tick],
    pub awake: &'a mut [Awake<C>],
    pub stamps: &'a mut [StateStamp<C>],
    pub stamps_changed: &'a mut [Tick],
}

/// How many rows are looked at together. A set of them is the bits of one number.
pub(crate) const BLOCK: usize = u64::BITS as usize;

impl<C: Class> Rows<'_, C> {
    pub fn len(&self) -> usize {
        self.entities.len()
    }

    /// Takes the first `count` rows away.
    pub fn split_off(&mut self, count: usize) -> Option<Self> {
        Some(Self {
            entities: self.entities.split_off(..count)?,
            objects: self.objects.split_off_mut(..count)?,
            changed: self.changed.split_off_mut(..count)?,
            awake: self.awake.split_off_mut(..count)?,
            stamps: self.stamps.split_off_mut(..count)?,
            stamps_changed: self.stamps_changed.split_off_mut(..count)?,
        })
    }

    /// Calls `visit` with each row that was changed after `since`, in order.
    pub fn for_each_touched(&mut self, since: Tick, now: Tick, mut visit: impl FnMut(&mut Self, usize)) {
        // No tick is later than now, and Bevy keeps any from growing old enough to wrap.
        let is_touched = |tick: &Tick| now.get().wrapping_sub(tick.get()) < now.get().wrapping_sub(since.get());
        for start in (0..self.len()).step_by(4 * BLOCK) {
            let range = start..self.len().min(start + 4 * BLOCK);
            // With no early exit, this compiles to vector instructions.
            if self.changed[range.clone()].iter().fold(false, |any, tick| any | is_touched(tick)) {
                for row in range {
                    if is_touched(&self.changed[row]) {
                        visit(self, row);
                    }
                }
            }
        }
    }
}

/// The rows of a block that are awake.
#[inline(always)]
pub(crate) fn awake_in<C: Class>(block: &[Awake<C>]) -> u64 {
    /// Multiplying by this moves the lowest bit of each byte into the highest byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    match block.first_chunk::<BLOCK>() {
        Some(block) => block.as_chunks::<8>().0.iter().rfold(0, |set, flags| {
            set << 8 | u64::from_le_bytes(flags.each_ref().map(|flag| flag.0.into())).wrapping_mul(GATHER) >> 56
        }),
        None => block.iter().rfold(0, |set, flag| set << 1 | u64::from(flag.0)),
    }
}

/// The rows in a set, in order.
#[inline(always)]
pub(crate) fn members(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let row = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        row
    })
}

/// Lends out all objects: a run for each table, or for each object if a sparse set is involved.
pub(crate) fn with_rows<C: Class>(objects: &mut Objects<C>, take: impl FnOnce(Vec<Rows<C>>)) {
    let Ok(tables) = objects.contiguous_iter_mut() else { return with_single_rows(objects, take) };
    let mut tables: Vec<_> = tables
        .map(|(entities, objects, awake, stamps)| (entities, unmarked(objects), unmarked(awake).0, unmarked(stamps)))
        .collect();
    let rows = tables.iter_mut().map(|(entities, (objects, ticks), awake, (stamps, stamp_ticks))| Rows {
        entities,
        objects,
        changed: ticks.changed_mut(),
        awake,
        stamps,
        stamps_changed: stamp_ticks.changed_mut(),
    });
    take(rows.collect());
}

fn unmarked<T>(column: ContiguousMut<'_, T>) -> (&mut [T], ContiguousComponentTicksMut<'_>) {
    ContiguousMut::bypass_change_detection_split(column)
}

fn with_single_rows<C: Class>(objects: &mut Objects<C>, take: impl FnOnce(Vec<Rows<C>>)) {
    let mut items: Vec<_> = objects.iter_mut().map(|it| ([it.1.last_changed(), it.3.last_changed()], it)).collect();
    let rows = items.iter_mut().map(|([changed, stamp_changed], (entity, object, awake, stamp))| Rows {
        entities: slice::from_ref(entity),
        objects: slice::from_mut(object.bypass_change_detection()),
        changed: slice::from_mut(changed),
        awake: slice::from_mut(awake.bypass_change_detection()),
        stamps: slice::from_mut(stamp.bypass_change_detection()),
        stamps_changed: slice::from_mut(stamp_changed),
    });
    take(rows.collect());
    for ([changed, stamp_changed], (_, mut object, _, mut stamp)) in items {
        object.set_last_changed(changed);
        stamp.set_last_changed(stamp_changed);
    }
}
