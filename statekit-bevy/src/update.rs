//! Updates the objects of a class that are awake, on as many threads as are worth it.

use std::hint::cold_path;
use std::marker::PhantomData;

use bevy_ecs::change_detection::Tick;
use bevy_ecs::prelude::*;
use bevy_ecs::system::ParamBuilder;
use bevy_tasks::{ComputeTaskPool, available_parallelism};
use bevy_time::{Real, Time};
use statekit::Machine;
use statekit::host::Hosted;

use crate::class::{Class, state_of};
use crate::context::{Context, ContextSupply, RunsWith};
use crate::pass::{Pass, collect};
use crate::rows::{BLOCK, Rows, awake_in, members};
use crate::state::Life;
use crate::transition::News;

/// How the objects of a class are updated.
#[derive(Resource)]
pub(crate) struct Pace<C: Class> {
    uses_real_time: bool,
    min_batch_size: usize,
    /// How many objects the last update ran.
    awake: usize,
    class: PhantomData<C>,
}

impl<C: Class> Pace<C> {
    pub fn new(uses_real_time: bool, min_batch_size: usize) -> Self {
        Self { uses_real_time, min_batch_size, awake: usize::MAX, class: PhantomData }
    }
}

/// It has a context for each batch that may run at once, and so a command queue for each, which are applied in order.
pub(crate) fn update_system<C: RunsWith<X>, X: Context>() -> impl System<In = (), Out = ()> {
    let contexts = vec![ParamBuilder; if X::__is_parallel() { available_parallelism().max(2) } else { 1 }];
    IntoSystem::into_system((ParamBuilder, ParamBuilder, ParamBuilder, contexts).build_system(update::<C, X>))
}

/// `pass` stands before `contexts`, so observers hear of a transition before a hook's command despawns the object.
fn update<C: RunsWith<X>, X: Context>(
    pass: Pass<C>,
    mut pace: ResMut<Pace<C>>,
    (time, real_time): (Res<Time>, Res<Time<Real>>),
    mut contexts: Vec<ContextSupply<X>>,
) {
    let dt = if pace.uses_real_time { real_time.delta_secs() } else { time.delta_secs() };
    pass.run(|runs, now, news| {
        let total: usize = runs.iter().map(Rows::len).sum();
        let pool = ComputeTaskPool::try_get();
        let most = pool.map_or(1, |pool| pool.thread_num()).min(contexts.len());
        let batches = (pace.awake.min(total) / pace.min_batch_size).min(most);
        let Some(pool) = pool.filter(|_| batches > 1) else {
            pace.awake = update_batch::<C, X>(runs, dt, now, &mut contexts[0], news);
            return;
        };

        let mut results: Vec<_> = (0..batches).map(|_| (0, News::default())).collect();
        pool.scope(|scope| {
            let batches = deal(runs, total.div_ceil(batches)).into_iter().zip(&mut contexts);
            for ((runs, contexts), (awake, result)) in batches.zip(&mut results) {
                scope.spawn(async move {
                    // On this thread's stack, since neighbours in `results` share a cache line.
                    let mut news = News::default();
                    *awake = update_batch::<C, X>(runs, dt, now, contexts, &mut news);
                    *result = news;
                });
            }
        });
        pace.awake = results.iter().map(|(awake, _)| awake).sum();
        results.iter_mut().for_each(|(_, result)| news.append(result));
    });
}

/// Cuts the runs into batches of `size` rows, in order.
fn deal<C: Class>(runs: Vec<Rows<C>>, size: usize) -> Vec<Vec<Rows<C>>> {
    let (mut batches, mut batch, mut room) = (Vec::new(), Vec::new(), size);
    for mut rows in runs {
        while let Some(last) = rows.split_off(room) {
            batch.push(last);
            batches.push(std::mem::take(&mut batch));
            room = size;
        }
        room -= rows.len();
        batch.push(rows);
    }
    batches.push(batch);
    batches
}

/// Tells how many objects were awake.
fn update_batch<C: RunsWith<X>, X: Context>(
    runs: Vec<Rows<C>>,
    dt: f32,
    now: Tick,
    contexts: &mut ContextSupply<X>,
    news: &mut News<C>,
) -> usize {
    let (mut cx, mut count, mut with_news) = (contexts.of_many(), 0, Vec::new());
    for mut rows in runs {
        for start in (0..rows.len()).step_by(BLOCK) {
            let block = start..rows.len().min(start + BLOCK);
            let awake = awake_in(&rows.awake[block.clone()]);
            if awake == 0 {
                continue;
            }
            let (entities, objects) = (&rows.entities[block.clone()], &mut rows.objects[block.clone()]);
            let outcome = update_block::<C, X>(awake, entities, objects, dt, &mut cx);
            count += (awake & !outcome.resting).count_ones() as usize;
            members(outcome.resting).for_each(|row| rows.awake[start + row].0 = false);
            match awake & !outcome.unwritten | outcome.with_news {
                u64::MAX => rows.changed[block].fill(now),
                changed => members(changed).for_each(|row| rows.changed[start + row] = now),
            }
            with_news.extend(members(outcome.with_news).map(|row| start + row));
        }
        // Each has cache misses in several columns, which overlap in a loop of their own.
        with_news.drain(..).for_each(|row| collect(&mut rows, row, now, news));
    }
    count
}

/// Sets of a block's rows.
#[derive(Default)]
struct Outcome {
    /// Nothing but a transition could have changed these.
    unwritten: u64,
    resting: u64,
    with_news: u64,
}

/// The hot loop. It only notes what is rare, so that it has few values to keep in registers.
#[inline(always)]
fn update_block<'w, C: RunsWith<X>, X: Context>(
    awake: u64,
    entities: &[Entity],
    objects: &mut [C],
    dt: f32,
    cx: &mut X::Item<'w>,
) -> Outcome {
    let mut outcome = Outcome::default();
    for row in members(awake) {
        let object = &mut objects[row];
        X::__turn_to(cx, entities[row]);
        if state_of(object).life() == Life::Unstarted {
            cold_path();
            Machine::start(object, cx);
        }
        let writes = Hosted::<X::Item<'w>>::update_writes(object);
        if !writes {
            outcome.unwritten |= 1 << row;
        }
        if writes || Machine::<X::Item<'w>>::needs_update(object) {
            Machine::update(object, dt, cx);
        } else {
            outcome.resting |= 1 << row;
        }
        if state_of(object).has_news() {
            cold_path();
            outcome.with_news |= 1 << row;
        }
    }
    outcome
}
