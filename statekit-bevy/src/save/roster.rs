//! Remembers which objects each level has had in this world, so that a capture can tell which are gone.

use std::collections::{HashMap, HashSet};
use std::mem;

use bevy_ecs::entity::EntityHashSet;
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use statekit::host::{self, ClassInfo};
use statekit::save::{SaveError, SaveGame};

use crate::class::Class;

/// A game that never saves has deaths too, so they cannot all be kept.
const MOST_UNCLAIMED_DEATHS: usize = 250_000;

#[derive(Resource, Default)]
pub(crate) struct Rosters {
    /// The ids that were there or gone at the level's last restore, or there at any capture since.
    levels: HashMap<(String, ClassInfo), HashSet<String>>,
    classes: HashMap<ClassInfo, Claims>,
}

/// What has happened to a class since its last capture or restore.
#[derive(Default)]
struct Claims {
    /// The level that is being played, if it began with a restore, which sees all that a level begins with. In any
    /// other, each object that has died may have been the level's.
    restored_level: Option<String>,
    /// The objects that were there then, and still live. A roster has their ids.
    claimed: EntityHashSet,
    /// The ids of the other objects that have died.
    deaths: HashSet<String>,
    /// The first for which there was no room.
    lost: Option<String>,
}

impl Rosters {
    /// Notes the objects that a restore from `save` has found.
    pub(super) fn begin(&mut self, save: &SaveGame, level: &str, class: ClassInfo, objects: &[(Entity, String)]) {
        let (claimed, ids): (_, Vec<_>) = objects.iter().cloned().unzip();
        let roster = self.levels.entry((level.into(), class)).or_default();
        // The dead may not have been spawned again, and the next capture may go into another save.
        roster.retain(|id| save.is_gone(level, id));
        roster.extend(ids);
        self.classes.insert(class, Claims { restored_level: Some(level.into()), claimed, ..Claims::default() });
    }

    /// Fails if a capture could not tell all who are gone.
    pub(super) fn check(&self, level: &str, class: ClassInfo) -> Result<(), SaveError> {
        let claims = self.classes.get(&class).filter(|claims| !claims.is_restored(level));
        let Some(id) = claims.and_then(|claims| claims.lost.as_ref()) else { return Ok(()) };
        let reason = format!(
            "it died after {MOST_UNCLAIMED_DEATHS} others of its class, too many to remember until a capture; enter the level \
            through `restore_level`, with an empty save in a new game"
        );
        Err(host::unsavable(level, id, &reason))
    }

    /// Notes the objects that a capture has found, and gives the ids of all that the level has had.
    pub(super) fn extend(
        &mut self,
        level: &str,
        class: ClassInfo,
        objects: impl Iterator<Item = (Entity, String)>,
    ) -> &HashSet<String> {
        let (claimed, ids): (_, Vec<_>) = objects.unzip();
        let claims = self.classes.entry(class).or_default();
        let past = mem::replace(claims, Claims { claimed, ..Claims::default() });
        let roster = self.levels.entry((level.into(), class)).or_default();
        roster.extend(ids);
        if past.is_restored(level) {
            claims.restored_level = past.restored_level;
        } else {
            roster.extend(past.deaths);
        }
        roster
    }
}

impl Claims {
    fn is_restored(&self, level: &str) -> bool {
        self.restored_level.as_deref() == Some(level)
    }

    fn note_death(&mut self, entity: Entity, id: impl ToString) {
        if self.claimed.remove(&entity) || self.lost.is_some() {
            return;
        }
        self.deaths.insert(id.to_string());
        if self.deaths.len() > MOST_UNCLAIMED_DEATHS {
            self.deaths = HashSet::new();
            self.lost = Some(id.to_string());
        }
    }
}

/// An object also dies when another is inserted in its place.
pub(crate) fn note_death<C: Class>(
    discarded: On<Discard, C>,
    objects: Query<&C, Allow<Disabled>>,
    mut rosters: ResMut<Rosters>,
) {
    if let Some(id) = objects.get(discarded.entity).ok().and_then(host::id) {
        rosters.classes.entry(ClassInfo::of::<C>()).or_default().note_death(discarded.entity, id);
    }
}
