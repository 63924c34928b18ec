//! Puts a class into an app.

use std::any::{TypeId, type_name};
use std::marker::PhantomData;

use bevy_app::{App, Last, Plugin};
use bevy_ecs::error::ErrorContext;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{InternedScheduleLabel, ScheduleLabel};
use bevy_ecs::system::RegisteredSystemError;
use statekit::Machine;

use crate::class::Class;
use crate::context::{Context, RunsWith};
use crate::filter::{Filters, check_filters, mark};
use crate::outbox::{Outbox, check_tick, report};
use crate::pass::report_transitions;
use crate::registry::{Entry, Registry, check_plugins};
use crate::rows::Awake;
use crate::shelf::{Shelf, tend};
use crate::transition::{StateStamp, Transitioned};
use crate::update::{Pace, update_system};
use crate::{despawn, spawn};

/// The systems of all classes.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum StatekitSystems {
    /// Updates objects and reports their transitions, in the schedule of each [`ClassPlugin`].
    Update,
    /// Reports the transitions that other systems have caused since, in `Last`.
    Report,
}

/// The systems of one class, for ordering it against another.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ClassSystems(TypeId);

impl ClassSystems {
    /// Those of the class `C`.
    pub fn of<C: Class>() -> Self {
        Self(TypeId::of::<C>())
    }
}

/// Starts the objects of the class `C` as they spawn, updates them, and reports their transitions.
///
/// Add it before any is spawned. Each subclass is a component of its own, and needs its own plugin. The app also needs
/// Bevy's `TimePlugin`, which `DefaultPlugins` and `MinimalPlugins` have.
pub struct ClassPlugin<C> {
    schedule: InternedScheduleLabel,
    uses_real_time: bool,
    min_batch_size: usize,
    exits_on_despawn: bool,
    /// Knows the context, so that the plugin's type need not name it.
    install: fn(&Self, &mut App),
    class: PhantomData<fn() -> C>,
}

impl<C: Class> ClassPlugin<C> {
    /// Updates the class in this schedule, by that schedule's `Time`: the fixed step in `FixedUpdate`, and virtual time
    /// in `Update`. The compiler infers the context `X`.
    pub fn new<X: Context>(schedule: impl ScheduleLabel) -> Self
    where
        C: Machine<X> + RunsWith<X>,
    {
        Self {
            schedule: schedule.intern(),
            uses_real_time: false,
            min_batch_size: 4096,
            exits_on_despawn: false,
            install: install::<C, X>,
            class: PhantomData,
        }
    }

    /// Uses `Time<Real>`, which goes on while the game is paused. It is for schedules that run once in a frame.
    pub fn with_real_time(self) -> Self {
        Self { uses_real_time: true, ..self }
    }

    /// Sets how many objects must be awake for each thread that is used, 4,096 by default. Lower it for handlers that
    /// take long. `usize::MAX` keeps to one thread.
    pub fn with_min_batch_size(self, objects: usize) -> Self {
        Self { min_batch_size: objects.max(1), ..self }
    }

    /// Runs the exit hooks of an object however it is despawned.
    ///
    /// Their commands are applied once the entity is gone, so those aimed at it must be the `try_` kind. With
    /// [`exit_and_despawn`](crate::ExitAndDespawnExt::exit_and_despawn) they need not be.
    pub fn exit_on_despawn(self) -> Self {
        Self { exits_on_despawn: true, ..self }
    }
}

impl<C: Class> Plugin for ClassPlugin<C> {
    fn build(&self, app: &mut App) {
        (self.install)(self, app);
    }
}

/// What all classes share.
struct SharedPlugin;

impl Plugin for SharedPlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<Registry>().init_resource::<Filters>();
        app.add_systems(Last, (check_filters, check_plugins).in_set(StatekitSystems::Report));
    }
}

fn install<C: RunsWith<X>, X: Context>(plugin: &ClassPlugin<C>, app: &mut App) {
    if !app.is_plugin_added::<SharedPlugin>() {
        app.add_plugins(SharedPlugin);
    }
    register::<C, X>(app.world_mut());
    app.add_message::<Transitioned<C>>()
        .init_resource::<Outbox<C>>()
        .init_resource::<Shelf<C>>()
        .insert_resource(Pace::<C>::new(plugin.uses_real_time, plugin.min_batch_size))
        .add_observer(check_tick::<C>)
        .add_observer(spawn::welcome::<C>)
        .add_observer(spawn::start_inserted::<C, X>)
        .add_observer(despawn::report_discarded::<C>)
        .add_observer(despawn::clean_up::<C>);
    if plugin.exits_on_despawn {
        app.add_observer(despawn::exit_despawned::<C, X>);
    }

    let class = ClassSystems::of::<C>();
    let update =
        (update_system::<C, X>(), tend::<C>).chain_ignore_deferred().in_set(StatekitSystems::Update).in_set(class);
    #[cfg(feature = "inspect")]
    let update = {
        use crate::inspect::{is_running, watch};
        app.add_systems(Last, watch::<C, X>.after(StatekitSystems::Update).before(StatekitSystems::Report));
        update.run_if(is_running)
    };
    app.add_systems(plugin.schedule, update);
    let report = (report_transitions::<C>, spawn::watch_disabling::<C>).in_set(StatekitSystems::Report).in_set(class);
    app.add_systems(Last, report.after(StatekitSystems::Update));
}

fn register<C: RunsWith<X>, X: Context>(world: &mut World) {
    world
        .try_register_required_components_with::<C, _>(Awake::<C>::yes)
        .and_then(|()| world.try_register_required_components_with::<C, _>(StateStamp::<C>::blank))
        .unwrap_or_else(|_| panic!("add the `ClassPlugin` of `{}` before spawning any", type_name::<C>()));

    let entry = Entry {
        component: world.register_component::<C>(),
        report: report::<C>,
        mark: |world, entity| mark::<C>(world, &[entity]),
        #[cfg(feature = "save")]
        start: |world, entity| run(world, spawn::start::<C, X>, entity),
        exit: |world, entity| run(world, despawn::exit::<C, X>, entity),
    };
    world.resource_mut::<Registry>().0.push(entry);
}

/// Runs a system for one object. It is skipped, or fails, as it would in a schedule.
fn run<M>(world: &mut World, system: impl IntoSystem<In<Entity>, (), M> + 'static, entity: Entity) {
    match world.run_system_cached_with(system, entity) {
        Ok(()) | Err(RegisteredSystemError::Skipped(_)) => {}
        Err(error) => {
            world.fallback_error_handler()(error.into(), ErrorContext::Command { name: type_name::<M>().into() });
        }
    }
}
