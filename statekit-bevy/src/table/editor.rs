//! Lets the inspector's page edit a table.

use std::sync::Arc;

use bevy_app::{App, Last};
use bevy_asset::io::file::FileAssetReader;
use bevy_asset::{AssetPath, AssetPlugin, Assets};
use bevy_ecs::prelude::*;
use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use statekit::save::StateTable;
use statekit_inspect::EditableRules;

use super::asset::{Followed, TableAsset};
use crate::class::Class;
use crate::inspect::StateInspector;

pub fn add<
    C: Class,
    P: Clone + DeserializeOwned + JsonSchema + Send + Sync + 'static,
    R: Clone + EditableRules + Sync,
>(
    app: &mut App,
    path: &AssetPath,
) {
    let folder = app.get_added_plugins::<AssetPlugin>().first().map_or("assets", |plugin| &plugin.file_path);
    let (name, file) = (path.to_string(), FileAssetReader::get_base_path().join(folder).join(path.path()));
    // The inspector writes a new table over the one that it is given, which the asset would share with its readers.
    let mut spare: Option<StateTable<C, P, R>> = None;
    let take_edits = move |mut inspector: If<ResMut<StateInspector>>,
                           followed: Res<Followed<C, P, R>>,
                           mut assets: ResMut<Assets<TableAsset<C, P, R>>>|
          -> Result {
        let Some(loaded) = assets.get(&followed.0) else { return Ok(()) };
        let spare = spare.get_or_insert_with(|| StateTable::clone(loaded));
        if inspector.inner().table(&name, &file, spare) {
            assets.insert(&followed.0, TableAsset(Arc::new(spare.clone())))?;
        }
        Ok(())
    };
    app.add_systems(Last, take_edits);
}
