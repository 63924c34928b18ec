//! Maps the entities in the clone of an object. Bevy maps only fields that are marked `#[entities]`, and those before it
//! may know the clones of the entity's children.

use std::marker::PhantomData;

use bevy_ecs::entity::{ComponentCloneCtx, EntityHashMap, EntityMapper, MapEntities, SourceComponent};
use bevy_ecs::prelude::*;

use crate::class::{Class, state_of_mut};
use crate::state::Mapper;

/// The clone that is about to be inserted, and what takes the place of each entity that it names.
#[derive(Resource)]
pub(crate) struct Coming<C: Class>(Option<(Entity, EntityHashMap<Entity>)>, PhantomData<C>);

impl<C: Class> Default for Coming<C> {
    fn default() -> Self {
        Self(None, PhantomData)
    }
}

impl<C: Class> Coming<C> {
    pub fn finish(&mut self, entity: Entity, object: &mut C) {
        if let Some((_, mut table)) = self.0.take().filter(|(target, _)| *target == entity) {
            map(object, &mut table);
        }
    }
}

/// Bevy lends its mapper once it knows all clones, but before it has inserted any component.
pub(crate) fn prepare<C: Class>(_: &SourceComponent, cloning: &mut ComponentCloneCtx) {
    let (source, target) = (cloning.source(), cloning.target());
    cloning.queue_deferred(move |world, mapper| {
        let (Some(mut original), mut table) = (world.get_mut::<C>(source), EntityHashMap::new()) else { return };
        let note = &mut |entity| *table.entry(entity).insert(mapper.get_mapped(entity)).key();
        map(original.bypass_change_detection(), &mut Mapper(note));
        world.resource_mut::<Coming<C>>().0 = Some((target, table));
    });
}

fn map<C: Class>(object: &mut C, mapper: &mut impl EntityMapper) {
    C::map_entities(object, mapper);
    state_of_mut(object).map_entities(mapper);
}
