//! Finds the objects that need a visit from two narrow columns, so that a resting one is never read.

use std::marker::PhantomData;
use std::slice;

use bevy_ecs::change_detection::{ContiguousComponentTicksMut, ContiguousMut, Tick};
use bevy_ecs::prelude::*;

use crate::class::Class;
use crate::transition::StateStamp;

/// Whether the next update has to look at the object. It is a flag, so that a short rest takes no change of archetype.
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

/// How many rows are passed over at once if none was touched.
const BLOCK: usize = 256;

impl<C: Class> Rows<'_, C> {
    pub fn len(&self) -> usize {
        self.entities.len()
    }

    /// For fewer than 65,536 rows: a narrow sum fills more lanes of a vector.
    pub fn count_awake(&self) -> usize {
        self.awake.iter().map(|awake| u16::from(awake.0)).sum::<u16>().into()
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
        let span = now.get().wrapping_sub(since.get());
        let is_touched = |tick: &Tick| now.get().wrapping_sub(tick.get()) < span;
        for start in (0..self.len()).step_by(BLOCK) {
            let range = start..self.len().min(start + BLOCK);
            // A later tick leaves the highest bit of its difference set, unless the span has it too. This takes only
            // two vector instructions. A very old tick sets it as well, which the exact test then sorts out.
            let signs = self.changed[range.clone()]
                .iter()
                .fold(span, |signs, tick| signs | since.get().wrapping_sub(tick.get()));
            if signs.cast_signed() < 0 {
                for row in range {
                    if is_touched(&self.changed[row]) {
                        visit(self, row);
                    }
                }
            }
        }
    }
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
