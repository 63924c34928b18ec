use bevy::asset::AssetPlugin;
use bevy::ecs::entity::EntityHashMap;
use bevy::prelude::*;
use bevy::world_serialization::serde::WorldDeserializer;
use serde::de::DeserializeSeed;
use statekit_bevy::prelude::*;

use crate::classes::*;
use crate::support::{Helpers, app};

fn reflecting_app() -> App {
    let mut app = app();
    app.add_plugins(AssetPlugin { watch_for_changes_override: Some(false), ..default() });
    app.register_type::<Enemy<Archer>>().register_type::<Door>().add_state_filter::<enemy::Chase>();
    app
}

/// It has state data, a region, a sleep under way and a loop's counter.
fn archer_in_mid_volley(app: &mut App) -> Entity {
    let archer = app.spawn(Enemy::<Archer> { id: 7, state: EntityState::new(archer::Volley), ..default() });
    app.ticks(4);
    archer
}

fn whole(archer: &Enemy<Archer>) -> (String, f32, u8) {
    (ron::to_string(&archer.state).unwrap(), archer.seconds, archer.kind.arrows)
}

#[test]
fn the_other_fields_are_visible() {
    let mut archer = Enemy::<Archer>::default();
    *archer.path_mut::<u8>("kind.arrows").unwrap() = 3;
    assert_eq!((archer.kind.arrows, archer.get_field::<f32>("seconds")), (3, Some(&0.0)));
}

#[test]
fn from_reflect_and_apply_keep_the_whole_state() {
    let mut app = app();
    let entity = archer_in_mid_volley(&mut app);
    let archer = app.get::<Enemy<Archer>>(entity);
    let (dynamic, mut applied) = (archer.to_dynamic(), Enemy::<Archer>::default());
    applied.apply(&*dynamic);
    assert_eq!(whole(&Enemy::from_reflect(&*dynamic).unwrap()), whole(archer));
    assert_eq!(whole(&applied), whole(archer));
}

#[test]
fn a_scene_file_goes_on_where_it_was_saved_and_starts_nothing() {
    let (mut app, mut loaded) = (reflecting_app(), reflecting_app());
    let archer = archer_in_mid_volley(&mut app);
    let registry = app.world().resource::<AppTypeRegistry>().clone();
    let type_registry = &*registry.read();
    let scene = DynamicWorldBuilder::from_world(app.world(), type_registry).extract_entity(archer).build();
    let text = scene.serialize(type_registry).unwrap();

    let load_from_path = &mut loaded.world().resource::<AssetServer>().clone();
    let mut file = ron::Deserializer::from_str(&text).unwrap();
    let scene = WorldDeserializer { type_registry, load_from_path }.deserialize(&mut file).unwrap();
    let mut entities = EntityHashMap::default();
    scene.write_to_world(loaded.world_mut(), &mut entities).unwrap();
    assert_eq!(loaded.matching::<WithState<enemy::Chase>>(), [entities[&archer]]);
    for _ in 0..5 {
        assert_eq!(whole(loaded.get(entities[&archer])), whole(app.get(archer)));
        app.update();
        loaded.update();
    }
    assert_eq!((loaded.log().as_str(), whole(app.get(archer)).2), ("", 3));
}

#[test]
fn a_prefab_starts_as_it_is_spawned() {
    let (mut app, mut world) = (reflecting_app(), World::new());
    let door = world.spawn(Door::default()).id();
    let scene = DynamicWorld::from_world_with(&world, &app.world().resource::<AppTypeRegistry>().read());
    let mut entities = EntityHashMap::default();
    scene.write_to_world(app.world_mut(), &mut entities).unwrap();
    app.update();
    assert_eq!(app.get::<Door>(entities[&door]).slams, 1);
}
