//! The classes of an app, for code that has only an entity.

use std::any::Any;

use bevy_ecs::archetype::Archetypes;
use bevy_ecs::component::{ComponentId, Components};
use bevy_ecs::prelude::*;
use statekit::host::ClassInfo;

#[cfg(feature = "save")]
use crate::erased::Erased;
use crate::state::find_class;

pub(crate) type Action = fn(&mut World, Entity);

/// What can be done to an object of one class.
#[derive(Clone, Copy)]
pub(crate) struct Entry {
    pub component: ComponentId,
    pub class: ClassInfo,
    /// What `call` runs.
    pub caller: &'static (dyn Any + Send + Sync),
    #[cfg(feature = "save")]
    pub objects: Erased,
    pub report: Action,
    pub mark: Action,
    pub start: Action,
    #[cfg(feature = "reflect")]
    pub start_later: Action,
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

/// Fails if an object has been spawned whose class has no plugin. The first of a class makes a new archetype.
pub(crate) fn check_plugins(
    (components, archetypes): (&Components, &Archetypes),
    registry: Res<Registry>,
    mut checked: Local<usize>,
) -> Result {
    if std::mem::replace(&mut *checked, archetypes.len()) == archetypes.len() {
        return Ok(());
    }
    let lacks_plugin =
        |class| registry.0.iter().all(|it| it.component != class) && archetypes.iter().any(|it| it.contains(class));
    match find_class(|class| components.get_id(class).is_some_and(lacks_plugin)) {
        Some(name) => {
            Err(format!("`{name}` has been spawned, but has no `ClassPlugin`; each subclass needs its own").into())
        }
        None => Ok(()),
    }
}
