//! A pass over the objects of a class, which begins by catching up with what other systems have done to them.

use std::any::type_name;
use std::mem;

use bevy_ecs::change_detection::Tick;
use bevy_ecs::prelude::*;
use bevy_ecs::system::{SystemChangeTick, SystemParam};

use crate::awake::Awake;
use crate::class::{Class, state_of_mut};
use crate::context::Fields;
use crate::outbox::{Outbox, deliver};
use crate::rows::{Objects, Rows, Run, with_rows};
use crate::state::Life;
use crate::transition::News;

/// The objects of a class, and where their news goes.
#[derive(SystemParam)]
pub struct Pass<'w, 's, C: Class, F: Fields = ()> {
    objects: Objects<'w, 's, C, <F as Fields>::Own, <F as Fields>::Filter>,
    outbox: ResMut<'w, Outbox<C>>,
    commands: Commands<'w, 's>,
    ticks: SystemChangeTick,
}

impl<C: Class, F: Fields> Pass<'_, '_, C, F> {
    pub(crate) fn run(mut self, visit: impl FnOnce(Vec<Run<C, F::Own>>, Tick, &mut News<C>)) {
        let (now, Outbox { news, last_pass, .. }) = (self.ticks.this_run(), &mut *self.outbox);
        let since = mem::replace(last_pass, now);
        let mut error = None;
        with_rows::<C, F::Own, F::Filter>(&mut self.objects, |runs| {
            let runs = runs.into_iter().filter_map(|(mut rows, own)| {
                rows.for_each_touched(since, now, |rows, row| _ = collect(rows, row, rows.entities[row], now, news));
                let missing = own.as_ref().err().zip(rows.entities.first());
                error = error
                    .take()
                    .or_else(|| missing.map(|(missing, &entity)| missing.message(type_name::<C>(), entity)));
                Some(Run { rows, own: own.ok()? })
            });
            let runs = runs.collect();
            visit(runs, now, news);
        });
        if !news.is_empty() {
            self.commands.queue(deliver::<C>);
        }
        if let Some(error) = error {
            self.commands.queue(move |_: &mut World| Result::<()>::Err(error.into()));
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

/// Takes the object's news and wakes it. Tells whether its states have changed.
#[inline]
pub(crate) fn collect<C: Class>(rows: &mut Rows<C>, row: usize, entity: Entity, now: Tick, news: &mut News<C>) -> bool {
    let (object, stamp) = (&mut rows.objects.values[row], &mut rows.stamps.values[row]);
    let has_changed = news.collect(entity, object, stamp);
    if has_changed {
        rows.stamps.changed[row] = now;
    }
    let (state, last) = (state_of_mut(object), rows.awake[row].is_sealed().then(|| rows.awake[row].seal()));
    rows.awake[row] =
        if state.life() == Life::Unstarted { Awake::NEW } else { Awake::sealed(state.seal(stamp.next_seal(last))) };
    has_changed
}
