//! Remembers which objects each level has had in this world, so that a capture can tell which are gone.

use std::collections::{HashMap, HashSet};

use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use statekit::host::{self, ClassInfo};

use crate::class::Class;

/// How many deaths are kept for a class that no level has been restored with. A game that never saves has those too.
const MOST_EARLY_DEATHS: usize = 1 << 16;

#[derive(Resource, Default)]
pub(crate) struct Rosters {
    /// By level and class: the ids that were there at its last restore, or at any capture since.
    levels: HashMap<(String, ClassInfo), HashSet<String>>,
    /// By class: the ids that were despawned since its last capture. `None` once it has been restored.
    early_deaths: HashMap<ClassInfo, Option<HashSet<String>>>,
}

impl Rosters {
    pub(super) fn begin(&mut self, level: &str, class: ClassInfo, ids: HashSet<String>) {
        self.levels.insert((level.into(), class), ids);
        self.early_deaths.insert(class, None);
    }

    /// Adds these ids, and gives all that the level has had.
    pub(super) fn extend(
        &mut self,
        level: &str,
        class: ClassInfo,
        ids: impl Iterator<Item = String>,
    ) -> &HashSet<String> {
        let roster = self.levels.entry((level.into(), class)).or_default();
        roster.extend(ids.chain(self.early_deaths.get_mut(&class).into_iter().flatten().flat_map(HashSet::drain)));
        roster
    }
}

/// A level that was spawned with no `restore_level` has no roster before its first capture.
pub(crate) fn note_death<C: Class>(
    removed: On<Remove, C>,
    objects: Query<&C, Allow<Disabled>>,
    mut rosters: ResMut<Rosters>,
) {
    if let Some(id) = objects.get(removed.entity).ok().and_then(host::id)
        && let Some(deaths) = rosters.early_deaths.entry(ClassInfo::of::<C>()).or_insert_with(|| Some(HashSet::new()))
        && deaths.len() < MOST_EARLY_DEATHS
    {
        deaths.insert(id.to_string());
    }
}
