//! Queries by state and by class, through a marker component for each that the app asks for.

use std::marker::PhantomData;

use bevy_app::App;
use bevy_ecs::component::{ComponentId, Components};
use bevy_ecs::prelude::*;
use statekit::StateType;
use statekit::bounds::Object;
use statekit::host::{ClassInfo, Family};

use crate::class::Class;
use crate::registry::{self, Registry};

/// A query filter for the objects whose current state, or that of a live region, is `S` or extends it. It matches
/// subclasses too, and needs [`add_state_filter`](StateFilterAppExt::add_state_filter).
pub type WithState<S> = With<StateMarker<S>>;

/// The opposite of [`WithState`].
pub type WithoutState<S> = Without<StateMarker<S>>;

/// The component behind [`WithState`], for `Has`, `Added` and observers. Only the plugin inserts and removes it.
#[derive(Component)]
// A transition then moves no table row, and objects keep their order.
#[component(storage = "SparseSet", immutable, clone_behavior = Ignore)]
#[require(Marked)]
pub struct StateMarker<S: StateType + 'static>(PhantomData<fn() -> S>);

/// A query filter for the objects of a class and of all its subclasses, as in `WithClass<dyn EnemyClass>`. It needs
/// [`add_class_filter`](StateFilterAppExt::add_class_filter).
pub type WithClass<T> = With<OfClass<T>>;

/// The component behind [`WithClass`]. Among the classes of a saved level, it names all that have the trait `T`.
#[derive(Component)]
#[component(storage = "SparseSet", immutable, clone_behavior = Ignore)]
#[require(Marked)]
pub struct OfClass<T: ?Sized + 'static>(PhantomData<fn(&T)>);

/// That a component requires this is what tells it for a marker, whatever its state.
#[derive(Component, Default)]
#[component(storage = "SparseSet", clone_behavior = Ignore)]
struct Marked;

#[derive(Clone, Copy)]
struct Filter {
    test: Test,
    marker: ComponentId,
    insert: fn(&mut EntityWorldMut),
}

#[derive(Clone, Copy)]
enum Test {
    State(Family),
    Class(fn(ClassInfo) -> bool),
}

impl Test {
    fn applies_to<C: Class>(self) -> bool {
        match self {
            Self::State(family) => family.belongs_to::<C>(),
            Self::Class(test) => test(ClassInfo::of::<C>()),
        }
    }

    /// For an object to whose class it applies.
    fn holds<C: Class>(self, object: &C) -> bool {
        if let Self::State(family) = self { family.contains(object.state()) } else { true }
    }
}

#[derive(Resource, Default)]
pub(crate) struct Filters(Vec<Filter>);

/// Adds [`add_state_filter`](Self::add_state_filter) to an `App`.
pub trait StateFilterAppExt {
    /// Makes [`WithState<S>`] work, for every class that declares or inherits `S`. A second call does nothing.
    fn add_state_filter<S: StateType<Ids: 'static> + 'static>(&mut self) -> &mut Self;

    /// Makes [`WithClass<T>`] work, where `T` is a `dyn` class trait. A second call does nothing.
    fn add_class_filter<T: Object + ?Sized>(&mut self) -> &mut Self;
}

impl StateFilterAppExt for App {
    fn add_state_filter<S: StateType<Ids: 'static> + 'static>(&mut self) -> &mut Self {
        let insert = |entity: &mut EntityWorldMut| _ = entity.insert(StateMarker::<S>(PhantomData));
        add_filter::<StateMarker<S>>(self.world_mut(), Test::State(Family::of::<S>()), insert);
        self
    }

    fn add_class_filter<T: Object + ?Sized>(&mut self) -> &mut Self {
        let insert = |entity: &mut EntityWorldMut| _ = entity.insert(OfClass::<T>(PhantomData));
        add_filter::<OfClass<T>>(self.world_mut(), Test::Class(ClassInfo::is::<T>), insert);
        self
    }
}

fn add_filter<M: Component>(world: &mut World, test: Test, insert: fn(&mut EntityWorldMut)) {
    let marker = world.register_component::<M>();
    let filters = &mut world.get_resource_or_init::<Filters>().into_inner().0;
    if filters.iter().all(|filter| filter.marker != marker) {
        filters.push(Filter { test, marker, insert });
        mark_existing(world);
    }
}

fn mark_existing(world: &mut World) {
    let Some(Registry(classes)) = world.get_resource() else { return };
    let archetypes = world.archetypes().iter().filter(|it| classes.iter().any(|class| it.contains(class.component)));
    for entity in archetypes.flat_map(|it| it.entities()).map(|it| it.id()).collect::<Vec<_>>() {
        registry::for_each_object(world, entity, |class| class.mark);
    }
}

/// Gives each of these entities the markers of its object, or none if it has lost that.
pub(crate) fn mark<C: Class>(world: &mut World, entities: &[Entity]) {
    let filters = world.resource::<Filters>().0.iter().copied();
    let filters: Vec<_> = filters.filter(|filter| filter.test.applies_to::<C>()).collect();
    for &entity in entities.iter().filter(|_| !filters.is_empty()) {
        for filter in &filters {
            // An observer of the last marker may have despawned it.
            let Ok(mut entity) = world.get_entity_mut(entity) else { break };
            let is_inside = entity.get::<C>().is_some_and(|object| filter.test.holds(object));
            match (is_inside, entity.contains_id(filter.marker)) {
                (true, false) => (filter.insert)(&mut entity),
                (false, true) => _ = entity.remove_by_id(filter.marker),
                _ => {}
            }
        }
    }
}

/// Fails if a query names a marker that was not asked for, since that query would match nothing and say nothing.
pub(crate) fn check_filters(components: &Components, filters: Res<Filters>, mut checked: Local<usize>) -> Result {
    if std::mem::replace(&mut *checked, components.num_registered()) == components.num_registered() {
        return Ok(());
    }
    let Some(marked) = components.component_id::<Marked>() else { return Ok(()) };
    let mut markers =
        components.iter_registered().filter(|it| it.required_components().iter_ids().any(|id| id == marked));
    match markers.find(|marker| filters.0.iter().all(|filter| filter.marker != marker.id())) {
        Some(marker) => {
            let name = marker.name();
            Err(format!("a query filters by `{name}`; call `app.add_state_filter::<S>()` for a state, or `add_class_filter` for a class").into())
        }
        None => Ok(()),
    }
}
