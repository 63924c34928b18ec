//! Entries for single objects, and tables that a subclass reads.

use serde::Deserialize;
use statekit::save::StateTable;
use statekit::{State, Stateful};

use crate::classes::door::DoorState;
use crate::classes::{Door, closed, jammed, opened};
use crate::formats::{Format, assert_mistakes, rows_in_all};

#[derive(Debug, Clone, PartialEq, Deserialize)]
struct Look {
    colour: String,
    needs: Option<String>,
}

const TABLE: &str = r#"{
    "*": {"colour": "brown"},
    "Closed": {"needs": "key"},
    "Jammed": {"colour": "red", "needs": "oil"},
    "@cellar": {"Shut": {"needs": "crowbar"}, "Passable": {"needs": "torch"}},
    "@attic": {"*": {"colour": "white"}, "Opened": {"colour": "grey"}},
    "@spare": {}
}"#;

#[test]
fn an_objects_own_entries_come_before_the_classes() {
    for format in Format::FOUR {
        let table: StateTable<Door, Look> = format.load(&format.translate(TABLE)).unwrap();
        let looks = |id| {
            [closed(id), opened(id), jammed(id)].map(|door| {
                let Look { colour, needs } = table.of(&door);
                format!("{colour} {}", needs.as_deref().unwrap_or("-"))
            })
        };
        assert_eq!(looks("cellar"), ["brown crowbar", "brown torch", "red torch"]);
        assert_eq!(looks("attic"), ["white key", "grey -", "grey oil"]);
        assert_eq!(looks("front"), ["brown key", "brown -", "red oil"]);
        assert_eq!(looks("spare"), looks("front"));
        assert_eq!(table[DoorState::Closed].needs.as_deref(), Some("key"));
        assert_eq!(table.objects().collect::<Vec<_>>(), ["attic", "cellar", "spare"]);
    }
}

#[test]
fn an_objects_entries_are_part_of_the_table() {
    let load = |text: &str| Format::Ron.load::<StateTable<Door, u8>>(text).unwrap();
    let table = load(r#"{"*": 1, "@a": (Jammed: 2), "@b": ()}"#);
    assert_eq!(format!("{:?}", table.clone()), "{Closed: 1, Opened: 1, Jammed: 1, @a.Jammed: 2}");
    assert_ne!(table, load(r#"{"*": 1, "@a": (Jammed: 3), "@b": ()}"#));
}

#[derive(Stateful, Default)]
struct Prop<K: prop::PropKind = ()> {
    #[state]
    state: State<Self>,
    kind: K,
}

#[statekit::states(open)]
mod prop {
    use super::*;

    impl<K> Prop<K> {
        pub fn colour(&self, table: &StateTable<Prop, Look>) -> Option<String> {
            table.get(self.state.id()).map(|look| look.colour.clone())
        }
    }

    #[state(initial)]
    impl<K> Whole for Prop<K> {}

    #[state(abstract)]
    impl<K> Damaged for Prop<K> {}

    #[state(extends = Damaged)]
    impl<K> Cracked for Prop<K> {}
}

#[derive(Default)]
struct Vase;

#[statekit::states(extends = prop)]
mod vase {
    use super::*;

    #[state(extends = Cracked)]
    impl Leaking for Prop<Vase> {}

    #[state(extends = Damaged)]
    impl Chipped for Prop<Vase> {}

    #[state]
    impl Flying for Prop<Vase> {}
}

#[test]
fn a_subclass_gets_the_value_of_the_nearest_state_that_the_table_knows() {
    let colours = |text: &str| {
        let table = toml::from_str(text).unwrap();
        let colour = |&id| Prop { state: State::new(id), kind: Vase }.colour(&table).unwrap_or("-".into());
        vase::VaseState::ALL.iter().map(colour).collect::<Vec<_>>()
    };
    assert_eq!(colours("'*'.colour = 'a'\nDamaged.colour = 'b'\nCracked.colour = 'c'"), ["a", "c", "c", "b", "a"]);
    assert_eq!(colours("'*'.needs = 'x'\nWhole.colour = 'a'\nCracked.colour = 'c'"), ["a", "c", "c", "-", "-"]);
}

#[test]
fn get_takes_a_parents_id_too() {
    let table: StateTable<Prop<Vase>, u8> = toml::from_str("'*' = 1\nDamaged = 2").unwrap();
    assert_eq!((table.get(prop::PropState::Cracked), table.get(vase::VaseState::Flying)), (Some(&2), Some(&1)));
}

#[test]
fn spaces_round_an_id_are_no_part_of_it() {
    let table: StateTable<Door, u8> =
        toml::from_str("'*' = 0\n'@cellar '.'*' = 1\n' @ attic'.'*' = 2\n\"@trap door\\u00a0\".'*' = 3").unwrap();
    let ids = ["cellar", " cellar\t", "attic", "trap door", "trapdoor", "trap  door", "cella", ""];
    assert_eq!(ids.map(|id| *table.of(&closed(id))), [1, 1, 2, 3, 0, 0, 0, 0]);
    assert_eq!(table.objects().collect::<Vec<_>>(), ["attic", "cellar", "trap door"]);
    assert_mistakes::<u8>(r#"{"*": 0, "@ ": {}, "@a": {}, "@a ": {}}"#, &["names no object", "`@a` is given twice"]);
}

#[test]
fn the_key_of_a_schema_is_passed_over() {
    assert_eq!(rows_in_all::<u8>(r#"{"$schema": "door.json", "*": 1}"#), [1; 3]);
}
