//! A pass over the objects of a class, which begins by catching up with what other systems have done to them.

use std::mem;

use bevy_ecs::change_detection::Tick;
use bevy_ecs::prelude::*;
use bevy_ecs::system::{SystemChangeTick, SystemParam};

use crate::class::Class;
use crate::outbox::{Outbox, deliver};
use crate::rows::{Objects, Rows, with_rows};
use crate::transition::News;

/// The objects of a class, and where their news goes.
#[derive(SystemParam)]
pub struct Pass<'w, 's, C: Class> {
    objects: Objects<'w, 's, C>,
    outbox: ResMut<'w, Outbox<C>>,
    commands: Commands<'w, 's>,
    ticks: SystemChangeTick,
}

impl<C: Class> Pass<'_, '_, C> {
    pub(crate) fn run(mut self, visit: impl FnOnce(Vec<Rows<C>>, Tick, &mut News<C>)) {
        let (now, Outbox { news, last_pass, .. }) = (self.ticks.this_run(), &mut *self.outbox);
        let since = mem::replace(last_pass, now);
        with_rows(&mut self.objects, |mut runs| {
            for rows in &mut runs {
                rows.for_each_touched(since, now, |rows, row| {
                    rows.awake[row].0 = true;
                    collect(rows, row, rows.entities[row], now, news);
                });
            }
            visit(runs, now, news);
        });
        if !news.is_empty() {
            self.commands.queue(deliver::<C>);
        }
    }
}

/// A system that reports the transitions which other systems have caused in objects of the class `C`.
///
/// The plugin does so in each update and in `Last`, and [`Contexts::of`](crate::ContextSupply::of) for its own object. Add
/// this where a class with no context must be reported in between.
pub fn report_transitions<C: Class>(pass: Pass<C>) {
    pass.run(|_, _, _| {});
}

#[inline]
pub(crate) fn collect<C: Class>(rows: &mut Rows<C>, row: usize, entity: Entity, now: Tick, news: &mut News<C>) {
    if news.collect(entity, &mut rows.objects[row], &mut rows.stamps[row]) {
        rows.stamps_changed[row] = now;
    }
}
