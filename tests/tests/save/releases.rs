//! Declares releases of one class, and loads what one of them has saved in another.

use statekit::save::{Change, Report, SaveError, SaveGame, SaveShape, Saved};

pub trait Release: Saved + Default {
    fn shape() -> SaveShape;
    fn begin(&mut self);
    /// What it says in so many updates of one second.
    fn play(&mut self, updates: usize) -> String;
}

/// The first form has only the items of the state `Quest`.
macro_rules! release {
    ($module:ident { $($item:tt)* }) => {
        release!($module [] {} { #[state(initial)] impl Quest for Npc { $($item)* } });
    };
    ($module:ident [$($option:tt)*] { $($field:tt)* } { $($block:tt)* }) => {
        #[statekit::states($($option)*)]
        #[allow(dead_code)]
        pub mod $module {
            #[derive(statekit::Stateful, Default)]
            pub struct Npc {
                #[id]
                id: u8,
                #[state]
                pub state: statekit::State<Self>,
                pub said: Vec<String>,
                pub is_angry: bool,
                $($field)*
            }

            $($block)*
        }

        impl $module::Npc {
            #[allow(dead_code)]
            fn say(&mut self, word: impl ToString) {
                self.said.push(word.to_string());
            }
        }

        impl $crate::releases::Release for $module::Npc {
            fn shape() -> statekit::save::SaveShape {
                statekit::save::SaveShape::new().class::<Self>()
            }

            fn begin(&mut self) {
                self.start();
            }

            fn play(&mut self, updates: usize) -> String {
                (0..updates).for_each(|_| self.update(1.0));
                std::mem::take(&mut self.said).join(" ")
            }
        }
    };
}
pub(crate) use release;

pub fn save_of(object: &impl Saved) -> SaveGame {
    let mut save = SaveGame::new();
    save.capture("town", [object]).unwrap();
    save
}

pub fn saved_after<Old: Release>(updates: usize) -> SaveGame {
    let mut old = Old::default();
    old.begin();
    old.play(updates);
    save_of(&old)
}

/// What the check before a release lists.
pub fn changes<Old: Release, New: Release>() -> Vec<Change> {
    let file = tempfile::NamedTempFile::new().unwrap();
    Old::shape().write(&file).unwrap();
    assert_eq!(Old::shape().check(&file), Ok(()));
    let changes = New::shape().changes(&file).unwrap();
    let error = New::shape().check(&file).err().map(|error| error.to_string()).unwrap_or_default();
    assert_eq!(error.lines().skip(1).count(), changes.len());
    changes
}

pub fn restored<New: Release>(save: &SaveGame) -> Result<(New, Report), SaveError> {
    let mut new = New::default();
    save.restore("town", [&mut new]).map(|report| (new, report))
}

pub fn reasons(report: &Report) -> Vec<&str> {
    assert!(report.restored == ["0"] && report.adjusted.iter().all(|it| it.id == "0"), "{report:?}");
    report.adjusted.iter().map(|it| it.reason.as_str()).collect()
}

/// What is said after a load that adjusts nothing, as the check has foretold.
#[track_caller]
pub fn story<Old: Release, New: Release>(updates: usize) -> String {
    let (mut new, report) = restored::<New>(&saved_after::<Old>(updates)).unwrap();
    assert_eq!(reasons(&report), [""; 0]);
    assert_eq!(changes::<Old, New>(), []);
    new.play(20)
}

/// Checks that `restore` refuses, as the check has foretold, and gives what is said after `restore_partly`.
#[track_caller]
pub fn restart<Old: Release, New: Release>(updates: usize, reason: &str) -> String {
    let save = saved_after::<Old>(updates);
    let error = restored::<New>(&save).err().unwrap();
    assert!(error.kind() == statekit::save::SaveErrorKind::Mismatch && error.to_string().contains(reason), "{error}");
    let is_of_types = reason.contains("new type");
    assert!(is_of_types || changes::<Old, New>().iter().any(|it| it.is_mismatch && it.reason.contains(reason)));
    let mut new = New::default();
    let report = save.restore_partly("town", [&mut new]).unwrap();
    assert!(matches!(reasons(&report)[..], [only] if only.contains(reason)), "{report:?}");
    new.play(20)
}
