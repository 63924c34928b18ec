//! An `Entity` that no mapping reaches fails the capture.

use std::collections::HashMap;

use bevy::ecs::entity::MapEntities;
use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use statekit::save::SaveGame;
use statekit_bevy::prelude::*;

use crate::support::{Helpers, bare_app};

#[derive(Component, Clone, Default, Serialize, Deserialize)]
pub struct Notes {
    foe: Option<Entity>,
    debts: HashMap<Entity, u8>,
    boxed: Option<Box<Entity>>,
    seed: u64,
}

#[derive(Component, Stateful, Default)]
pub struct Npc<K: npc::NpcKind = ()> {
    #[id]
    id: u8,
    #[state]
    state: EntityState<Self>,
    #[saved]
    notes: Notes,
    #[saved]
    kind: K,
}

#[statekit::states(open, derive(Send, Sync, Serialize, Deserialize))]
pub mod npc {
    use super::*;

    impl<K: Send + Sync + 'static> Npc<K> {}

    #[derive(Serialize, Deserialize)]
    pub struct Plotting(pub Notes);

    #[state(initial)]
    impl<K> Idle for Npc<K> {}

    #[state]
    impl<K> Plotting for Npc<K> {}
}

#[derive(Default, Serialize, Deserialize, MapEntities)]
pub struct Boss {
    #[entities]
    post: Option<Entity>,
}

#[statekit::states(extends = npc)]
mod boss {
    impl super::Npc<super::Boss> {}
}

fn capture<B: Bundle>(holding: impl FnOnce(Entity) -> B) -> Result<(), String> {
    let mut app = bare_app();
    app.add_plugins((ClassPlugin::<Npc>::new(Update), ClassPlugin::<Npc<Boss>>::new(Update)));
    let post = app.spawn(SaveId::new("post"));
    app.spawn(holding(post));
    let outcome =
        app.world_mut().capture_level::<(Npc, Npc<Boss>, SavedComponent<Notes>)>(&mut SaveGame::new(), "yard");
    outcome.map_err(|error| error.to_string())
}

fn noting(notes: Notes) -> Npc {
    Npc { notes, ..default() }
}

#[test]
fn the_error_has_its_path_and_the_mend() {
    let foe = |it| Notes { foe: Some(it), ..default() };
    for (path, outcome) in [
        ("notes.foe", capture(|it| noting(foe(it)))),
        ("notes.debts", capture(|it| noting(Notes { debts: [(it, 1)].into(), ..default() }))),
        ("notes.boxed", capture(|it| noting(Notes { boxed: Some(it.into()), ..default() }))),
        ("kind.post", capture(|it| Npc { kind: Boss { post: Some(it) }, ..default() })),
        ("data.Plotting", capture(|it| Npc::<()> { state: EntityState::new(npc::Plotting(foe(it))), ..default() })),
        ("Notes[0].foe", capture(|it| (<Npc>::default(), foe(it)))),
    ] {
        let error = outcome.unwrap_err();
        assert!(error.contains(path) && error.contains("derive `MapEntities`"), "{error}");
    }
}

#[test]
fn a_placeholder_and_a_number_that_looks_like_an_entity_are_saved() {
    let notes = |it: Entity| Notes { foe: Some(Entity::PLACEHOLDER), seed: it.to_bits(), ..default() };
    assert_eq!(capture(|it| noting(notes(it))), Ok(()));
}
