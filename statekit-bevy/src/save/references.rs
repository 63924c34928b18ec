//! An `Entity` means nothing in another world. So a saved object has a list of the ids that it names, and in the place of
//! each entity a *stand-in* that numbers an item of that list.

use std::any::type_name;
use std::borrow::Cow;
use std::collections::HashMap;

use bevy_ecs::entity::{EntityGeneration, EntityIndex};
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;

/// Gives an entity an id by which saved objects can name it, unless it is an object of the level and so has one.
///
/// Nothing of the entity itself is saved. It must be in the world again by the end of a restore's `spawn`.
#[derive(Component, Clone, Debug, PartialEq, Eq)]
pub struct SaveId(pub Cow<'static, str>);

impl SaveId {
    /// It must differ from the id of every object of the level.
    pub fn new(id: impl Into<Cow<'static, str>>) -> Self {
        Self(id.into())
    }
}

/// The name of the list among an object's fields. An entity that was despawned has no id there.
pub(super) const FIELD: &str = "entities";

/// No real entity gets so far.
const STAND_IN: EntityGeneration = EntityGeneration::from_bits(u32::MAX);

pub(super) fn stand_in(place: usize) -> Entity {
    let index = u32::try_from(place).ok().and_then(EntityIndex::from_raw_u32);
    Entity::from_index_and_generation(index.expect("there are no more entities than that"), STAND_IN)
}

/// What a stand-in stands for. Any other entity stays.
pub(super) fn resolve(entity: Entity, list: &[Entity]) -> Entity {
    list.get(entity.index_u32() as usize).filter(|_| entity.generation() == STAND_IN).copied().unwrap_or(entity)
}

/// Refuses a real entity among the stand-ins. To serde it is a plain number, so only its type gives it away.
pub(super) fn refuse_unmapped(written_by: &str, bits: u64) -> Result<(), String> {
    let is_entity = written_by.split(['<', '>', '&', ',', ' ']).any(|part| part == type_name::<Entity>());
    let is_real = |entity: Entity| entity != Entity::PLACEHOLDER && entity.generation() != STAND_IN;
    if is_entity && Entity::try_from_bits(bits).is_some_and(is_real) {
        return Err(
            "this `Entity` is not mapped, and would name something else after a restore; derive `MapEntities` on each \
            type around it with `#[entities]` on the field, and bound a type parameter, such as a subclass's `K`, by it"
                .into(),
        );
    }
    Ok(())
}

pub(super) fn entities_with_ids(world: &mut World) -> Vec<(Entity, String)> {
    let mut named = world.query_filtered::<(Entity, &SaveId), Allow<Disabled>>();
    named.iter(world).map(|(entity, SaveId(id))| (entity, id.to_string())).collect()
}

/// Fails with an id that two entities have.
pub(super) fn by_id(entities: &[(Entity, String)]) -> Result<HashMap<&str, Entity>, &str> {
    let mut by_id = HashMap::with_capacity(entities.len());
    for (entity, id) in entities {
        if by_id.insert(id.as_str(), *entity).is_some_and(|other| other != *entity) {
            return Err(id);
        }
    }
    Ok(by_id)
}
