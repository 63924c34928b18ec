//! Maps the entities that a state holds. statekit knows them only as their bits.

use std::cell::Cell;

use bevy_ecs::entity::{Entity, EntityMapper, MapEntities};
use statekit::Stateful;
use statekit::host::{self, Engines, Maps, References};

use super::EntityState;

/// Maps each entity in the data, the lasting locals and the arguments of all its states, paused ones too.
///
/// Scenes and clones do so whether or not the field is marked `#[entities]`.
impl<C: Stateful> MapEntities for EntityState<C> {
    fn map_entities<E: EntityMapper>(&mut self, mapper: &mut E) {
        HAS_MAPPED.set(true);
        host::map_references(&mut self.state, &mut by_bits(|entity| mapper.get_mapped(entity)));
    }
}

thread_local! {
    static HAS_MAPPED: Cell<bool> = const { Cell::new(false) };
}

/// Tells whether `code` has mapped a state. Only so can it be told whether a class has marked that field `#[entities]`.
#[cfg(feature = "reflect")]
pub fn maps_a_state(code: impl FnOnce()) -> bool {
    HAS_MAPPED.set(false);
    code();
    HAS_MAPPED.get()
}

pub fn by_bits(mut map: impl FnMut(Entity) -> Entity) -> impl FnMut(u64) -> u64 {
    move |bits| map(Entity::from_bits(bits)).to_bits()
}

pub struct Mapper<'a>(pub &'a mut dyn FnMut(Entity) -> Entity);

impl EntityMapper for Mapper<'_> {
    fn get_mapped(&mut self, source: Entity) -> Entity {
        self.0(source)
    }

    fn set_mapped(&mut self, _: Entity, _: Entity) {}
}

/// The way in which a type that is `MapEntities` is mapped.
pub struct ByBevy;

impl<T: MapEntities> Maps<ByBevy, T> for Engines {
    fn map(value: &mut T, references: &mut References<'_>) {
        value.map_entities(&mut Mapper(&mut |entity| Entity::from_bits(references(entity.to_bits()))));
    }
}
