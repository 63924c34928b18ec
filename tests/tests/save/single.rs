//! Restoring and reading one object at a time.

use statekit::save::{LeadsToSavedMut, SaveErrorKind, SaveGame, Saved};

use crate::classes::*;

#[test]
fn restore_one_tells_whether_the_save_had_the_object() {
    let (save, mut north, mut east) = (reopened(&cellar()), closed("north"), opened("east"));
    assert_eq!((save.restore_one("cellar", &mut north), save.restore_one("cellar", &mut east)), (Ok(true), Ok(false)));
    assert_eq!(save.restore_one("attic", &mut closed("north")), Ok(false));
    assert_eq!((&north.state, north.hooks, east.state.name()), (&jammed("north").state, 0, "Opened"));
}

#[test]
fn restore_one_takes_any_pointer() {
    fn spawn<Via>(object: &mut (impl LeadsToSavedMut<Via> + ?Sized)) -> bool {
        cellar().restore_one("cellar", object).unwrap()
    }
    let mut boxed: Box<dyn Saved> = Box::new(closed("north"));
    assert!(spawn(&mut boxed) && spawn(&mut *boxed) && spawn(&mut &mut closed("south")));
}

#[test]
fn small_changes_to_a_large_level_are_seen() {
    let mut save = SaveGame::new();
    save.capture("hall", &Vec::from_iter((0..100).map(|id| closed(&id.to_string())))).unwrap();
    save.capture("hall", &[opened("7"), jammed("new")]).unwrap();
    save.forget("hall", 8);
    let names = ["6", "7", "8", "new"].map(|id| save.state_of::<Door>("hall", id).unwrap().map(|state| state.name()));
    assert_eq!(names, [Some("Closed"), Some("Opened"), None, Some("Jammed")]);
}

#[test]
fn state_of_gives_the_whole_state() {
    assert_eq!(cellar().state_of::<Door>("cellar", "north"), Ok(Some(jammed("north").state)));
    assert_eq!(cellar().state_of::<Door>("attic", "north"), Ok(None));
}

#[test]
fn an_object_that_does_not_fit_is_named() {
    let mut save = SaveGame::new();
    save.capture("cave", [&opened("7")]).unwrap();
    let errors = [
        save.restore_one("cave", &mut Monster::<()> { id: 7, ..Monster::default() }).unwrap_err(),
        save.state_of::<Monster>("cave", 7).err().unwrap(),
    ];
    for error in errors {
        assert_eq!(error.kind(), SaveErrorKind::Mismatch);
        let expected = "the level `cave`:\n  object `7`: its class is `Monster`, but it was saved as `Door`";
        assert!(error.to_string().ends_with(expected), "{error}");
    }
}
