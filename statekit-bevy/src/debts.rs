//! Bevy applies a system's command queues in the order of its parameters. So a system's own `Commands` may despawn an
//! object before those that its handlers have queued through `Contexts` are applied. This keeps that from mattering.

use std::cell::RefCell;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use bevy_ecs::entity::{EntityHashMap, EntityHashSet};
use bevy_ecs::error::{ErrorContext, ErrorHandler, FallbackErrorHandler};
use bevy_ecs::prelude::*;
use bevy_ecs::world::error::EntityMutableFetchError;

type Action = fn(&mut World, Entity);

/// The objects whose handlers have run, and whose commands have yet to be applied. A copy shares the world's.
#[derive(Clone)]
pub(crate) struct Debts(Arc<Mutex<EntityHashMap<Debt>>>);

#[derive(Resource, Default)]
struct OfWorld(Arc<Mutex<EntityHashMap<Debt>>>);

#[derive(Default)]
struct Debt {
    contexts: usize,
    postponed: Option<Action>,
}

impl FromWorld for Debts {
    fn from_world(world: &mut World) -> Self {
        Self(world.get_resource_or_init::<OfWorld>().0.clone())
    }
}

impl Debts {
    fn lock(&self) -> MutexGuard<'_, EntityHashMap<Debt>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Gives the commands that are to stand before the handlers' own and after them.
    pub fn owe(&self, entity: Entity) -> (impl Command<Out = ()>, impl Command<Out = ()>) {
        self.lock().entry(entity).or_default().contexts += 1;
        let begin = move |world: &mut World| {
            Self::from_world(world).lock().entry(entity).and_modify(|debt| debt.contexts -= 1);
            if world.get_entity(entity).is_err() {
                forgive(world, entity);
            }
        };
        let end = move |world: &mut World| {
            stop_forgiving(world, entity);
            let debts = Self::from_world(world);
            let is_paid = debts.lock().get(&entity).is_some_and(|debt| debt.contexts == 0);
            let postponed = is_paid.then(|| debts.lock().remove(&entity)?.postponed).flatten();
            postponed.into_iter().for_each(|action| action(world, entity));
        };
        (begin, end)
    }

    /// Does it now, or else once the commands of the object's handlers have been applied.
    pub fn when_paid(world: &mut World, entity: Entity, action: Action) {
        let debts = Self::from_world(world);
        let debt =
            debts.lock().get_mut(&entity).filter(|debt| debt.contexts > 0).map(|debt| debt.postponed = Some(action));
        if debt.is_none() {
            action(world, entity);
        }
    }
}

thread_local! {
    /// The entities that were despawned ahead of their handlers' commands, and the handler of every other error. An error
    /// handler is a plain function, so it can reach nothing else.
    static FORGIVEN: RefCell<(EntityHashSet, Option<ErrorHandler>)> = RefCell::default();
}

/// From now on, a command that is aimed at this entity does nothing.
fn forgive(world: &mut World, entity: Entity) {
    let usual = world.fallback_error_handler();
    FORGIVEN.with_borrow_mut(|(entities, handler)| {
        entities.insert(entity);
        handler.get_or_insert(usual);
    });
    world.insert_resource(FallbackErrorHandler(pass_over_forgiven));
}

fn stop_forgiving(world: &mut World, entity: Entity) {
    let usual = FORGIVEN.with_borrow_mut(|(entities, handler)| {
        entities.remove(&entity);
        handler.take_if(|_| entities.is_empty())
    });
    usual.into_iter().for_each(|usual| world.insert_resource(FallbackErrorHandler(usual)));
}

fn pass_over_forgiven(error: BevyError, context: ErrorContext) {
    let lost = match error.downcast_ref() {
        Some(EntityMutableFetchError::NotSpawned(error)) => Some(error.entity()),
        _ => None,
    };
    let usual =
        FORGIVEN.with_borrow(|(entities, handler)| handler.filter(|_| lost.is_none_or(|it| !entities.contains(&it))));
    if let Some(handle) = usual {
        handle(error, context);
    }
}
