//! Moves objects that rest for long into tables of their own, so that those which are awake lie side by side.
//!
//! This only saves time: the [`Awake`] flag decides what is updated, in whichever table. Scattered objects cost a cache
//! miss each, and skipping the rest then gains nothing.

use std::marker::PhantomData;

use bevy_ecs::prelude::*;

use crate::class::Class;
use crate::rows::Awake;

/// Fewer objects than this fit in the cache wherever they lie.
const LEAST_OBJECTS: usize = 4096;
/// A move costs about as much as a scattered object loses in this many updates.
const UPDATES_BETWEEN_SWEEPS: u32 = 32;
/// So that a level which comes to rest all at once causes no long frame.
const MOVES_IN_AN_UPDATE: usize = 1024;

#[derive(Component)]
#[component(clone_behavior = Ignore)]
pub(crate) struct Shelved<C: Class>(PhantomData<C>);

#[derive(Resource)]
pub(crate) struct Shelf<C: Class> {
    /// Each entity, and whether it is to be shelved.
    moves: Vec<(Entity, bool)>,
    idle_updates: u32,
    class: PhantomData<C>,
}

impl<C: Class> Default for Shelf<C> {
    fn default() -> Self {
        Self { moves: Vec::new(), idle_updates: 0, class: PhantomData }
    }
}

pub(crate) fn tend<C: Class>(mut shelf: ResMut<Shelf<C>>, objects: Query<(), With<C>>, mut commands: Commands) {
    if shelf.moves.is_empty() {
        shelf.idle_updates = (shelf.idle_updates + 1) % UPDATES_BETWEEN_SWEEPS;
        if shelf.idle_updates == 0 && objects.count() >= LEAST_OBJECTS {
            commands.run_system_cached(sweep::<C>);
        }
    }
    let rest = shelf.moves.len().saturating_sub(MOVES_IN_AN_UPDATE);
    for (entity, shelves) in shelf.moves.drain(rest..) {
        match shelves {
            true => _ = commands.entity(entity).try_insert(Shelved::<C>(PhantomData)),
            false => _ = commands.entity(entity).try_remove::<Shelved<C>>(),
        }
    }
}

type Swept<C> = (Entity, Ref<'static, C>, &'static Awake<C>, Has<Shelved<C>>);

/// Lists the objects that have rested since the last sweep, and the shelved ones that are awake.
fn sweep<C: Class>(mut shelf: ResMut<Shelf<C>>, objects: Query<Swept<C>>) {
    objects.iter().for_each(|(entity, object, awake, is_shelved)| {
        if awake.0 == is_shelved && (is_shelved || !object.is_changed()) {
            shelf.moves.push((entity, !is_shelved));
        }
    });
}
