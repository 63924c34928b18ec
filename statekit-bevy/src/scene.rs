//! Has a scene map the entities in an object's state, as Bevy does only for fields that are marked `#[entities]`.

use std::any::TypeId;

use bevy_ecs::entity::{EntityMapper, MapEntities};
use bevy_ecs::prelude::*;
use bevy_ecs::reflect::{ReflectComponent, ReflectComponentFns};
use bevy_ecs::relationship::RelationshipHookMode;
use bevy_reflect::{PartialReflect, TypeRegistry};
use statekit::{Stateful, host};

use crate::held::Hold;
use crate::state::{EntityState, maps_a_state};

/// What the class had registered.
#[derive(Clone)]
struct Original(ReflectComponent);

pub(crate) fn map_in_scenes<C: Stateful + 'static>(registry: &mut TypeRegistry) {
    let Some(class) = registry.get_mut(TypeId::of::<C>()) else { return };
    let Some(original) = class.data::<ReflectComponent>().cloned() else { return };
    let functions =
        ReflectComponentFns { apply_or_insert_mapped: insert_mapped::<C>, ..original.fn_pointers().clone() };
    class.insert(ReflectComponent::new(functions));
    class.insert(Original(original));
}

fn insert_mapped<C: Stateful + 'static>(
    entity: &mut EntityWorldMut,
    value: &dyn PartialReflect,
    registry: &TypeRegistry,
    mut mapper: &mut dyn EntityMapper,
    mode: RelationshipHookMode,
) {
    let Original(original) = registry.get_type_data(TypeId::of::<C>()).expect("it was registered beside this function");
    let hold = entity.world_scope(Hold::begin);
    if !maps_a_state(|| original.apply_or_insert_mapped(entity, value, registry, mapper, mode))
        && let Some(mut object) = original.reflect_mut(&mut *entity)
        && let Some(state) = object.as_any_mut().downcast_mut().and_then(host::wrapper_mut::<EntityState<C>>)
    {
        state.map_entities(&mut mapper);
    }
    entity.world_scope(|world| hold.leave_waiting(world));
}
