//! The classes of an app, for code that has only an entity.

use bevy_ecs::component::ComponentId;
use bevy_ecs::prelude::*;

type Action = fn(&mut World, Entity);

/// What can be done to an object of one class.
#[derive(Clone, Copy)]
pub(crate) struct Entry {
    pub component: ComponentId,
    pub report: Action,
    pub mark: Action,
    #[cfg(feature = "save")]
    pub start: Action,
    pub exit: Action,
}

#[derive(Resource, Default)]
pub(crate) struct Registry(pub Vec<Entry>);

/// Acts on each object of the entity, for as long as that exists.
pub(crate) fn for_each_object(world: &mut World, entity: Entity, action: fn(&Entry) -> Action) {
    let mut place = 0;
    while let Some(&entry) = world.get_resource::<Registry>().and_then(|registry| registry.0.get(place)) {
        if world.get_entity(entity).is_ok_and(|entity| entity.contains_id(entry.component)) {
            action(&entry)(world, entity);
        }
        place += 1;
    }
}

pub(crate) fn report(world: &mut World, entity: Entity) {
    for_each_object(world, entity, |entry| entry.report);
}
