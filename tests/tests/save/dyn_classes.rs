//! A `dyn` class trait is `Saved`.

use serde::{Deserialize, Serialize};
use statekit::save::{SaveErrorKind, SaveGame};
use statekit::{State, Stateful};

#[derive(Stateful, Default)]
pub struct Pawn<K: pawn::PawnKind = ()> {
    #[id]
    id: u8,
    #[state]
    state: State<Self>,
    #[saved]
    kind: K,
}

#[statekit::states(open, derive(Serialize, Deserialize))]
mod pawn {
    #[state(initial)]
    impl<K> Idle for super::Pawn<K> {}

    #[state]
    impl Alert for Self {}
}

#[derive(Default, Serialize, Deserialize)]
pub struct Brute {
    rage: u8,
}

#[statekit::states(extends = pawn)]
mod brute {
    #[state]
    impl Alert for super::Pawn<super::Brute> {
        fn enter(&mut self) {
            self.kind.rage += 1;
        }
        pub fn rage(&self) -> u8 {
            self.kind.rage
        }
    }
}

#[derive(Default)]
pub struct Ghost;

#[statekit::states(extends = pawn)]
mod ghost {
    impl super::Pawn<super::Ghost> {}
}

use brute::BruteClass;
use pawn::PawnClass;

fn crowd() -> Vec<Box<dyn PawnClass>> {
    vec![Box::<Pawn>::default(), Box::new(Pawn::<Brute> { id: 1, ..Pawn::default() })]
}

#[test]
fn a_mixed_list_is_saved_through_its_trait() {
    let mut played = crowd();
    played.iter_mut().for_each(|pawn| pawn.goto(pawn::Alert));
    let mut save = SaveGame::new();
    save.capture("yard", &played).unwrap();

    let mut loaded = crowd();
    assert_eq!(save.restore("yard", &mut loaded).unwrap().restored, ["0", "1"]);
    assert!(loaded[0].is::<pawn::Alert>());

    let mut brute: Box<dyn BruteClass + Send> = Box::new(Pawn::<Brute> { id: 1, ..Pawn::default() });
    assert!(save.restore_one("yard", &mut brute).unwrap());
    assert_eq!(brute.rage(), 1);
}

#[test]
fn a_subclass_whose_fields_cannot_be_saved_is_refused_by_name() {
    let error = SaveGame::new().capture("yard", [&Pawn::<Ghost>::default() as &dyn PawnClass]).unwrap_err();
    assert_eq!(error.kind(), SaveErrorKind::Unsavable);
    assert!(error.to_string().contains("a `#[saved]` field of `Ghost` lacks `Serialize`"), "{error}");
}
