//! Updates the objects of a class that are awake, on as many threads as are worth it.

use std::any::type_name;
use std::marker::PhantomData;

use bevy_ecs::prelude::*;
use bevy_ecs::system::{AdapterSystem, ParamBuilder};
use bevy_tasks::{ComputeTaskPool, available_parallelism};
use bevy_time::{Real, Time, Virtual};

use crate::batch::update_batch;
use crate::class::Class;
use crate::context::{Fields, Params, RunsWith};
use crate::own::OwnFields;
use crate::pass::Pass;
use crate::rows::Run;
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
pub(crate) fn update_system<C: RunsWith<F::Context>, F: Fields>() -> impl System<In = (), Out = ()> {
    let contexts = vec![ParamBuilder; if F::is_parallel() { available_parallelism().max(2) } else { 1 }];
    let system =
        IntoSystem::into_system((ParamBuilder, ParamBuilder, ParamBuilder, contexts).build_system(update::<C, F>));
    AdapterSystem::new(|(): ()| (), system, format!("statekit_bevy::update<{}>", type_name::<C>()).into())
}

/// `pass` stands before `contexts`, so observers hear of a transition before a hook's command despawns the object.
fn update<C: RunsWith<F::Context>, F: Fields>(
    pass: Pass<C, F>,
    mut pace: ResMut<Pace<C>>,
    (time, real_time, virtual_time): (Res<Time>, Res<Time<Real>>, Res<Time<Virtual>>),
    mut contexts: Vec<Params<F>>,
) {
    let dt = if pace.uses_real_time { real_time.delta_secs() } else { time.delta_secs() };
    // A schedule may have a clock of its own, which goes on.
    if !pace.uses_real_time && virtual_time.was_paused() && time.delta().is_zero() {
        return pass.run(|_, _, _| {});
    }
    pass.run(|runs, now, news| {
        let total: usize = runs.iter().map(|run| run.rows.len()).sum();
        let pool = ComputeTaskPool::try_get();
        let most = pool.map_or(1, |pool| pool.thread_num()).min(contexts.len());
        let batches = (pace.awake.min(total) / pace.min_batch_size).min(most);
        let Some(pool) = pool.filter(|_| batches > 1) else {
            pace.awake = update_batch::<C, F>(runs, dt, now, &mut contexts[0], news);
            return;
        };

        let mut results: Vec<_> = (0..batches).map(|_| (0, News::default())).collect();
        pool.scope(|scope| {
            let batches = deal(runs, total.div_ceil(batches)).into_iter().zip(&mut contexts);
            for ((runs, contexts), (awake, result)) in batches.zip(&mut results) {
                scope.spawn(async move {
                    // On this thread's stack, since neighbours in `results` share a cache line.
                    let mut news = News::default();
                    *awake = update_batch::<C, F>(runs, dt, now, contexts, &mut news);
                    *result = news;
                });
            }
        });
        pace.awake = results.iter().map(|(awake, _)| awake).sum();
        results.iter_mut().for_each(|(_, result)| news.append(result));
    });
}

/// Cuts the runs into batches of `size` rows, in order.
fn deal<C: Class, O: OwnFields>(runs: Vec<Run<C, O>>, size: usize) -> Vec<Vec<Run<C, O>>> {
    let (mut batches, mut batch, mut room) = (Vec::new(), Vec::new(), size);
    for mut run in runs {
        while let Some(last) = run.split_off(room) {
            batch.push(last);
            batches.push(std::mem::take(&mut batch));
            room = size;
        }
        room -= run.rows.len();
        batch.push(run);
    }
    batches.push(batch);
    batches
}
