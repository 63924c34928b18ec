//! The classes that the tests of saving share.

use serde::{Deserialize, Serialize};
use statekit::save::SaveGame;
use statekit::{State, Stateful};

#[derive(Stateful, Default)]
pub struct Door {
    #[id]
    pub id: String,
    #[state]
    pub state: State<Self>,
    pub hooks: u32,
    pub knocks: u32,
}

#[statekit::states]
pub mod door {
    use super::*;

    #[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
    pub struct Passable {
        pub visitors: u32,
    }

    #[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
    pub struct Jammed {
        pub angle: f32,
    }

    impl Door {
        fn enter(&mut self) {
            self.hooks += 1;
        }

        fn exit(&mut self) {
            self.hooks += 1;
        }

        fn changed(&mut self, _: statekit::Id<Self>, _: statekit::Id<Self>) {
            self.hooks += 1;
        }
    }

    #[state(initial, alias = "Shut")]
    impl Closed for Door {}

    #[state(abstract, after(10.0, Closed))]
    impl Passable for Door {
        fn enter_family(&mut self) {
            self.hooks += 1;
        }
    }

    #[state(extends = Passable)]
    impl Opened for Door {}

    #[state(extends = Opened)]
    impl Jammed for Door {
        #[label]
        async fn begin(&mut self, _: f32) {
            loop {
                sleep(2.0).await;
                self.knocks += 1;
            }
        }
    }
}

#[derive(Stateful, Default)]
pub struct Monster<K: monster::MonsterKind = ()> {
    #[id]
    pub id: u32,
    #[state]
    pub state: State<Self>,
    pub kind: K,
}

#[statekit::states(open, derive(Serialize, Deserialize))]
pub mod monster {
    use super::*;

    #[state(initial)]
    impl<K> Idle for Monster<K> {}

    #[state]
    impl<K> Attacking for Monster<K> {}
}

#[derive(Default)]
pub struct BugEyed;

#[statekit::states(extends = monster)]
pub mod bug_eyed {
    use super::*;

    #[derive(Default, Serialize, Deserialize)]
    pub struct Scratching {
        pub itches: u8,
    }

    #[state(extends = Idle)]
    impl Scratching for Monster<BugEyed> {}
}

pub fn closed(id: &str) -> Door {
    Door { id: id.into(), ..Door::default() }
}

pub fn opened(id: &str) -> Door {
    Door { state: State::new(door::Opened), ..closed(id) }
}

/// A door with all four parts: family data and its own, a timer at 1.5 s, and 1 s spent in a sleep.
pub fn jammed(id: &str) -> Door {
    let mut jammed = closed(id);
    jammed.goto((door::Passable { visitors: 3 }, door::Jammed { angle: 0.1 }));
    jammed.update(0.5);
    jammed.update(1.0);
    jammed
}

pub fn cellar() -> SaveGame {
    let mut save = SaveGame::new();
    save.capture("cellar", &[jammed("north"), closed("south")]).unwrap();
    save
}

/// The save as it comes back from its file.
pub fn reopened(save: &SaveGame) -> SaveGame {
    let folder = tempfile::tempdir().unwrap();
    save.write(folder.path().join("slot.json")).unwrap();
    SaveGame::read(folder.path().join("slot.json")).unwrap()
}

pub fn file_text(save: &SaveGame) -> String {
    let folder = tempfile::tempdir().unwrap();
    save.write(folder.path().join("slot.json")).unwrap();
    std::fs::read_to_string(folder.path().join("slot.json")).unwrap()
}

pub fn read_bytes(bytes: impl AsRef<[u8]>) -> Result<SaveGame, statekit::save::SaveError> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("slot.json"), bytes).unwrap();
    SaveGame::read(folder.path().join("slot.json"))
}
