//! What happens as an object goes away.

use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;
use statekit::Machine;

use crate::class::{Class, state_of, state_of_mut};
use crate::context::{Context, ContextSupply, RunsWith};
use crate::filter::mark;
use crate::outbox::{Outbox, deliver};
use crate::registry::for_each_object;
use crate::rows::Awake;
use crate::shelf::Shelved;
use crate::state::Life;
use crate::transition::{StateStamp, Transitioned};

/// Adds [`exit_and_despawn`](Self::exit_and_despawn) to `EntityCommands`.
pub trait ExitAndDespawnExt {
    /// Runs the exit hooks of the entity's objects, applies their commands, and then despawns it.
    ///
    /// It does nothing if the entity is gone by then. Children are despawned as usual.
    fn exit_and_despawn(&mut self);
}

impl ExitAndDespawnExt for EntityCommands<'_> {
    fn exit_and_despawn(&mut self) {
        let entity = self.id();
        self.commands().queue(move |world: &mut World| for_each_object(world, entity, |class| class.exit));
        self.try_despawn();
    }
}

pub(crate) fn exit_despawned<C: RunsWith<X>, X: Context>(
    despawned: On<Despawn, C>,
    objects: Query<&mut C, Allow<Disabled>>,
    contexts: ContextSupply<X>,
) {
    exit(In(despawned.entity), objects, contexts);
}

pub(crate) fn exit<C: RunsWith<X>, X: Context>(
    In(entity): In<Entity>,
    mut objects: Query<&mut C, Allow<Disabled>>,
    mut contexts: ContextSupply<X>,
) {
    if let Ok(mut object) = objects.get_mut(entity)
        && state_of(&*object).life() == Life::Running
    {
        Machine::stop(&mut *object, &mut contexts.of(entity));
        state_of_mut(&mut *object).note_exit();
    }
}

/// Saves the last transitions of an object that is despawned, removed or replaced.
pub(crate) fn report_discarded<C: Class>(discarded: On<Discard, C>, mut world: DeferredWorld) {
    let (entity, mut transitions) = (discarded.entity, Vec::new());
    if let Some(mut object) = world.get_mut::<C>(entity)
        && state_of_mut(object.bypass_change_detection())
            .take_news(|from, to| transitions.push(Transitioned { entity, from, to }))
    {
        world.resource_mut::<Outbox<C>>().news.transitions.append(&mut transitions);
        world.commands().queue(deliver::<C>);
    }
}

/// Takes the plugin's components off an entity that outlives its object.
pub(crate) fn clean_up<C: Class>(removed: On<Remove, C>, mut commands: Commands) {
    let entity = removed.entity;
    commands.queue(move |world: &mut World| {
        if let Ok(mut row) = world.get_entity_mut(entity)
            && !row.contains::<C>()
        {
            row.remove::<(Awake<C>, Shelved<C>, StateStamp<C>)>();
            mark::<C>(world, &[entity]);
            // A subclass that has taken its place may need some of the same markers.
            for_each_object(world, entity, |class| class.mark);
        }
    });
}
