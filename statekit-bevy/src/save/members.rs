//! What a level is made of, from the tuple that names it.

use std::any::type_name;
use std::marker::PhantomData;

use bevy_ecs::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;
use statekit::bounds::Object;
use statekit::host::{self, AnyObject, ExtraFields, Hosting};
use statekit::save::Saved;
use variadics_please::all_tuples;

use crate::class::Class;
use crate::erased::Erased;
use crate::filter::OfClass;
use crate::registry::Registry;
use crate::state::Mapper;

/// Among the classes of a level, has the component `T` saved with each object, as in `(Guard, SavedComponent<Transform>)`.
///
/// It is saved under the name of its type, without the path. A restore removes it from an object that was saved without it.
pub struct SavedComponent<T>(PhantomData<T>);

/// A tuple of up to 16 of these: a class that is [`Saved`], an [`OfClass`], or a [`SavedComponent`].
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a tuple of classes that can be saved",
    note = "write a single class as `(Door,)`; each needs an `#[id]` field, and serde's traits on its state data",
    note = "name any other component as `SavedComponent<T>`; it needs `Clone` and serde's traits",
    note = "Bevy's own components, such as `Transform`, have serde's traits only with Bevy's feature `serialize`"
)]
pub trait SavedClasses {
    #[doc(hidden)]
    fn __gather(world: &World, members: &mut Members);
}

/// One part of that tuple.
pub trait Member {
    fn gather(world: &World, members: &mut Members);
}

#[derive(Default)]
pub struct Members {
    pub(super) classes: Vec<SavedClass>,
    pub(super) components: Vec<OtherComponent>,
}

impl Members {
    pub(super) fn of<L: SavedClasses>(world: &World) -> Self {
        let mut members = Self::default();
        L::__gather(world, &mut members);
        members
    }

    /// `T` is the class, or a trait that it has.
    fn add_class<T: Object + Saved + ?Sized>(&mut self, objects: Erased) {
        const IS_A_T: &str = "only classes that are a `T` are added as one";
        if self.classes.iter().all(|known| known.objects.class != objects.class) {
            self.classes.push(SavedClass {
                objects,
                shared: |object| Hosting::shared(host::cast::<T>(object).expect(IS_A_T)),
                exclusive: |object| Hosting::exclusive(host::cast_mut::<T>(object).expect(IS_A_T)),
            });
        }
    }
}

pub(super) struct SavedClass {
    pub objects: Erased,
    pub shared: fn(&dyn AnyObject) -> Hosting<'_>,
    pub exclusive: fn(&mut dyn AnyObject) -> Hosting<'_>,
}

/// Gives an entity a component as it was saved.
pub(super) type Insertion = Box<dyn FnOnce(&mut EntityWorldMut, &mut Mapper<'_>)>;

pub(super) struct OtherComponent {
    pub name: String,
    pub save: fn(&str, EntityRef, &mut Mapper<'_>, &mut Hosting<'_>),
    pub load: fn(&str, &mut ExtraFields<'_>) -> Result<Option<Insertion>, String>,
}

#[diagnostic::do_not_recommend]
impl<C: Class + Saved> Member for C {
    fn gather(_: &World, members: &mut Members) {
        members.add_class::<C>(Erased::of::<C>());
    }
}

impl<T: Object + Saved + ?Sized> Member for OfClass<T> {
    fn gather(world: &World, members: &mut Members) {
        let registered = world.get_resource::<Registry>().into_iter().flat_map(|registry| &registry.0);
        registered.filter(|entry| entry.class.is::<T>()).for_each(|entry| members.add_class::<T>(entry.objects));
    }
}

impl<T: Component + Clone + Serialize + DeserializeOwned> Member for SavedComponent<T> {
    fn gather(_: &World, members: &mut Members) {
        members.components.push(OtherComponent {
            name: disqualified::ShortName(type_name::<T>()).to_string(),
            // A list of one or none, since a component may itself be written as `null`.
            save: |name, entity, mapper, object| {
                let mut value = Vec::from_iter(entity.get::<T>().cloned());
                value.iter_mut().for_each(|value| T::map_entities(value, mapper));
                object.add_field(name, &value);
            },
            load: |name, fields| {
                let insertion = |mut value: Vec<T>| -> Insertion {
                    Box::new(move |entity, mapper| match value.pop() {
                        Some(mut value) => {
                            T::map_entities(&mut value, mapper);
                            entity.insert(value);
                        }
                        None => _ = entity.remove::<T>(),
                    })
                };
                Ok(fields.take(name)?.map(insertion))
            },
        });
    }
}

macro_rules! saved_classes {
    ($($M:ident),*) => {
        #[diagnostic::do_not_recommend]
        impl<$($M: Member),*> SavedClasses for ($($M,)*) {
            fn __gather(world: &World, members: &mut Members) {
                $($M::gather(world, members);)*
            }
        }
    };
}

all_tuples!(saved_classes, 1, 16, M);
