//! Every `Entity` that an object holds is mapped by a save, a scene and a clone.

use std::collections::{BTreeMap, HashMap, HashSet};

use bevy::ecs::entity::{EntityHashMap, EntityHashSet, MapEntities};
use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use statekit::save::{SaveErrorKind, SaveGame};
use statekit_bevy::prelude::*;

use crate::support::{Helpers, bare_app};

#[derive(Clone, Serialize, Deserialize, MapEntities)]
pub struct Grudge(#[entities] Entity);

#[derive(Component, Stateful, Reflect, Clone)]
#[reflect(Component)]
struct Hunter {
    #[id]
    id: u8,
    #[state]
    state: EntityState<Self>,
    #[saved]
    #[entities]
    foe: Entity,
    told: Vec<Entity>,
}

#[statekit::states(stack = 1)]
mod hunter {
    use super::*;

    #[derive(Clone, Serialize, Deserialize)]
    pub struct Hunting {
        pub(super) prey: Entity,
        pub(super) last: Option<Entity>,
        pub(super) herd: Vec<Entity>,
        pub(super) pair: (u8, [Entity; 1]),
        pub(super) scents: Vec<(f32, Option<Entity>)>,
        pub(super) threats: HashMap<Entity, u32>,
        pub(super) named: BTreeMap<String, Entity>,
        pub(super) seen: HashSet<Entity>,
        pub(super) fled: EntityHashSet,
        pub(super) wounds: EntityHashMap<u8>,
        pub(super) grudge: Box<Grudge>,
    }

    #[derive(Clone, Serialize, Deserialize)]
    pub enum Stunned {
        By { attacker: Entity },
    }

    #[state(initial)]
    impl Idle for Hunter {}

    #[state]
    impl Hunting for Hunter {
        #[latent]
        async fn stalk(&mut self, victim: Entity, _: f32) {
            sleep(1.0).await;
            self.told.push(victim);
        }

        #[label]
        async fn begin(&mut self, dt: f32) {
            let first: Entity = self.foe;
            self.stalk(self.foe, dt).await;
            self.told.push(first);
        }
    }

    #[state]
    impl Stunned for Hunter {}
}

const PLACES: usize = 15;

fn forest() -> App {
    let mut app = bare_app();
    app.add_plugins(ClassPlugin::<Hunter>::new(Update)).register_type::<Hunter>();
    app
}

fn idle(foe: Entity) -> Hunter {
    Hunter { id: 1, state: default(), foe, told: Vec::new() }
}

/// It has `prey` in every place, and is stunned in the middle of a call.
fn hunter_of(app: &mut App, prey: Entity) -> Entity {
    let hunting = hunter::Hunting {
        prey,
        last: Some(prey),
        herd: vec![prey],
        pair: (0, [prey]),
        scents: vec![(0.5, Some(prey))],
        threats: [(prey, 9)].into(),
        named: [("best".into(), prey)].into(),
        seen: [prey].into(),
        fled: [prey].into(),
        wounds: [(prey, 1)].into(),
        grudge: Grudge(prey).into(),
    };
    let hunter = app.spawn(Hunter { state: EntityState::new(hunting), ..idle(prey) });
    app.update();
    app.world_mut().get_mut::<Hunter>(hunter).unwrap().push_state(hunter::Stunned::By { attacker: prey });
    hunter
}

/// Plays it to its end.
fn named_by(app: &mut App, hunter: Entity) -> Vec<Entity> {
    let mut it = app.get::<Hunter>(hunter).clone();
    let hunter::Stunned::By { attacker } = *it.state.data();
    it.pop_state();
    it.update(2.0);
    let data = it.state.data::<hunter::Hunting>().clone();
    let alone = [attacker, it.foe, data.prey, data.pair.1[0], data.grudge.0].into_iter();
    let listed =
        it.told.into_iter().chain(data.last).chain(data.herd).chain(data.scents[0].1).chain(data.named.into_values());
    let keys = data.threats.into_keys().chain(data.seen).chain(data.fled).chain(data.wounds.into_keys());
    alone.chain(listed).chain(keys).collect()
}

fn saved(app: &mut App) -> SaveGame {
    let mut save = SaveGame::new();
    app.world_mut().capture_level::<(Hunter,)>(&mut save, "forest").unwrap();
    serde_json::from_str(&serde_json::to_string(&save).unwrap()).unwrap()
}

fn restored(save: &SaveGame, app: &mut App) -> (Entity, Vec<String>) {
    let mut hunter = Entity::PLACEHOLDER;
    let spawn = |world: &mut World| hunter = world.spawn(idle(Entity::PLACEHOLDER)).id();
    let report = app.world_mut().restore_level::<(Hunter,)>(save, "forest", spawn).unwrap();
    (hunter, report.adjusted.into_iter().map(|it| it.reason).collect())
}

#[test]
fn a_save_names_them_by_id_and_leaves_the_object_as_it_was() {
    let (mut app, mut later) = (forest(), forest());
    let deer = app.spawn(SaveId::new("deer"));
    let hunter = hunter_of(&mut app, deer);
    let save = saved(&mut app);
    assert_eq!(named_by(&mut app, hunter), [deer; PLACES]);

    let [_, _, deer] = [later.spawn(()), later.spawn(()), later.spawn(SaveId::new("deer"))];
    let (hunter, adjusted) = restored(&save, &mut later);
    assert_eq!((named_by(&mut later, hunter), adjusted), (vec![deer; PLACES], vec![]));
}

#[test]
fn one_that_was_despawned_or_is_no_longer_there_loads_as_dead() {
    for is_despawned in [true, false] {
        let (mut app, mut later) = (forest(), forest());
        let deer = app.spawn(SaveId::new("deer"));
        hunter_of(&mut app, deer);
        if is_despawned {
            app.world_mut().despawn(deer);
        }
        let (hunter, adjusted) = restored(&saved(&mut app), &mut later);
        (0..9).for_each(|_| _ = later.spawn(()));
        let named = named_by(&mut later, hunter);
        assert!(named == [named[0]; PLACES] && later.world().get_entity(named[0]).is_err());
        assert_eq!(adjusted.len(), usize::from(!is_despawned));
    }
}

#[test]
fn a_live_one_with_no_id_fails_the_capture_by_name() {
    let mut app = forest();
    let deer = app.spawn(Name::new("Bambi"));
    let hunter = hunter_of(&mut app, deer);
    let error = app.world_mut().capture_level::<(Hunter,)>(&mut SaveGame::new(), "forest").unwrap_err();
    assert!(
        error.kind() == SaveErrorKind::Unsavable && error.to_string().contains("(`Bambi`), which has no id"),
        "{error}"
    );
    assert_eq!(named_by(&mut app, hunter), [deer; PLACES]);
}

#[test]
fn a_scene_maps_them() {
    let (mut app, mut later) = (forest(), forest());
    let deer = app.spawn(());
    let hunter = hunter_of(&mut app, deer);
    let registry = app.world().resource::<AppTypeRegistry>().clone();
    let registry = &*registry.read();
    let scene =
        DynamicWorldBuilder::from_world(app.world(), registry).extract_entities([deer, hunter].into_iter()).build();
    (0..9).for_each(|_| _ = later.spawn(()));
    let mut entities = EntityHashMap::default();
    scene.write_to_world(later.world_mut(), &mut entities).unwrap();
    assert_eq!(named_by(&mut later, entities[&hunter]), [entities[&deer]; PLACES]);
}

#[test]
fn a_clone_maps_those_that_are_cloned_with_it() {
    let mut app = forest();
    let hound = app.spawn(());
    let hunter = hunter_of(&mut app, hound);
    app.world_mut().entity_mut(hunter).add_child(hound);
    let clone = app.world_mut().entity_mut(hunter).clone_and_spawn_with_opt_out(|it| _ = it.linked_cloning(true));
    let its_hound = app.get::<Children>(clone)[0];
    assert_eq!([clone, hunter].map(|it| named_by(&mut app, it)), [[its_hound; PLACES], [hound; PLACES]]);
}
