//! Objects that have left the world, those that a game lacks, and ids that another class holds.

use statekit::save::{SaveErrorKind, SaveGame};

use crate::classes::{Door, cellar, closed, opened, reopened};
use crate::releases::release;

fn listed(save: &SaveGame) -> Vec<(&str, &str)> {
    save.entries("cellar").map(|entry| (entry.id(), entry.class())).collect()
}

#[test]
fn an_object_that_is_gone_is_neither_new_nor_absent_and_is_left_alone() {
    let mut save = cellar();
    ["north", "never captured", "not given"].iter().for_each(|id| save.mark_gone("cellar", id));
    let embedded = [
        postcard::from_bytes(&postcard::to_allocvec(&save).unwrap()).unwrap(),
        toml::from_str(&toml::to_string(&save).unwrap()).unwrap(),
    ];
    for copy in [reopened(&save)].into_iter().chain(embedded) {
        assert_eq!(copy, save);
        let mut doors = ["north", "never captured", "west"].map(opened);
        let report = copy.restore("cellar", &mut doors).unwrap();
        assert!(report.gone == ["north", "never captured"] && report.new == ["west"] && report.absent == ["south"]);
        assert!(report.restored.is_empty() && doors.iter().all(|door| door.state.name() == "Opened"));
        assert_eq!(listed(&copy), [("south", "Door")]);
    }
    assert_eq!((save.restore_one("cellar", &mut opened("north")), save.is_gone("cellar", "north")), (Ok(true), true));
    assert!(save.state_of::<Door>("cellar", "north").unwrap().is_none());
}

#[test]
fn capturing_revives_it_and_forgetting_makes_it_new() {
    let mut save = cellar();
    ["north", "south"].iter().for_each(|id| save.mark_gone("cellar", id));
    save.capture("cellar", [&opened("north"), &closed("east")]).unwrap();
    assert_eq!((listed(&save), save.is_gone("cellar", "south")), (vec![("east", "Door"), ("north", "Door")], true));
    assert!(save.forget("cellar", "south"));
    assert_eq!(save.restore("cellar", [&mut closed("south")]).unwrap().new, ["south"]);
}

release!(plain {});
release!(former_door [alias = "Door"] {} { #[state(initial)] impl Closed for Npc {} });

#[test]
fn an_id_that_another_class_holds_is_refused_in_small_levels_and_large() {
    for count in [1, 100] {
        let mut save = SaveGame::new();
        save.capture("cellar", &Vec::from_iter((0..count).map(|id| closed(&id.to_string())))).unwrap();
        let before = save.clone();
        let error = save.capture("cellar", [&plain::Npc::default()]).unwrap_err();
        assert!(error.kind() == SaveErrorKind::DuplicateId && error.to_string().contains("has a `Door` with this id"));
        assert_eq!(save, before);

        save.clone().capture("cellar", [&former_door::Npc::default()]).unwrap();
        save.mark_gone("cellar", 0);
        save.capture("cellar", [&plain::Npc::default()]).unwrap();
    }
}
