//! [statekit]'s classes as Bevy components.
//!
//! Give a class an [`EntityState`] as its `#[state]` field, and add a [`ClassPlugin`] for it.
//!
//! ```
//! use bevy::prelude::*;
//! use statekit_bevy::prelude::*;
//!
//! #[derive(Component, Stateful, Default)]
//! struct Door {
//!     #[state]
//!     state: EntityState<Self>,
//! }
//!
//! #[statekit::states]
//! mod door {
//!     #[state(initial)]
//!     impl Closed for super::Door {}
//!
//!     #[state(after(5.0, Closed))]
//!     impl Opened for super::Door {}
//! }
//!
//! fn open(mut doors: Query<&mut Door>) {
//!     doors.iter_mut().for_each(|mut it| it.goto(door::Opened));
//! }
//!
//! fn main() {
//!     let mut app = App::new();
//!     app.add_plugins((MinimalPlugins, ClassPlugin::<Door>::new(Update))).add_systems(Startup, open);
//!     let entity = app.world_mut().spawn(Door::default()).id();
//!     app.update();
//!     assert_eq!(app.world().get::<Door>(entity).unwrap().state.name(), "Opened");
//! }
//! ```
//!
//! | To | Use |
//! |---|---|
//! | reach the world from a handler | a [`context`] |
//! | call a handler from another object or a system | [`CallExt::call`], [`Contexts`] |
//! | query by state or class | [`WithState`], [`WithoutState`], [`StateChanged`], [`WithClass`] |
//! | hear of transitions | [`Transitioned`] |
//! | run `exit` on a despawn | [`ExitAndDespawnExt`], [`ClassPlugin::exit_on_despawn`] |
//!
//! # Features
//!
//! | Feature | Adds |
//! |---|---|
//! | `reflect`, by default | `Reflect` for [`EntityState`], and `serde` |
//! | `serde` | `Serialize` and `Deserialize` for it |
//! | `save` | `LevelWorldExt`, which captures and restores levels |
//! | `asset` | `TablePlugin`, which loads designer tables as assets |
//! | `inspect` | `InspectorPlugin`, which serves the inspector |
#![warn(missing_docs)]

mod access;
mod awake;
mod batch;
mod call;
mod class;
mod clone;
mod columns;
#[allow(missing_docs, reason = "public only through `__private`")]
mod context;
mod debts;
mod despawn;
#[cfg(feature = "save")]
mod erased;
mod filter;
mod held;
#[cfg(feature = "inspect")]
mod inspect;
mod outbox;
#[allow(missing_docs, reason = "public only through `__private`")]
mod own;
mod pass;
mod plugin;
#[cfg(feature = "reflect")]
mod reflect;
mod registry;
mod rows;
#[cfg(feature = "save")]
mod save;
#[cfg(feature = "reflect")]
mod scene;
mod sets;
mod spawn;
mod state;
#[allow(missing_docs, reason = "public only through `__private`")]
mod supply;
#[cfg(feature = "asset")]
mod table;
mod transition;
mod update;

pub use call::CallExt;
pub use class::Class;
pub use context::{Context, RunsWith};
pub use despawn::ExitAndDespawnExt;
pub use filter::{OfClass, StateFilterAppExt, StateMarker, WithClass, WithState, WithoutState};
#[cfg(feature = "inspect")]
pub use inspect::{InspectorPlugin, StateInspector};
pub use own::{Own, Owner};
pub use pass::report_transitions;
pub use plugin::ClassPlugin;
#[cfg(feature = "save")]
pub use save::{LevelWorldExt, Restored, SaveId, SavedClasses, SavedComponent};
pub use sets::{ClassSystems, StatekitSystems};
pub use state::EntityState;
pub use statekit_bevy_macros::context;
#[cfg(feature = "inspect")]
pub use statekit_inspect;
pub use supply::{ContextSupply, Contexts};
#[cfg(feature = "asset")]
pub use table::{LoadedTable, TableAsset, TablePlugin};
pub use transition::{StateChanged, StateStamp, Transitioned};

/// What a game needs. No name in it is also in Bevy's prelude.
pub mod prelude {
    pub use statekit::{Id, Stateful};

    pub use crate::{
        CallExt, ClassPlugin, ClassSystems, Contexts, EntityState, ExitAndDespawnExt, OfClass, StateChanged,
        StateFilterAppExt, StateMarker, StatekitSystems, Transitioned, WithClass, WithState, WithoutState,
    };
    #[cfg(feature = "save")]
    pub use crate::{LevelWorldExt, Restored, SaveId, SavedComponent};
    #[cfg(feature = "asset")]
    pub use crate::{LoadedTable, TablePlugin};
}

/// What generated code names.
#[doc(hidden)]
pub mod __private {
    pub use bevy_ecs::entity::Entity;
    pub use bevy_ecs::query::{With, Without};
    pub use bevy_ecs::system::{SystemParam, SystemParamItem};
    pub use bevy_ecs::world::World;

    pub use crate::context::{Fields, NotReadOnly, OwnItem, Probe, UsesFields, lack_of};
    pub use crate::own::OwnFields;
    pub use crate::supply::{AnyLifetime, OwningLender, PlainLender};
}

#[cfg(all(doctest, feature = "reflect", feature = "save", feature = "asset", feature = "inspect"))]
mod manual {
    #[doc = include_str!("../../docs/guide/bevy.md")]
    mod guide {}

    #[doc = include_str!("../../docs/reference/bevy.md")]
    mod reference {}
}
