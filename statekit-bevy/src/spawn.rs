//! Starts objects as they are inserted, or as soon as they can be.

use std::marker::PhantomData;
use std::mem;

use bevy_ecs::component::Components;
use bevy_ecs::entity_disabling::{DefaultQueryFilters, Disabled};
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;

use crate::access::Access;
use crate::awake::Awake;
use crate::class::{Class, is_unstarted};
use crate::clone::Coming;
use crate::context::{Fields, RunsWith};
use crate::held::Held;
use crate::outbox::report;
use crate::registry::for_each_object;

/// The objects whose context lacks something, or whose entity is not whole yet.
#[derive(Resource)]
pub(crate) struct Waiting<C: Class>(Vec<Entity>, PhantomData<C>);

impl<C: Class> Default for Waiting<C> {
    fn default() -> Self {
        Self(Vec::new(), PhantomData)
    }
}

/// It does not match a disabled entity.
type Arrival<'w, 's, C> = Query<'w, 's, (&'static C, Option<&'static Children>)>;
type Any<'w, 's, C> = Query<'w, 's, &'static mut C, Allow<Disabled>>;

#[expect(clippy::type_complexity, reason = "a system names its parameters by their types")]
pub(crate) fn welcome<C: RunsWith<F::Context>, F: Fields>(
    inserted: On<Insert, C>,
    held: Option<ResMut<Held>>,
    mut waiting: ResMut<Waiting<C>>,
    mut clone: ResMut<Coming<C>>,
    mut commands: Commands,
    mut objects: ParamSet<(Arrival<C>, Option<Access<C, F>>, Any<C>)>,
) {
    let entity = inserted.entity;
    objects.p2().get_mut(entity).into_iter().for_each(|mut object| clone.finish(entity, &mut object));
    commands.queue(move |world: &mut World| report::<C>(world, entity));
    if let Some(mut held) = held {
        return held.0.push(entity);
    }
    let arrival = objects.p0().get(entity).ok().map(|(object, children)| {
        // `children!` inserts an empty list with the rest of the bundle, and spawns them afterwards.
        (is_unstarted(object), children.is_some_and(|it| it.is_empty()))
    });
    if let Some((true, awaits_children)) = arrival
        && (awaits_children || !objects.p1().is_some_and(|mut access| access.start(entity)))
    {
        waiting.0.push(entity);
    }
}

#[cfg(feature = "reflect")]
pub(crate) fn start_later<C: Class>(world: &mut World, entity: Entity) {
    if world.get::<C>(entity).is_some_and(is_unstarted) {
        world.resource_mut::<Waiting<C>>().0.push(entity);
    }
}

/// Starts one object if it can, whichever others are waiting.
pub(crate) fn start<C: RunsWith<F::Context>, F: Fields>(world: &mut World, entity: Entity) {
    if world.get::<C>(entity).is_some_and(is_unstarted) {
        start_all::<C, F>(world, vec![entity]);
    }
}

pub(crate) fn start_waiting<C: RunsWith<F::Context>, F: Fields>(
    mut waiting: ResMut<Waiting<C>>,
    mut commands: Commands,
) {
    if !waiting.0.is_empty() {
        let entities = mem::take(&mut waiting.0);
        commands.queue(move |world: &mut World| start_all::<C, F>(world, entities));
    }
}

/// One that is disabled is left until it is enabled, and one that lacks a component for its update to name that.
fn start_all<C: RunsWith<F::Context>, F: Fields>(world: &mut World, entities: Vec<Entity>) {
    type Objects<'w, 's, C, F> =
        ParamSet<'w, 's, (Query<'static, 'static, (), With<C>>, Option<Access<'static, 'static, C, F>>)>;
    let system = |In(mut entities): In<Vec<Entity>>, mut waiting: ResMut<Waiting<C>>, mut objects: Objects<C, F>| {
        let enabled = objects.p0();
        entities.retain(|&entity| enabled.contains(entity));
        match objects.p1() {
            Some(mut access) => entities.into_iter().for_each(|entity| _ = access.start(entity)),
            None => waiting.0.append(&mut entities),
        }
    };
    world.run_system_cached_with::<_, (), _, _>(system, entities).expect("its parameters are always there");
}

/// No pass sees what is done to an object while it is disabled, so it is woken as it is enabled. Bevy's own `Disabled` is
/// watched from the start, and any other such component from the end of the frame in which it is registered.
pub(crate) fn watch_disabling<C: Class>(
    filters: Res<DefaultQueryFilters>,
    components: &Components,
    mut known: Local<usize>,
    mut commands: Commands,
) {
    for disabling in filters.disabling_ids().skip(*known) {
        if components.component_id::<Disabled>() != Some(disabling) {
            commands.spawn(Observer::new(wake::<C, ()>).with_component(disabling));
        }
        *known += 1;
    }
}

pub(crate) fn wake<C: Class, B: Bundle>(enabled: On<Remove, B>, mut world: DeferredWorld) {
    let entity = enabled.entity;
    if let Some(mut awake) = world.get_mut::<Awake<C>>(entity) {
        *awake = Awake::NEW;
        world.commands().queue(move |world: &mut World| {
            report::<C>(world, entity);
            for_each_object(world, entity, |class| class.start);
        });
    }
}
