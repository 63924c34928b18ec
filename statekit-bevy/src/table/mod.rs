//! Designer tables as assets.

mod asset;
#[cfg(feature = "inspect")]
mod editor;

use std::fmt::Display;
use std::ops::Deref;
use std::sync::Arc;

use bevy_app::{App, Plugin, PreUpdate};
use bevy_asset::{AssetApp, AssetPath, AssetServer, AssetTrackingSystems, Assets};
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use statekit::save::StateTable;

pub use self::asset::TableAsset;
use self::asset::{Followed, Parse, TableLoader};
use crate::class::Class;
use crate::sets::StatekitSystems;

/// Loads the table that gives each state of the class `C` a `P`, and keeps [`LoadedTable`] in step with its file.
///
/// `R` is the table's `Rules`, if it has any.
///
/// Add it after Bevy's `AssetPlugin`. Edits are seen if Bevy's feature `file_watcher` is on. After an edit with
/// mistakes, Bevy logs them all, and the old table stays in use.
pub struct TablePlugin<C, P, R = ()> {
    path: AssetPath<'static>,
    parse: Parse<C, P, R>,
    /// Knows more of `P` than the plugin does.
    add_editor: Option<fn(&mut App, &AssetPath)>,
}

impl<C: Class, P, R> TablePlugin<C, P, R> {
    /// `path` is an asset's. `parse` chooses the format, as in `|text| toml::from_str(text)`.
    pub fn new<E: Display>(
        path: impl Into<AssetPath<'static>>,
        parse: impl Fn(&str) -> Result<StateTable<C, P, R>, E> + Send + Sync + 'static,
    ) -> Self {
        Self {
            path: path.into(),
            parse: Arc::new(move |text| parse(text).map_err(|error| error.to_string())),
            add_editor: None,
        }
    }

    /// Lets the page of an [`InspectorPlugin`](crate::InspectorPlugin) edit the table, which must be a TOML or JSON
    /// file in the asset folder.
    #[cfg(feature = "inspect")]
    pub fn editable(self) -> Self
    where
        P: Clone + serde::de::DeserializeOwned + schemars::JsonSchema + Send + Sync + 'static,
        R: Clone + statekit_inspect::EditableRules + Sync,
    {
        Self { add_editor: Some(editor::add::<C, P, R>), ..self }
    }
}

impl<C: Class, P: Send + Sync + 'static, R: Send + Sync + 'static> Plugin for TablePlugin<C, P, R> {
    fn build(&self, app: &mut App) {
        assert!(app.world().contains_resource::<AssetServer>(), "add `AssetPlugin` before a `TablePlugin`");
        app.init_asset::<TableAsset<C, P, R>>().register_asset_loader(TableLoader(self.parse.clone()));
        let handle = app.world().resource::<AssetServer>().load(self.path.clone());
        app.insert_resource(Followed::<C, P, R>(handle));
        app.add_systems(PreUpdate, follow::<C, P, R>.after(AssetTrackingSystems).before(StatekitSystems::Start));
        if let Some(add_editor) = self.add_editor {
            add_editor(app, &self.path);
        }
    }
}

/// A system parameter that dereferences to the table of a [`TablePlugin`].
///
/// Until the table has loaded, a system that has this is skipped, and a class that has it in its context waits to be
/// started. In an `Option` it is `None` instead.
#[derive(SystemParam)]
pub struct LoadedTable<'w, C: Class, P: Send + Sync + 'static, R: Send + Sync + 'static = ()> {
    #[system_param(validation_message = "a `LoadedTable` needs the `TablePlugin` of the same types")]
    _plugin: Res<'w, Followed<C, P, R>>,
    current: If<Res<'w, Current<C, P, R>>>,
}

impl<C: Class, P: Send + Sync + 'static, R: Send + Sync + 'static> LoadedTable<'_, C, P, R> {
    /// Whether it has been loaded or reloaded since the system last ran.
    pub fn is_changed(&self) -> bool {
        self.current.is_changed()
    }
}

impl<C: Class, P: Send + Sync + 'static, R: Send + Sync + 'static> Deref for LoadedTable<'_, C, P, R> {
    type Target = StateTable<C, P, R>;

    #[inline]
    fn deref(&self) -> &StateTable<C, P, R> {
        &self.current.table
    }
}

/// Shares the asset's table, so that a handler reaches it with no look-up.
#[derive(Resource)]
struct Current<C: Class, P: Send + Sync + 'static, R: Send + Sync + 'static> {
    table: Arc<StateTable<C, P, R>>,
}

fn follow<C: Class, P: Send + Sync + 'static, R: Send + Sync + 'static>(
    followed: Res<Followed<C, P, R>>,
    assets: Res<Assets<TableAsset<C, P, R>>>,
    current: Option<Res<Current<C, P, R>>>,
    mut commands: Commands,
) {
    if let Some(TableAsset(table)) = assets.get(&followed.0)
        && current.is_none_or(|current| !Arc::ptr_eq(&current.table, table))
    {
        commands.insert_resource(Current { table: table.clone() });
    }
}
