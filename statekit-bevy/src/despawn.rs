//! What happens as an object goes away.

use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::error::ErrorContext;
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;
use statekit::Machine;

use crate::access::{Access, explain_lack, run_with_context};
use crate::awake::Awake;
use crate::class::{Class, state_of, state_of_mut};
use crate::context::{Fields, RunsWith};
use crate::debts::Debts;
use crate::filter::mark;
use crate::outbox::deliver_now;
use crate::own::Owner;
use crate::registry::{Registry, for_each_object};
use crate::state::Life;
use crate::transition::{News, StateStamp, Transitioned};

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
        self.commands().queue(move |world: &mut World| {
            Debts::when_paid(world, entity, |world, entity| {
                // One that was spawned with children may still wait for its turn.
                for_each_object(world, entity, |class| class.start);
                for_each_object(world, entity, |class| class.exit);
                _ = world.try_despawn(entity);
            });
        });
    }
}

const EXITING: &str = "run the exit hooks of";

#[expect(clippy::type_complexity, reason = "a system names its parameters by their types")]
pub(crate) fn exit_despawned<C: RunsWith<F::Context>, F: Fields>(
    despawned: On<Despawn, C>,
    mut objects: ParamSet<(Query<&C, Allow<Disabled>>, Option<Access<C, F>>)>,
    mut commands: Commands,
) -> Result {
    if objects.p0().get(despawned.entity).is_ok_and(is_running) {
        let Some(access) = objects.p1() else {
            commands.queue(|world: &mut World| {
                Result::<()>::Err(explain_lack::<C, F>(world, EXITING, "it lacked something"))
            });
            return Ok(());
        };
        stop(In(despawned.entity), access)?;
    }
    Ok(())
}

pub(crate) fn exit<C: RunsWith<F::Context>, F: Fields>(world: &mut World, entity: Entity) {
    if world.get::<C>(entity).is_some_and(is_running)
        && let Err(error) = run_with_context::<C, F, _, _>(world, EXITING, stop::<C, F>, entity)
    {
        world.fallback_error_handler()(error, ErrorContext::Command { name: "exit_and_despawn".into() });
    }
}

fn is_running<C: Class>(object: &C) -> bool {
    state_of(object).life() == Life::Running
}

fn stop<C: RunsWith<F::Context>, F: Fields>(In(entity): In<Entity>, mut access: Access<C, F>) -> Result {
    access.run(
        entity,
        |life| life == Life::Running,
        |object, cx| {
            Machine::stop(object, cx);
            state_of_mut(object).set_life(Life::Exited);
        },
    )
}

/// Saves the last transitions of an object that is despawned, removed or replaced.
pub(crate) fn report_discarded<C: Class>(discarded: On<Discard, C>, mut world: DeferredWorld) {
    let (entity, mut transitions) = (discarded.entity, Vec::new());
    if let Some(mut object) = world.get_mut::<C>(entity)
        && state_of_mut(object.bypass_change_detection())
            .take_news(|from, to| transitions.push(Transitioned { entity, from, to }))
    {
        let news = News { transitions, moved: Vec::new() };
        world.commands().queue(move |world: &mut World| deliver_now::<C>(world, entity, news));
    }
}

/// Takes the plugin's components off an entity that outlives its object.
pub(crate) fn clean_up<C: Class, X: 'static>(removed: On<Remove, C>, mut commands: Commands) {
    let entity = removed.entity;
    commands.queue(move |world: &mut World| {
        let is_object = |row: EntityRef| world.resource::<Registry>().0.iter().any(|it| row.contains_id(it.component));
        let has_other_object = world.get_entity(entity).is_ok_and(is_object);
        if let Ok(mut row) = world.get_entity_mut(entity)
            && !row.contains::<C>()
        {
            row.remove::<(Awake<C>, StateStamp<C>)>();
            if !has_other_object {
                row.remove::<Owner<X>>();
            }
            mark::<C>(world, &[entity]);
            // A subclass that has taken its place may need some of the same markers.
            for_each_object(world, entity, |class| class.mark);
        }
    });
}
