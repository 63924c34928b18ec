//! The one queue through which a class's transitions reach markers, messages and observers. It keeps them in order.

use std::mem;

use bevy_ecs::change_detection::{CheckChangeTicks, Tick};
use bevy_ecs::prelude::*;

use crate::class::Class;
use crate::filter::mark;
use crate::transition::{News, StateStamp, Transitioned};

#[derive(Resource)]
pub(crate) struct Outbox<C: Class> {
    pub news: News<C>,
    /// The news of all objects that were changed up to this tick has been taken.
    pub last_pass: Tick,
    /// An observer may cause a transition, which then has to wait for those that are being delivered.
    is_delivering: bool,
}

impl<C: Class> Default for Outbox<C> {
    fn default() -> Self {
        Self { news: News::default(), last_pass: Tick::new(0), is_delivering: false }
    }
}

/// Keeps the tick from wrapping while the class's systems do not run.
pub(crate) fn check_tick<C: Class>(check: On<CheckChangeTicks>, mut outbox: ResMut<Outbox<C>>) {
    outbox.last_pass.check_tick(*check);
}

pub(crate) fn deliver<C: Class>(world: &mut World) {
    if mem::replace(&mut world.resource_mut::<Outbox<C>>().is_delivering, true) {
        return;
    }
    let mut news = News::default();
    loop {
        let mut outbox = world.resource_mut::<Outbox<C>>();
        mem::swap(&mut outbox.news, &mut news);
        if news.is_empty() {
            outbox.is_delivering = false;
            return;
        }
        world.write_message_batch(news.transitions.iter().copied());
        mark::<C>(world, &news.moved);
        if is_observed::<C>(world) {
            for &transition in &news.transitions {
                world.trigger(transition);
                world.flush();
            }
        }
        news.transitions.clear();
        news.moved.clear();
    }
}

fn is_observed<C: Class>(world: &World) -> bool {
    world.event_key::<Transitioned<C>>().is_some_and(|key| world.observers().try_get_observers(key).is_some())
}

/// Reports what has happened to one object.
pub(crate) fn report<C: Class>(world: &mut World, entity: Entity) {
    let mut news = News::default();
    if let Ok(mut row) = world.get_entity_mut(entity)
        && let Ok((mut object, mut stamp)) = row.get_components_mut::<(&mut C, &mut StateStamp<C>)>()
        && news.collect(entity, object.bypass_change_detection(), stamp.bypass_change_detection())
    {
        stamp.set_changed();
        world.resource_mut::<Outbox<C>>().news.append(&mut news);
        deliver::<C>(world);
    }
}
