//! Updates one thread's share of the objects.

use std::hint::cold_path;

use bevy_ecs::change_detection::Tick;
use statekit::Machine;
use statekit::host::Hosted;

use crate::class::state_of;
use crate::context::{Context, ContextSupply, RunsWith};
use crate::pass::collect;
use crate::rows::Rows;
use crate::state::Life;
use crate::transition::{News, fingerprint};

/// How many rows go through each step together. They stay in the cache from one step to the next.
const STRETCH: usize = 2048;

/// Tells how many objects were awake.
pub(crate) fn update_batch<C: RunsWith<X>, X: Context>(
    runs: Vec<Rows<C>>,
    dt: f32,
    now: Tick,
    contexts: &mut ContextSupply<X>,
    news: &mut News<C>,
) -> usize {
    let (mut cx, mut count) = (contexts.of_many(), 0);
    let (mut with_news, mut entities) = (Vec::new(), Vec::new());
    for mut run in runs {
        while let Some(mut rows) = run.split_off(run.len().min(STRETCH)).filter(|rows| rows.len() > 0) {
            let awake = rows.count_awake();
            if awake > 0 {
                count += awake;
                update_rows::<C, X>(&mut rows, dt, now, &mut cx, &mut with_news);
                // Each of these reads misses the cache. In a loop of their own, they wait together.
                entities.extend(with_news.iter().map(|&row| rows.entities[row]));
                for (row, entity) in with_news.drain(..).zip(entities.drain(..)) {
                    collect(&mut rows, row, entity, now, news);
                }
            }
        }
    }
    count
}

#[inline(always)]
fn update_rows<'w, C: RunsWith<X>, X: Context>(
    rows: &mut Rows<C>,
    dt: f32,
    now: Tick,
    cx: &mut X::Item<'w>,
    with_news: &mut Vec<usize>,
) {
    let len = rows.len();
    let (objects, awake, changed) = (&mut rows.objects[..len], &mut rows.awake[..len], &mut rows.changed[..len]);
    for (row, &entity) in rows.entities.iter().enumerate() {
        if !awake[row].0 {
            continue;
        }
        let object = &mut objects[row];
        X::__turn_to(cx, entity);
        if state_of(object).life() == Life::Unstarted {
            cold_path();
            Machine::start(object, cx);
        }
        let (writes, before) = (Hosted::<X::Item<'w>>::update_writes(object), fingerprint(object.state()));
        if writes || Machine::<X::Item<'w>>::needs_update(object) {
            Machine::update(object, dt, cx);
        } else {
            cold_path();
            awake[row].0 = false;
        }
        if writes {
            changed[row] = now;
        }
        // A handler may also have put back a state that it had set aside, and that has no news.
        if state_of(object).has_news() || fingerprint(object.state()) != before {
            cold_path();
            changed[row] = now;
            with_news.push(row);
        }
    }
}
