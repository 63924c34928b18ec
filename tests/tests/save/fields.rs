//! `#[saved]` fields. The `version-2` files in `frozen/` must never be written again.

use serde::{Deserialize, Serialize};
use statekit::save::{SaveErrorKind, SaveGame, Saved};
use statekit::{State, Stateful};

use crate::classes::{closed, read_bytes, reopened};

const JSON: &str = include_str!("frozen/version-2.json");
const EMBEDDED_JSON: &str = include_str!("frozen/version-2-embedded.json");
const POSTCARD: &[u8] = include_bytes!("frozen/version-2.postcard");

macro_rules! chest {
    ($release:ident { $($fields:tt)* }) => {
        mod $release {
            use super::*;

            #[derive(Stateful, Default)]
            pub struct Chest {
                #[id]
                pub id: &'static str,
                #[state]
                pub state: State<Self>,
                $($fields)*
            }

            #[statekit::states]
            pub mod chest {
                #[state(initial)]
                impl Closed for super::Chest {}

                #[state]
                impl Opened for super::Chest {}
            }
        }
    };
}

chest!(first { pub looks: u8 });
chest!(released {
    #[saved] pub looks: u8,
    #[saved] pub r#type: Option<String>,
    #[saved] pub gold: u128,
    #[saved] pub place: [f32; 2],
    pub frame: u8,
});
chest!(patched {
    #[saved] pub weight: u8,
    #[saved(alias = "glances", alias = "looks")] pub remarks: u16,
    #[saved(alias = "place_before")] pub place: (f64, f64),
});

fn oak() -> released::Chest {
    let (state, r#type) = (State::new(released::chest::Opened), Some("a \"b\" {c}".into()));
    released::Chest { id: "oak", state, looks: 3, r#type, gold: u128::MAX, place: [0.5, -2.0], frame: 9 }
}

fn new_chest(id: &'static str) -> released::Chest {
    released::Chest { id, looks: 1, ..Default::default() }
}

fn released_save() -> SaveGame {
    let mut save = SaveGame::new();
    save.capture("cellar", [&oak() as &dyn Saved, &new_chest("iron"), &closed("door")]).unwrap();
    save
}

fn frozen_saves() -> [SaveGame; 3] {
    [read_bytes(JSON).unwrap(), serde_json::from_str(EMBEDDED_JSON).unwrap(), postcard::from_bytes(POSTCARD).unwrap()]
}

#[test]
fn marked_fields_come_back_and_no_others() {
    for save in frozen_saves() {
        assert_eq!(save, released_save());
        let mut chest = new_chest("oak");
        save.restore("cellar", [&mut chest]).unwrap();
        assert_eq!((chest.state.name(), chest.looks, chest.gold, chest.frame), ("Opened", 3, u128::MAX, 0));
        assert_eq!((chest.r#type, chest.place), (oak().r#type, oak().place));
    }
}

#[test]
fn fields_can_be_added_renamed_and_removed() {
    for save in frozen_saves() {
        let mut chest = patched::Chest { id: "oak", weight: 40, ..Default::default() };
        assert_eq!(save.restore_one("cellar", &mut chest), Ok(true));
        assert_eq!((chest.weight, chest.remarks, chest.place), (40, 3, (0.5, -2.0)));

        let mut chest = first::Chest { id: "oak", ..Default::default() };
        save.restore("cellar", [&mut chest]).unwrap();
        assert_eq!((chest.state.name(), chest.looks), ("Opened", 0));
    }
}

#[test]
fn a_save_of_version_1_leaves_the_fields_alone() {
    let (mut save, mut chest) = (SaveGame::new(), new_chest("oak"));
    save.capture("cellar", [&first::Chest { id: "oak", looks: 5, ..Default::default() }]).unwrap();
    assert_eq!((reopened(&save).restore_one("cellar", &mut chest), chest.looks), (Ok(true), 1));
}

#[test]
fn a_field_that_does_not_fit_changes_nothing() {
    for (old, new, expected) in [
        ("[0.5,-2.0]", "[0.5,true]", "object `oak`: in the field `place[1]`: invalid type: boolean"),
        ("\"looks\":3", "\"looks\":300", "object `oak`: in the field `looks`: invalid value"),
        ("\"looks\":3", "\"looks\":3,\"looks\":4", "object `oak`: the field `looks` is given twice"),
    ] {
        let save = read_bytes(JSON.replace(old, new)).unwrap();
        let mut chests = ["iron", "oak"].map(|id| released::Chest { looks: 7, ..new_chest(id) });
        for error in [save.restore("cellar", &mut chests).err(), save.restore_one("cellar", &mut chests[1]).err()] {
            let error = error.unwrap();
            assert!(error.kind() == SaveErrorKind::Mismatch && error.to_string().contains(expected), "{error}");
        }
        assert!(chests.iter().all(|chest| (chest.state.name(), chest.looks, chest.gold) == ("Closed", 7, 0)));
        save.restore_partly("cellar", &mut chests).unwrap();
        assert_eq!(chests.map(|chest| chest.looks), [1, 7]);
    }
}

#[test]
fn a_field_that_json_cannot_hold_is_refused() {
    let mut save = released_save();
    let error = save.capture("cellar", [&released::Chest { place: [0.0, f32::NAN], ..oak() }]).unwrap_err();
    assert!(error.to_string().ends_with("object `oak`: in `place[1]`: JSON cannot hold NaN"), "{error}");
    assert_eq!((error.kind(), save), (SaveErrorKind::Unsavable, released_save()));
}

#[test]
fn the_parts_of_an_object_may_come_in_any_order() {
    let sorted = serde_json::from_str::<serde_json::Value>(EMBEDDED_JSON).unwrap().to_string();
    assert!(sorted.find("\"fields\"") < sorted.find("\"state\""));
    assert_eq!(read_bytes(&sorted).unwrap(), released_save());
    assert_eq!(serde_json::from_str::<SaveGame>(&sorted).unwrap(), released_save());
}

#[derive(Stateful, Default)]
struct Actor<'a, K: actor::ActorKind = ()> {
    #[id]
    id: &'a str,
    #[state]
    state: State<Self>,
    #[saved]
    kind: K,
}

#[statekit::states(open, derive(Serialize, Deserialize))]
mod actor {
    use super::*;

    #[state(initial)]
    impl<'a, K> Idle for Actor<'a, K> {}
}

#[derive(Default, Serialize, Deserialize)]
struct Cook {
    pies: u8,
}

#[statekit::states(extends = actor)]
mod cook {
    use super::*;

    #[state]
    impl<'a> Baking for Actor<'a, Cook> {}
}

#[derive(Default)]
struct Ghost;

#[statekit::states(extends = actor)]
mod ghost {
    use super::*;

    #[state]
    impl<'a> Haunting for Actor<'a, Ghost> {}
}

#[test]
fn a_subclasses_struct_is_saved_whole() {
    static_assertions::assert_not_impl_any!(Actor<'static, Ghost>: Saved);
    let (id, mut save) = (String::from("cook"), SaveGame::new());
    let cook = Actor { id: &id, state: State::new(cook::Baking), kind: Cook { pies: 4 } };
    save.capture("kitchen", [&cook as &dyn Saved, &<Actor>::default()]).unwrap();

    let mut cook = Actor::<Cook> { id: &id, ..Actor::default() };
    reopened(&save).restore("kitchen", [&mut cook as &mut dyn Saved, &mut <Actor>::default()]).unwrap();
    assert_eq!((cook.state.name(), cook.kind.pies), ("Baking", 4));
}
