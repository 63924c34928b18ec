//! The objects of one class, for code that does not know it.

use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use statekit::host::{AnyObject, ClassInfo};

use crate::class::{Class, state_of, state_of_mut};
use crate::state::Life;

pub(crate) type Lent<'a> = Vec<(Entity, &'a mut dyn AnyObject)>;
type Borrower<'f> = &'f mut dyn FnMut(Lent<'_>);
type Found<'a> = (&'a dyn AnyObject, Life);

/// Disabled objects count, and none is marked as changed unless that is said.
#[derive(Clone, Copy)]
pub(crate) struct Erased {
    pub class: ClassInfo,
    pub lend: fn(&mut World, Borrower<'_>),
    pub get: fn(&World, Entity) -> Option<Found<'_>>,
    pub set_life: fn(&mut World, Entity, Life),
    /// Lists the objects that have news, and marks them as changed.
    pub with_news: fn(&mut World) -> Vec<Entity>,
}

impl Erased {
    pub fn of<C: Class>() -> Self {
        Self {
            class: ClassInfo::of::<C>(),
            lend: |world, take| {
                let mut objects: Vec<_> = every::<C>(world).iter_mut(world).collect();
                take(objects.iter_mut().map(|(entity, it)| (*entity, it.bypass_change_detection() as _)).collect());
            },
            get: |world, entity| world.get::<C>(entity).map(|object| (object as _, state_of(object).life())),
            set_life: |world, entity, life| {
                world.get_mut::<C>(entity).into_iter().for_each(|mut object| state_of_mut(&mut *object).set_life(life));
            },
            with_news: |world| {
                let mut query = every::<C>(world);
                let with_news = query.iter_mut(world).filter(|(_, object)| state_of(&**object).has_news());
                let marked = |(entity, mut object): (Entity, Mut<C>)| {
                    object.set_changed();
                    entity
                };
                with_news.map(marked).collect()
            },
        }
    }
}

fn every<C: Class>(world: &mut World) -> QueryState<(Entity, &'static mut C), Allow<Disabled>> {
    world.query_filtered()
}
