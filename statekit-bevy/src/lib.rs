//! [statekit]'s classes as Bevy components.
//!
//! Give a class an [`EntityState`] as its `#[state]` field, and add a [`ClassPlugin`] for it.
//!
//! | To | Use |
//! |---|---|
//! | reach the world from a handler | a [`context`] |
//! | call a handler from a system | [`Contexts`] |
//! | query by state | [`WithState`], [`WithoutState`], [`StateChanged`] |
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

mod batch;
mod class;
mod context;
mod despawn;
mod filter;
#[cfg(feature = "inspect")]
mod inspect;
mod outbox;
mod pass;
mod plugin;
mod registry;
mod rows;
#[cfg(feature = "save")]
mod save;
mod shelf;
mod spawn;
mod state;
#[cfg(feature = "asset")]
mod table;
mod transition;
mod update;

pub use class::Class;
pub use context::{Context, ContextSupply, Contexts, RunsWith};
pub use despawn::ExitAndDespawnExt;
pub use filter::{StateFilterAppExt, StateMarker, WithState, WithoutState};
#[cfg(feature = "inspect")]
pub use inspect::{InspectorPlugin, StateInspector};
pub use pass::report_transitions;
pub use plugin::{ClassPlugin, ClassSystems, StatekitSystems};
#[cfg(feature = "save")]
pub use save::{LevelWorldExt, SavedClasses};
pub use state::EntityState;
pub use statekit_bevy_macros::context;
#[cfg(feature = "inspect")]
pub use statekit_inspect;
#[cfg(feature = "asset")]
pub use table::{LoadedTable, TableAsset, TablePlugin};
pub use transition::{StateChanged, StateStamp, Transitioned};

/// What a game needs. No name in it is also in Bevy's prelude.
pub mod prelude {
    pub use statekit::{Id, Stateful};

    #[cfg(feature = "save")]
    pub use crate::LevelWorldExt;
    pub use crate::{
        ClassPlugin, ClassSystems, Contexts, EntityState, ExitAndDespawnExt, StateChanged, StateFilterAppExt,
        StateMarker, StatekitSystems, Transitioned, WithState, WithoutState,
    };
    #[cfg(feature = "asset")]
    pub use crate::{LoadedTable, TablePlugin};
}

/// What generated code names.
#[doc(hidden)]
pub mod __private {
    pub use bevy_ecs::entity::Entity;
    pub use bevy_ecs::system::SystemParamItem;

    pub use crate::context::{AnyLifetime, NotReadOnly, Probe};
}

#[cfg(all(doctest, feature = "reflect", feature = "save", feature = "asset", feature = "inspect"))]
#[doc = include_str!("../../docs/bevy.md")]
mod manual {}
