//! The one queue through which a class's transitions reach markers, messages and observers. It keeps those of one object in order.

use std::collections::VecDeque;
use std::mem;

use bevy_ecs::change_detection::{CheckChangeTicks, Tick};
use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::prelude::*;

use crate::class::Class;
use crate::filter::mark;
use crate::transition::{News, StateStamp, Transitioned};

#[derive(Resource)]
pub(crate) struct Outbox<C: Class> {
    pub news: News<C>,
    /// The news of all objects that were changed up to this tick has been taken.
    pub last_pass: Tick,
    /// The transitions that are written as messages and have yet to be triggered for observers, in order.
    untriggered: VecDeque<Transitioned<C>>,
    /// How many of those each entity has.
    counts: EntityHashMap<usize>,
}

impl<C: Class> Default for Outbox<C> {
    fn default() -> Self {
        Self {
            news: News::default(),
            last_pass: Tick::new(0),
            untriggered: VecDeque::new(),
            counts: EntityHashMap::new(),
        }
    }
}

impl<C: Class> Outbox<C> {
    /// Those of one entity that has no others go in front, where they are found at once.
    fn queue(&mut self, transitions: &[Transitioned<C>], of: Option<Entity>) {
        if of.is_some_and(|entity| !self.counts.contains_key(&entity)) {
            transitions.iter().rev().for_each(|&transition| self.untriggered.push_front(transition));
        } else {
            self.untriggered.extend(transitions);
        }
        transitions.iter().for_each(|it| *self.counts.entry(it.entity).or_default() += 1);
    }

    /// Takes out the next that is to be triggered: of this entity, or else of any.
    fn next(&mut self, of: Option<Entity>) -> Option<Transitioned<C>> {
        let place = match of {
            Some(entity) => {
                self.counts.get(&entity).and_then(|_| self.untriggered.iter().position(|it| it.entity == entity))?
            }
            None => 0,
        };
        let transition = self.untriggered.remove(place)?;
        self.counts.entry(transition.entity).and_replace_entry_with(|_, count| (count > 1).then(|| count - 1));
        Some(transition)
    }
}

/// Keeps the tick from wrapping while the class's systems do not run.
pub(crate) fn check_tick<C: Class>(check: On<CheckChangeTicks>, mut outbox: ResMut<Outbox<C>>) {
    outbox.last_pass.check_tick(*check);
}

/// Reports what the passes have gathered.
pub(crate) fn deliver<C: Class>(world: &mut World) {
    let mut news = mem::take(&mut world.resource_mut::<Outbox<C>>().news);
    publish(world, &news, None);
    // Its room serves the next pass.
    news.clear();
    let kept = &mut world.resource_mut::<Outbox<C>>().into_inner().news;
    news.append(kept);
    *kept = news;
}

/// Reports the news of one object at once, after any older of its own, since its handlers' commands may despawn it next.
pub(crate) fn deliver_now<C: Class>(world: &mut World, entity: Entity, news: News<C>) {
    if !world.resource::<Outbox<C>>().news.is_empty() {
        deliver::<C>(world);
    }
    publish(world, &news, Some(entity));
}

/// Then triggers all that waits for this entity, or else for any.
fn publish<C: Class>(world: &mut World, news: &News<C>, of: Option<Entity>) {
    world.write_message_batch(news.transitions.iter().copied());
    if is_observed::<C>(world) {
        world.resource_mut::<Outbox<C>>().queue(&news.transitions, of);
    }
    mark::<C>(world, &news.moved);
    while let Some(transition) = world.resource_mut::<Outbox<C>>().next(of) {
        world.trigger(transition);
        world.flush();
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
        deliver_now::<C>(world, entity, news);
    }
}
