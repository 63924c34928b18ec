//! Puts a class into an app.

use std::any::type_name;
use std::marker::PhantomData;

use bevy_app::{App, Last, Plugin, PreUpdate};
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{InternedScheduleLabel, ScheduleLabel};
use statekit::Machine;
use statekit::host::ClassInfo;

use crate::awake::Awake;
use crate::class::Class;
use crate::clone::Coming;
use crate::context::{Context, Fields, RunsWith, UsesFields};
use crate::filter::{Filters, check_filters, mark};
use crate::outbox::{Outbox, check_tick, report};
use crate::own::Owner;
use crate::pass::report_transitions;
use crate::registry::{Entry, Registry, check_plugins};
use crate::sets::{ClassSystems, StatekitSystems};
use crate::spawn::Waiting;
use crate::transition::{StateStamp, Transitioned};
use crate::update::{Pace, update_system};
use crate::{call, despawn, spawn};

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
    /// in `Update`. While that is paused, the class stands still. The compiler infers the context `X`.
    pub fn new<X: Context>(schedule: impl ScheduleLabel) -> Self
    where
        C: Machine<X> + RunsWith<X>,
    {
        Self {
            schedule: schedule.intern(),
            uses_real_time: false,
            min_batch_size: 4096,
            exits_on_despawn: false,
            install: |plugin, app| X::__with_fields(Installer(plugin, app)),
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

struct Installer<'a, C>(&'a ClassPlugin<C>, &'a mut App);

impl<C: RunsWith<X>, X: Context> UsesFields<X> for Installer<'_, C> {
    fn take<F: Fields<Context = X>>(self) {
        install::<C, F>(self.0, self.1);
    }
}

fn install<C: RunsWith<F::Context>, F: Fields>(plugin: &ClassPlugin<C>, app: &mut App) {
    if !app.is_plugin_added::<SharedPlugin>() {
        app.add_plugins(SharedPlugin);
    }
    register::<C, F>(app.world_mut());
    app.add_message::<Transitioned<C>>()
        .init_resource::<Outbox<C>>()
        .init_resource::<Waiting<C>>()
        .init_resource::<Coming<C>>()
        .insert_resource(Pace::<C>::new(plugin.uses_real_time, plugin.min_batch_size))
        .add_observer(check_tick::<C>)
        .add_observer(spawn::welcome::<C, F>)
        .add_observer(spawn::wake::<C, Disabled>)
        .add_observer(despawn::report_discarded::<C>)
        .add_observer(despawn::clean_up::<C, F::Context>);
    #[cfg(feature = "save")]
    app.init_resource::<crate::save::Rosters>().add_observer(crate::save::note_death::<C>);
    if plugin.exits_on_despawn {
        app.add_observer(despawn::exit_despawned::<C, F>);
    }

    let class = ClassSystems::of::<C>();
    let update = update_system::<C, F>().in_set(StatekitSystems::Update).in_set(class);
    #[cfg(feature = "inspect")]
    let update = {
        use crate::inspect::{is_running, watch};
        app.add_systems(Last, watch::<C, F>.after(StatekitSystems::Update).before(StatekitSystems::Report));
        update.run_if(is_running)
    };
    app.add_systems(plugin.schedule, update);
    app.add_systems(PreUpdate, spawn::start_waiting::<C, F>.in_set(StatekitSystems::Start).in_set(class));
    let report = (report_transitions::<C>, spawn::start_waiting::<C, F>, spawn::watch_disabling::<C>);
    let report = report.in_set(StatekitSystems::Report).in_set(class);
    app.add_systems(Last, report.after(StatekitSystems::Update));
}

fn register<C: RunsWith<F::Context>, F: Fields>(world: &mut World) {
    let owner = Owner::<F::Context>::of::<C>;
    world
        .try_register_required_components_with::<C, _>(|| Awake::<C>::NEW)
        .and_then(|()| world.try_register_required_components_with::<C, _>(StateStamp::<C>::blank))
        .and_then(|()| if F::HAS_OWN { world.try_register_required_components_with::<C, _>(owner) } else { Ok(()) })
        .unwrap_or_else(|_| panic!("add the `ClassPlugin` of `{}` before spawning any", type_name::<C>()));

    let entry = Entry {
        component: world.register_component::<C>(),
        class: ClassInfo::of::<C>(),
        caller: call::caller::<C, F>(),
        #[cfg(feature = "save")]
        objects: crate::erased::Erased::of::<C>(),
        report: report::<C>,
        mark: |world, entity| mark::<C>(world, &[entity]),
        start: spawn::start::<C, F>,
        #[cfg(feature = "reflect")]
        start_later: spawn::start_later::<C>,
        exit: despawn::exit::<C, F>,
    };
    world.resource_mut::<Registry>().0.push(entry);
}
