//! The asset, and its loader.

use std::any::type_name;
use std::ops::Deref;
use std::sync::Arc;

use bevy_asset::io::Reader;
use bevy_asset::{Asset, AssetLoader, Handle, LoadContext, UntypedAssetId, VisitAssetDependencies};
use bevy_ecs::prelude::*;
use bevy_reflect::TypePath;
use statekit::save::StateTable;

use crate::class::Class;

pub type Parse<C, P, R> = Arc<dyn Fn(&str) -> Result<StateTable<C, P, R>, String> + Send + Sync>;

/// A table as an asset. With a `TablePlugin` for its types, the `AssetServer` loads any other file of them.
pub struct TableAsset<C, P, R = ()>(pub(super) Arc<StateTable<C, P, R>>);

impl<C, P, R> Deref for TableAsset<C, P, R> {
    type Target = StateTable<C, P, R>;

    fn deref(&self) -> &StateTable<C, P, R> {
        &self.0
    }
}

// These are written out because the derives would ask `TypePath` of the class and of `P`.
impl<C: Class, P: Send + Sync + 'static, R: Send + Sync + 'static> Asset for TableAsset<C, P, R> {}

impl<C, P, R> VisitAssetDependencies for TableAsset<C, P, R> {
    fn visit_dependencies(&self, _: &mut impl FnMut(UntypedAssetId)) {}
}

macro_rules! type_paths {
    ($($Type:ident),*) => {$(
        impl<C: 'static, P: 'static, R: 'static> TypePath for $Type<C, P, R> {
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

pub struct TableLoader<C, P, R>(pub Parse<C, P, R>);

impl<C: Class, P: Send + Sync + 'static, R: Send + Sync + 'static> AssetLoader for TableLoader<C, P, R> {
    type Asset = TableAsset<C, P, R>;
    type Settings = ();
    type Error = BevyError;

    async fn load(&self, reader: &mut dyn Reader, (): &(), context: &mut LoadContext<'_>) -> Result<Self::Asset> {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).await?;
        Ok(TableAsset(Arc::new(StateTable::from_bytes(context.path().path(), &bytes, &*self.0)?)))
    }
}

/// The plugin's own file.
#[derive(Resource)]
pub struct Followed<C: Class, P: Send + Sync + 'static, R: Send + Sync + 'static>(pub Handle<TableAsset<C, P, R>>);
