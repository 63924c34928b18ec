//! Captures a level.

use std::collections::HashSet;

use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::prelude::*;
use statekit::host::{self, Hosting};
use statekit::save::{SaveError, SaveGame};

use super::members::{Members, SavedClass};
use super::references::{self, entities_with_ids, resolve, stand_in};
use super::roster::Rosters;
use crate::state::{Life, Mapper, by_bits};

/// The name of the field that marks an object which has yet to be started.
pub(super) const UNSTARTED: &str = "unstarted";

struct Object {
    entity: Entity,
    id: String,
    named: Named,
}

impl Object {
    fn with_id(&self) -> (Entity, String) {
        (self.entity, self.id.clone())
    }
}

/// The entities that one object names, in the order of their stand-ins.
#[derive(Default)]
struct Named {
    list: Vec<Entity>,
    places: EntityHashMap<usize>,
}

impl Named {
    fn stand_in_for(&mut self, entity: Entity) -> Entity {
        if entity == Entity::PLACEHOLDER {
            return entity;
        }
        stand_in(*self.places.entry(entity).or_insert_with(|| {
            self.list.push(entity);
            self.list.len() - 1
        }))
    }
}

pub(super) fn level(world: &mut World, members: &Members, save: &mut SaveGame, level: &str) -> Result<(), SaveError> {
    world.flush();
    let rosters = world.get_resource_or_init::<Rosters>();
    members.classes.iter().try_for_each(|class| rosters.check(level, class.objects.class))?;
    let mut classes: Vec<_> = members.classes.iter().map(|class| put_stand_ins(world, class)).collect();
    let outcome = write(world, members, &mut classes, save, level);
    for (class, objects) in members.classes.iter().zip(&classes) {
        take_stand_ins_out(world, class, objects);
    }
    outcome?;

    let live: HashSet<_> = classes.iter().flatten().map(|object| &object.id).collect();
    let mut rosters = world.resource_mut::<Rosters>();
    for (class, objects) in members.classes.iter().zip(&classes) {
        let roster = rosters.extend(level, class.objects.class, objects.iter().map(Object::with_id));
        roster.iter().filter(|id| !live.contains(id)).for_each(|id| save.mark_gone(level, id));
    }
    Ok(())
}

fn put_stand_ins(world: &mut World, class: &SavedClass) -> Vec<Object> {
    let mut objects = Vec::new();
    (class.objects.lend)(world, &mut |lent| {
        objects.extend(lent.into_iter().map(|(entity, object)| {
            let (mut object, mut named) = ((class.exclusive)(object), Named::default());
            object.map_references(&mut by_bits(|entity| named.stand_in_for(entity)));
            Object { entity, id: object.id().into(), named }
        }));
    });
    objects
}

/// The world has not changed, so the objects come in the same order.
fn take_stand_ins_out(world: &mut World, class: &SavedClass, objects: &[Object]) {
    (class.objects.lend)(world, &mut |lent| {
        for ((_, object), Object { named, .. }) in
            lent.into_iter().zip(objects).filter(|(_, it)| !it.named.list.is_empty())
        {
            (class.exclusive)(object).map_references(&mut by_bits(|entity| resolve(entity, &named.list)));
        }
    });
}

fn write(
    world: &mut World,
    members: &Members,
    classes: &mut [Vec<Object>],
    save: &mut SaveGame,
    level: &str,
) -> Result<(), SaveError> {
    let of_objects = classes.iter().flatten().map(Object::with_id);
    let all: Vec<_> = entities_with_ids(world).into_iter().chain(of_objects).collect();
    references::by_id(&all).map_err(|id| host::duplicate_id("capture", level, id))?;
    let ids: EntityHashMap<_> = all.into_iter().collect();

    let world = &*world;
    let mut hosted = Vec::new();
    for (class, objects) in members.classes.iter().zip(classes) {
        for Object { entity, named, .. } in objects {
            let (object, life) = (class.objects.get)(world, *entity).expect("it has just been lent");
            let mut object = (class.shared)(object).checking_numbers(references::refuse_unmapped);
            for component in &members.components {
                let mapper = &mut Mapper(&mut |entity| named.stand_in_for(entity));
                (component.save)(&component.name, world.entity(*entity), mapper, &mut object);
            }
            add_ids(world, &ids, &named.list, &mut object);
            if life == Life::Unstarted {
                object.add_field(UNSTARTED, &true);
            }
            hosted.push(object);
        }
    }
    save.capture(level, &hosted)
}

fn add_ids(world: &World, ids: &EntityHashMap<String>, named: &[Entity], object: &mut Hosting<'_>) {
    let nameless =
        named.iter().filter(|entity| !ids.contains_key(*entity)).find_map(|&entity| world.get_entity(entity).ok());
    if let Some(entity) = nameless {
        let name = entity.get::<Name>().map(|name| format!(" (`{name}`)")).unwrap_or_default();
        let advice = "give that a `SaveId`, or save its class with the level";
        object.refuse(format!("it names the entity {}{name}, which has no id in this level; {advice}", entity.id()));
    } else if !named.is_empty() {
        object.add_field(references::FIELD, &Vec::from_iter(named.iter().map(|entity| ids.get(entity).cloned())));
    }
}
