//! Starts objects as they are inserted, and wakes them as they are enabled.

use bevy_ecs::entity_disabling::DefaultQueryFilters;
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;
use statekit::Machine;

use crate::class::{Class, state_of, state_of_mut};
use crate::context::{Context, ContextSupply, RunsWith};
use crate::outbox::report;
use crate::rows::Awake;
use crate::state::Life;

/// While this exists, new objects are listed in it and not started, since a save may be about to give them a state.
#[derive(Resource, Default)]
pub(crate) struct Held(pub Vec<Entity>);

pub(crate) fn welcome<C: Class>(inserted: On<Insert, C>, held: Option<ResMut<Held>>, mut commands: Commands) {
    let entity = inserted.entity;
    if let Some(mut held) = held {
        held.0.push(entity);
    }
    commands.queue(move |world: &mut World| report::<C>(world, entity));
}

/// No pass sees what is done to an object while it is disabled, so it is woken as it is enabled.
pub(crate) fn watch_disabling<C: Class>(
    filters: Res<DefaultQueryFilters>,
    mut known: Local<usize>,
    mut commands: Commands,
) {
    for disabling in filters.disabling_ids().skip(*known) {
        commands.spawn(Observer::new(wake::<C>).with_component(disabling));
        *known += 1;
    }
}

fn wake<C: Class>(enabled: On<Remove>, mut world: DeferredWorld) {
    let entity = enabled.entity;
    if let Some(mut awake) = world.get_mut::<Awake<C>>(entity) {
        awake.0 = true;
        world.commands().queue(move |world: &mut World| report::<C>(world, entity));
    }
}

pub(crate) fn start_inserted<C: RunsWith<X>, X: Context>(
    inserted: On<Insert, C>,
    held: Option<Res<Held>>,
    objects: Query<&mut C>,
    contexts: Option<ContextSupply<X>>,
) {
    if held.is_none() {
        start(In(inserted.entity), objects, contexts);
    }
}

/// An object that is disabled, or whose context is not there yet, is left for its first update to start.
pub(crate) fn start<C: RunsWith<X>, X: Context>(
    In(entity): In<Entity>,
    mut objects: Query<&mut C>,
    contexts: Option<ContextSupply<X>>,
) {
    if let (Ok(mut object), Some(mut contexts)) = (objects.get_mut(entity), contexts)
        && state_of(&*object).life() == Life::Unstarted
    {
        state_of_mut(&mut *object).set_entity(entity);
        Machine::start(&mut *object, &mut contexts.of(entity));
    }
}
