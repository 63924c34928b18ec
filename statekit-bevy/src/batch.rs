//! Updates one thread's share of the objects.

use std::hint::cold_path;

use bevy_ecs::change_detection::Tick;
use statekit::Machine;
use statekit::host::{self, Hosted};

use crate::awake::Awake;
use crate::class::{is_unstarted, state_of, state_of_mut};
use crate::context::{Fields, Item, Params, RunsWith};
use crate::own::OwnFields;
use crate::pass::collect;
use crate::rows::{Rows, Run};
use crate::transition::News;

/// How many rows go through each step together. They stay in the cache from one step to the next.
const STRETCH: usize = 2048;

/// Tells how many objects were awake.
pub(crate) fn update_batch<C: RunsWith<F::Context>, F: Fields>(
    runs: Vec<Run<C, F::Own>>,
    dt: f32,
    now: Tick,
    params: &mut Params<F>,
    news: &mut News<C>,
) -> usize {
    let mut count = 0;
    let (mut with_news, mut entities) = (Vec::new(), Vec::new());
    for mut run in runs {
        while let Some(Run { mut rows, own }) =
            run.split_off(run.rows.len().min(STRETCH)).filter(|it| it.rows.len() > 0)
        {
            let awake = rows.count_awake();
            if awake == 0 {
                continue;
            }
            count += awake;
            update_rows::<C, F>(&mut rows, F::Own::shorten(own), dt, now, params, &mut with_news);
            // Each of these reads misses the cache. In a loop of their own, they wait together.
            entities.extend(with_news.iter().map(|&row| rows.entities[row]));
            for (row, entity) in with_news.drain(..).zip(entities.drain(..)) {
                if collect(&mut rows, row, entity, now, news) {
                    rows.objects.changed[row] = now;
                }
            }
        }
    }
    count
}

/// Gives `None` as it comes to the end.
#[inline(always)]
fn update_rows<'w, C: RunsWith<F::Context>, F: Fields>(
    rows: &mut Rows<C>,
    mut own: <F::Own as OwnFields>::Column<'w>,
    dt: f32,
    now: Tick,
    params: &'w mut Params<F>,
    with_news: &mut Vec<usize>,
) -> Option<()> {
    let len = rows.len();
    let (entities, awake) = (&rows.entities[..len], &mut rows.awake[..len]);
    let (objects, changed) = (&mut rows.objects.values[..len], &mut rows.objects.changed[..len]);
    let mut next_own = || F::Own::last(F::Own::split_off(&mut own, 1)?, now);
    let cx = &mut F::new(params.p0(), *entities.first()?, next_own()?);
    for row in 0..len {
        let object = &mut objects[row];
        let seal = awake[row].seal();
        let is_sealed = awake[row].is_sealed();
        if is_sealed || awake[row].is_awake() {
            if !is_sealed {
                cold_path();
                if is_unstarted(object) {
                    Machine::start(object, cx);
                }
            }
            let has_hook = host::has_update_hook(object);
            if has_hook || Machine::<Item<'w, F>>::needs_update(object) {
                Hosted::update_inline(object, dt, cx);
            } else {
                cold_path();
                awake[row] = Awake::RESTING;
            }
            if has_hook {
                changed[row] = now;
            }
            if !state_of(object).has_seal(seal) {
                cold_path();
                if state_of_mut(object).take_mark_of_code() || state_of(object).has_news() {
                    changed[row] = now;
                }
                with_news.extend((!state_of(object).has_seal(seal)).then_some(row));
            }
        }
        F::turn_to(cx, *entities.get(row + 1)?, next_own()?);
    }
    None
}
