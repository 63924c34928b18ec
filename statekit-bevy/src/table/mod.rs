//! Designer tables as assets.

use std::any::type_name;
use std::fmt::Display;
use std::ops::Deref;
use std::sync::Arc;

use bevy_app::{App, Plugin, PreUpdate};
use bevy_asset::io::Reader;
use bevy_asset::{
    Asset, AssetApp, AssetLoader, AssetPath, AssetServer, AssetTrackingSystems, Assets, Handle, LoadContext,
    UntypedAssetId, VisitAssetDependencies,
};
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_reflect::TypePath;
use statekit::save::StateTable;

use crate::class::Class;

type Parse<C, P> = Arc<dyn Fn(&str) -> Result<StateTable<C, P>, String> + Send + Sync>;

/// Loads the table that gives each state of the class `C` a `P`, and keeps [`LoadedTable`] in step with its file.
///
/// Add it after Bevy's `AssetPlugin`. Edits are seen if Bevy's feature `file_watcher` is on. After an edit with
/// mistakes, Bevy logs them all, and the old table stays in use.
pub struct TablePlugin<C, P> {
    path: AssetPath<'static>,
    parse: Parse<C, P>,
}

impl<C: Class, P> TablePlugin<C, P> {
    /// `path` is an asset's. `parse` chooses the format, as in `|text| toml::from_str(text)`.
    pub fn new<E: Display>(
        path: impl Into<AssetPath<'static>>,
        parse: impl Fn(&str) -> Result<StateTable<C, P>, E> + Send + Sync + 'static,
    ) -> Self {
        Self { path: path.into(), parse: Arc::new(move |text| parse(text).map_err(|error| error.to_string())) }
    }
}

impl<C: Class, P: Send + Sync + 'static> Plugin for TablePlugin<C, P> {
    fn build(&self, app: &mut App) {
        assert!(app.world().contains_resource::<AssetServer>(), "add `AssetPlugin` before a `TablePlugin`");
        app.init_asset::<TableAsset<C, P>>().register_asset_loader(TableLoader(self.parse.clone()));
        let handle = app.world().resource::<AssetServer>().load(self.path.clone());
        app.insert_resource(Followed::<C, P>(handle));
        app.add_systems(PreUpdate, follow::<C, P>.after(AssetTrackingSystems));
    }
}

/// A system parameter that dereferences to the table of a [`TablePlugin`].
///
/// Until the table has loaded, a system that has this is skipped, and a class that has it in its context waits to be
/// started. In an `Option` it is `None` instead.
#[derive(SystemParam)]
pub struct LoadedTable<'w, C: Class, P: Send + Sync + 'static> {
    current: If<Res<'w, Current<C, P>>>,
}

impl<C: Class, P: Send + Sync + 'static> LoadedTable<'_, C, P> {
    /// Whether it has been loaded or reloaded since the system last ran.
    pub fn is_changed(&self) -> bool {
        self.current.is_changed()
    }
}

impl<C: Class, P: Send + Sync + 'static> Deref for LoadedTable<'_, C, P> {
    type Target = StateTable<C, P>;

    #[inline]
    fn deref(&self) -> &StateTable<C, P> {
        &self.current.table
    }
}

/// A table as an asset. Once there is a [`TablePlugin`] for its types, the `AssetServer` loads any other file of them.
pub struct TableAsset<C, P>(Arc<StateTable<C, P>>);

impl<C, P> Deref for TableAsset<C, P> {
    type Target = StateTable<C, P>;

    fn deref(&self) -> &StateTable<C, P> {
        &self.0
    }
}

// These are written out because the derives would ask `TypePath` of the class and of `P`.
impl<C: Class, P: Send + Sync + 'static> Asset for TableAsset<C, P> {}

impl<C, P> VisitAssetDependencies for TableAsset<C, P> {
    fn visit_dependencies(&self, _: &mut impl FnMut(UntypedAssetId)) {}
}

macro_rules! type_paths {
    ($($Type:ident),*) => {$(
        impl<C: 'static, P: 'static> TypePath for $Type<C, P> {
            fn type_path() -> &'static str {
                type_name::<Self>()
            }

            fn short_type_path() -> &'static str {
                type_name::<Self>()
            }
        }
    )*};
}

type_paths!(TableAsset, TableLoader);

struct TableLoader<C, P>(Parse<C, P>);

impl<C: Class, P: Send + Sync + 'static> AssetLoader for TableLoader<C, P> {
    type Asset = TableAsset<C, P>;
    type Settings = ();
    type Error = BevyError;

    async fn load(&self, reader: &mut dyn Reader, (): &(), context: &mut LoadContext<'_>) -> Result<Self::Asset> {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).await?;
        Ok(TableAsset(Arc::new(StateTable::from_bytes(context.path().path(), &bytes, &*self.0)?)))
    }
}

#[derive(Resource)]
struct Followed<C: Class, P: Send + Sync + 'static>(Handle<TableAsset<C, P>>);

/// Shares the asset's table, so that a handler reaches it with no look-up.
#[derive(Resource)]
struct Current<C: Class, P: Send + Sync + 'static> {
    table: Arc<StateTable<C, P>>,
}

fn follow<C: Class, P: Send + Sync + 'static>(
    followed: Res<Followed<C, P>>,
    assets: Res<Assets<TableAsset<C, P>>>,
    current: Option<Res<Current<C, P>>>,
    mut commands: Commands,
) {
    if let Some(TableAsset(table)) = assets.get(&followed.0)
        && current.is_none_or(|current| !Arc::ptr_eq(&current.table, table))
    {
        commands.insert_resource(Current { table: table.clone() });
    }
}
