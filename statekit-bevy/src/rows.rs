//! Finds the objects that need a visit from two narrow columns, so that a resting one is never read.

use std::slice;

use bevy_ecs::change_detection::Tick;
use bevy_ecs::prelude::*;
use bevy_ecs::query::ArchetypeFilter;

use crate::awake::Awake;
use crate::class::Class;
use crate::columns::{Column, Lent};
use crate::own::{Missing, OwnFields};
use crate::transition::StateStamp;

pub(crate) type Objects<'w, 's, C, O, F> = Query<
    'w,
    's,
    (Entity, &'static mut C, &'static mut Awake<C>, &'static mut StateStamp<C>, <O as OwnFields>::Data),
    F,
>;

/// Objects that lie side by side.
pub(crate) struct Rows<'a, C: Class> {
    pub entities: &'a [Entity],
    pub objects: Column<'a, C>,
    pub awake: &'a mut [Awake<C>],
    pub stamps: Column<'a, StateStamp<C>>,
}

/// Those, with the components that their context has of each.
pub(crate) struct Run<'a, C: Class, O: OwnFields> {
    pub rows: Rows<'a, C>,
    pub own: O::Column<'a>,
}

impl<C: Class, O: OwnFields> Run<'_, C, O> {
    /// Takes the first `count` rows away.
    pub fn split_off(&mut self, count: usize) -> Option<Self> {
        let Self { rows: Rows { entities, objects, awake, stamps }, own } = self;
        let rows = Rows {
            entities: entities.split_off(..count)?,
            objects: objects.split_off(count)?,
            awake: awake.split_off_mut(..count)?,
            stamps: stamps.split_off(count)?,
        };
        Some(Self { rows, own: O::split_off(own, count)? })
    }
}

/// How many rows are passed over at once if none was touched.
const BLOCK: usize = 256;

impl<C: Class> Rows<'_, C> {
    pub fn len(&self) -> usize {
        self.entities.len()
    }

    /// For fewer than 65,536 rows: a narrow sum fills more lanes of a vector.
    pub fn count_awake(&self) -> usize {
        self.awake.iter().map(|awake| u16::from(awake.is_awake())).sum::<u16>().into()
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
            let signs = self.objects.changed[range.clone()]
                .iter()
                .fold(span, |signs, tick| signs | since.get().wrapping_sub(tick.get()));
            if signs.cast_signed() < 0 {
                for row in range {
                    if is_touched(&self.objects.changed[row]) {
                        visit(self, row);
                    }
                }
            }
        }
    }
}

/// Lends out all objects: a run for each table, or for each object if a sparse set is involved.
pub(crate) fn with_rows<C: Class, O: OwnFields, F: ArchetypeFilter>(
    objects: &mut Objects<C, O, F>,
    take: impl for<'a> FnOnce(Vec<(Rows<'a, C>, Result<O::Column<'a>, Missing>)>),
) {
    let singles: Vec<Entity>;
    let is_dense = objects.contiguous_iter_mut().is_ok();
    let mut lent: Vec<_> = match is_dense {
        true => {
            let tables = objects.contiguous_iter_mut().into_iter().flatten();
            tables
                .map(|(entities, it, awake, stamps, own)| {
                    (entities, Lent::table(it), Lent::table(awake), Lent::table(stamps), O::lend_table(own))
                })
                .collect()
        }
        false => {
            singles = objects.iter_mut().map(|(entity, ..)| entity).collect();
            let rows = singles.iter().map(slice::from_ref).zip(objects.iter_mut());
            rows.map(|(entity, (_, it, awake, stamp, own))| {
                (entity, Lent::one(it), Lent::one(awake), Lent::one(stamp), O::lend_one(own))
            })
            .collect()
        }
    };
    let runs = lent.iter_mut().map(|(entities, objects, awake, stamps, own)| {
        (
            Rows { entities, objects: objects.column(), awake: awake.column().values, stamps: stamps.column() },
            O::column(own),
        )
    });
    take(runs.collect());
}
