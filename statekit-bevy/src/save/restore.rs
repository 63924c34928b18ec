//! Restores a level.

use std::collections::{HashMap, HashSet};

use bevy_ecs::prelude::*;
use bevy_ecs::resource::IsResource;
use statekit::host::{self, ExtraFields};
use statekit::save::{Report, SaveError, SaveGame};

use super::capture::UNSTARTED;
use super::members::{Insertion, Members, SavedClass};
use super::references::{self, entities_with_ids, resolve};
use super::roster::Rosters;
use crate::held::{Held, Hold};
use crate::registry;
use crate::state::{Life, Mapper, by_bits};

/// Tells that the entity's object has been restored, with no hook run. Observe it to rebuild what its hooks had added.
///
/// It is triggered once the whole level is restored, and before the new objects start.
#[derive(EntityEvent, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Restored {
    /// The object's entity.
    pub entity: Entity,
}

pub(super) struct Restore<'a> {
    pub members: Members,
    pub save: &'a SaveGame,
    pub level: &'a str,
    /// It skips the objects that do not fit.
    pub is_partial: bool,
}

struct Object {
    entity: Entity,
    id: String,
    extras: Result<Extras, String>,
}

/// What the plugin has saved with an object.
#[derive(Default)]
struct Extras {
    /// By stand-in. One that is not in the world is `None`.
    named: Vec<Option<Entity>>,
    is_unstarted: bool,
    components: Vec<Insertion>,
    adjustments: Vec<String>,
}

impl Restore<'_> {
    pub fn run(self, world: &mut World, spawn: impl FnOnce(&mut World)) -> Result<Report, SaveError> {
        world.flush();
        let hold = Hold::begin(world);
        spawn(world);
        world.flush();
        // From here on, only the restored ones have news.
        self.report_news(world);
        let outcome = self.restore(world);
        hold.end(world);
        outcome
    }

    fn restore(&self, world: &mut World) -> Result<Report, SaveError> {
        let ids: Vec<_> = self.members.classes.iter().map(|class| ids_of(world, class)).collect();
        let mut given = HashSet::new();
        if let Some((_, id)) = ids.iter().flatten().find(|(_, id)| !given.insert(id.as_str())) {
            return Err(host::duplicate_id("restore", self.level, id));
        }
        let all = [entities_with_ids(world), ids.concat()].concat();
        let entities = references::by_id(&all).map_err(|id| host::duplicate_id("restore", self.level, id))?;
        let object = |(entity, id): &(Entity, String)| Object {
            entity: *entity,
            id: id.clone(),
            extras: self.extras(id, &entities),
        };
        let classes: Vec<Vec<_>> = ids.iter().map(|ids| ids.iter().map(object).collect()).collect();

        // The classes can only be lent one at a time, so all but the first are tried before any is changed.
        let each_class = || self.members.classes.iter().zip(&classes);
        for (class, objects) in each_class().skip(1).filter(|_| !self.is_partial) {
            self.load(world, class, objects, true)?;
        }
        let mut report = Report::default();
        for (class, objects) in each_class() {
            append(&mut report, self.load(world, class, objects, false)?);
        }
        report.absent = self
            .save
            .entries(self.level)
            .map(|entry| entry.id())
            .filter(|id| !given.contains(id))
            .map(Into::into)
            .collect();

        for (class, ids) in self.members.classes.iter().zip(&ids) {
            world.get_resource_or_init::<Rosters>().begin(self.save, self.level, class.objects.class, ids);
        }
        let restored = self.finish(world, classes, &report);
        self.report_news(world);
        for entity in restored {
            if world.get_entity(entity).is_ok() {
                world.trigger(Restored { entity });
                world.flush();
            }
        }
        Ok(report)
    }

    fn extras(&self, id: &str, entities: &HashMap<&str, Entity>) -> Result<Extras, String> {
        let mut fields = ExtraFields::of(self.save, self.level, id)?;
        let mut extras = Extras { is_unstarted: fields.take(UNSTARTED)?.unwrap_or(false), ..Extras::default() };
        for id in fields.take::<Vec<Option<String>>>(references::FIELD)?.unwrap_or_default() {
            let entity = id.as_deref().and_then(|id| entities.get(id).copied());
            if let Some(id) = id.filter(|id| entity.is_none() && !self.save.is_gone(self.level, id)) {
                extras
                    .adjustments
                    .push(format!("it names `{id}`, which is not in the world, and so loads as despawned"));
            }
            extras.named.push(entity);
        }
        for component in &self.members.components {
            extras.components.extend((component.load)(&component.name, &mut fields)?);
        }
        extras.adjustments.extend(fields.rest().map(|name| format!("the component `{name}` is dropped")));
        Ok(extras)
    }

    fn load(
        &self,
        world: &mut World,
        class: &SavedClass,
        objects: &[Object],
        is_trial: bool,
    ) -> Result<Report, SaveError> {
        let mut outcome = Ok(Report::default());
        (class.objects.lend)(world, &mut |lent| {
            let hosted = lent.into_iter().zip(objects).map(|((_, object), Object { extras, .. })| {
                let mut object = (class.exclusive)(object);
                match extras {
                    Ok(extras) => extras.adjustments.iter().for_each(|reason| object.adjust(reason.clone())),
                    Err(reason) => object.refuse(reason.clone()),
                }
                if is_trial { object.on_trial() } else { object }
            });
            let hosted = &mut hosted.collect::<Vec<_>>();
            outcome = if self.is_partial {
                self.save.restore_partly(self.level, hosted)
            } else {
                self.save.restore(self.level, hosted)
            };
        });
        outcome
    }

    /// Gives the restored objects their entities and components, and despawns those that are gone. Lists the first.
    fn finish(&self, world: &mut World, classes: Vec<Vec<Object>>, report: &Report) -> Vec<Entity> {
        let [restored, gone] = [&report.restored, &report.gone].map(HashSet::<&String>::from_iter);
        let (mut loaded, mut dead) = (Vec::new(), Vec::new());
        for (class, objects) in self.members.classes.iter().zip(classes) {
            let mut lists = HashMap::new();
            for Object { entity, id, extras } in objects {
                if gone.contains(&id) {
                    // It has had its exit hooks in the game that was saved.
                    (class.objects.set_life)(world, entity, Life::Exited);
                    dead.push(entity);
                } else if let Some(extras) = extras.ok().filter(|_| restored.contains(&id)) {
                    let list: Vec<_> =
                        extras.named.iter().map(|named| named.unwrap_or_else(|| despawned(world))).collect();
                    if extras.is_unstarted {
                        (class.objects.set_life)(world, entity, Life::Unstarted);
                        world.resource_mut::<Held>().0.push(entity);
                    }
                    lists.extend((!list.is_empty()).then(|| (entity, list.clone())));
                    loaded.push((entity, list, extras.components));
                }
            }
            (class.objects.lend)(world, &mut |lent| {
                for (list, object) in
                    lent.into_iter().filter_map(|(entity, object)| Some((lists.get(&entity)?, object)))
                {
                    (class.exclusive)(object).map_references(&mut by_bits(|entity| resolve(entity, list)));
                }
            });
        }
        let entities = loaded.iter().map(|(entity, ..)| *entity).collect();
        for (entity, list, components) in loaded {
            for insert in components {
                let Ok(mut row) = world.get_entity_mut(entity) else { break };
                insert(&mut row, &mut Mapper(&mut |entity| resolve(entity, &list)));
            }
        }
        dead.into_iter().for_each(|entity| remove_object(world, entity));
        entities
    }

    fn report_news(&self, world: &mut World) {
        for class in &self.members.classes {
            (class.objects.with_news)(world).into_iter().for_each(|entity| registry::report(world, entity));
        }
    }
}

fn ids_of(world: &mut World, class: &SavedClass) -> Vec<(Entity, String)> {
    let mut ids = Vec::new();
    (class.objects.lend)(world, &mut |lent| {
        ids.extend(lent.into_iter().map(|(entity, it)| (entity, (class.shared)(it).id().into())))
    });
    ids
}

fn append(report: &mut Report, mut other: Report) {
    report.restored.append(&mut other.restored);
    report.adjusted.append(&mut other.adjusted);
    report.new.append(&mut other.new);
    report.gone.append(&mut other.gone);
    report.skipped.append(&mut other.skipped);
}

/// The entity of a resource must not be despawned.
fn remove_object(world: &mut World, entity: Entity) {
    match world.get::<IsResource>(entity).map(IsResource::resource_component_id) {
        Some(resource) => _ = world.remove_resource_by_id(resource),
        None => _ = world.try_despawn(entity),
    }
}

/// An entity that is not in the world, and never will be.
fn despawned(world: &mut World) -> Entity {
    let entity = world.spawn_empty().id();
    world.despawn(entity);
    entity
}
