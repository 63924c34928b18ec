//! Captures and restores the objects of a world.

use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemState;
use statekit::save::{Report, SaveError, SaveGame, Saved};
use variadics_please::all_tuples;

use crate::class::{Class, state_of};
use crate::registry::{self, for_each_object};
use crate::spawn::Held;

/// Adds the saving of levels to a `World`. `L` is a tuple of classes, such as `(Door, Enemy, Enemy<Archer>)`.
pub trait LevelWorldExt {
    /// Records every object of these classes under `level`, as [`SaveGame::capture`] does.
    fn capture_level<L: SavedClasses>(&mut self, save: &mut SaveGame, level: &str) -> Result<(), SaveError>;

    /// Calls `spawn` to make the level's objects, and then restores every object of these classes, as
    /// [`SaveGame::restore`] does. Of those that `spawn` made, only the ones that were not restored are started.
    ///
    /// To restore objects that exist already, pass `|_| {}`.
    ///
    /// # Errors
    ///
    /// If any object does not fit the save. None is restored then, and all that `spawn` made are started.
    fn restore_level<L: SavedClasses>(
        &mut self,
        save: &SaveGame,
        level: &str,
        spawn: impl FnOnce(&mut World),
    ) -> Result<Report, SaveError>;

    /// Like [`restore_level`](Self::restore_level), but an object that does not fit is skipped, as by
    /// [`SaveGame::restore_partly`].
    fn restore_level_partly<L: SavedClasses>(
        &mut self,
        save: &SaveGame,
        level: &str,
        spawn: impl FnOnce(&mut World),
    ) -> Result<Report, SaveError>;
}

impl LevelWorldExt for World {
    fn capture_level<L: SavedClasses>(&mut self, save: &mut SaveGame, level: &str) -> Result<(), SaveError> {
        self.flush();
        L::__lend(self, |objects| save.capture(level, objects))
    }

    fn restore_level<L: SavedClasses>(
        &mut self,
        save: &SaveGame,
        level: &str,
        spawn: impl FnOnce(&mut World),
    ) -> Result<Report, SaveError> {
        restore::<L, _>(self, spawn, |objects| save.restore(level, objects))
    }

    fn restore_level_partly<L: SavedClasses>(
        &mut self,
        save: &SaveGame,
        level: &str,
        spawn: impl FnOnce(&mut World),
    ) -> Result<Report, SaveError> {
        restore::<L, _>(self, spawn, |objects| save.restore_partly(level, objects))
    }
}

fn restore<L: SavedClasses, R>(
    world: &mut World,
    spawn: impl FnOnce(&mut World),
    restore: impl FnOnce(Vec<&mut dyn Saved>) -> R,
) -> R {
    world.flush();
    let outer = world.remove_resource::<Held>();
    world.init_resource::<Held>();
    spawn(world);
    world.flush();
    let Held(held) = world.remove_resource().unwrap_or_default();

    // From here on, only the restored ones have news.
    report::<L>(world);
    let result = L::__lend(world, restore);
    report::<L>(world);

    match outer {
        Some(Held(outer)) => world.insert_resource(Held([outer, held].concat())),
        None => held.into_iter().for_each(|entity| for_each_object(world, entity, |class| class.start)),
    }
    result
}

fn report<L: SavedClasses>(world: &mut World) {
    let mut entities = Vec::new();
    L::__list_news(world, &mut entities);
    entities.into_iter().for_each(|entity| registry::report(world, entity));
}

/// A tuple of up to 16 classes that are [`Saved`].
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a tuple of classes that can be saved",
    note = "write a single class as `(Door,)`; each needs an `#[id]` field, and serde's traits on its state data"
)]
pub trait SavedClasses {
    /// It marks no object as changed.
    #[doc(hidden)]
    fn __lend<R>(world: &mut World, take: impl FnOnce(Vec<&mut dyn Saved>) -> R) -> R;

    /// Lists the objects that have news, and marks them as changed.
    #[doc(hidden)]
    fn __list_news(world: &mut World, entities: &mut Vec<Entity>);
}

fn list_news<C: Class>(world: &mut World, entities: &mut Vec<Entity>) {
    for (entity, mut object) in world.query_filtered::<(Entity, &mut C), Allow<Disabled>>().iter_mut(world) {
        if state_of(&*object).has_news() {
            object.set_changed();
            entities.push(entity);
        }
    }
}

macro_rules! saved_classes {
    ($(($C:ident, $objects:ident)),*) => {
        #[diagnostic::do_not_recommend]
        impl<$($C: Class + Saved),*> SavedClasses for ($($C,)*) {
            fn __lend<R>(world: &mut World, take: impl FnOnce(Vec<&mut dyn Saved>) -> R) -> R {
                let mut queries = SystemState::<($(Query<&mut $C, Allow<Disabled>>,)*)>::new(world);
                let ($($objects,)*) = queries.get_mut(world).expect("a query is always valid");
                $(let mut $objects: Vec<_> = $objects.into_iter().collect();)*
                let mut all: Vec<&mut dyn Saved> = Vec::new();
                $(all.extend($objects.iter_mut().map(|it| it.bypass_change_detection() as &mut dyn Saved));)*
                take(all)
            }

            fn __list_news(world: &mut World, entities: &mut Vec<Entity>) {
                $(list_news::<$C>(world, entities);)*
            }
        }
    };
}

all_tuples!(saved_classes, 1, 16, C, objects);
