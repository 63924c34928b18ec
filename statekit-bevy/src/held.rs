//! Keeps new objects from being started while their state may yet be changed.

use bevy_ecs::prelude::*;

#[cfg(any(feature = "save", feature = "reflect"))]
use crate::registry::{Action, Entry, for_each_object};

/// While this exists, new objects are listed in it and not started.
#[derive(Resource, Default)]
pub(crate) struct Held(pub Vec<Entity>);

/// The objects that are inserted between its beginning and its end.
#[cfg(any(feature = "save", feature = "reflect"))]
pub(crate) struct Hold {
    outer: Option<Held>,
}

#[cfg(any(feature = "save", feature = "reflect"))]
impl Hold {
    pub fn begin(world: &mut World) -> Self {
        let outer = world.get_resource_mut::<Held>().map(|mut held| std::mem::take(&mut *held));
        world.init_resource::<Held>();
        Self { outer }
    }

    /// Starts those that still have to be, unless an outer hold goes on.
    #[cfg(feature = "save")]
    pub fn end(self, world: &mut World) {
        self.finish(world, |class| class.start);
    }

    /// The same for those of a scene, whose other components and children have yet to come.
    #[cfg(feature = "reflect")]
    pub fn leave_waiting(self, world: &mut World) {
        self.finish(world, |class| class.start_later);
    }

    fn finish(self, world: &mut World, action: fn(&Entry) -> Action) {
        let Held(held) = world.remove_resource().unwrap_or_default();
        match self.outer {
            Some(Held(mut outer)) => {
                outer.extend(held);
                world.insert_resource(Held(outer));
            }
            None => held.into_iter().for_each(|entity| for_each_object(world, entity, action)),
        }
    }
}
