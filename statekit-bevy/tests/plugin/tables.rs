use std::path::Path;
use std::time::{Duration, Instant};
use std::{fs, thread};

use bevy::asset::AssetLoadFailedEvent;
use bevy::prelude::*;
use statekit_bevy::TableAsset;
use statekit_bevy::prelude::*;

use crate::support::{Helpers, bare_app};

#[derive(Clone, serde::Deserialize, schemars::JsonSchema)]
pub struct Glow {
    lumens: u32,
}

#[statekit_bevy::context]
pub struct Cx {
    glows: LoadedTable<Lamp, Glow>,
}

#[derive(Component, Stateful, Default)]
pub struct Lamp {
    #[state]
    state: EntityState<Self>,
    at_start: Option<u32>,
    lumens: u32,
}

#[statekit::states(context = Cx<'_>)]
mod lamp {
    use super::*;

    #[state(initial)]
    impl Lit for Lamp {
        fn enter(&mut self, cx: &mut Cx) {
            self.at_start = Some(cx.glows[self.state.id()].lumens);
        }

        fn update(&mut self, _: f32, cx: &mut Cx) {
            self.lumens = cx.glows[self.state.id()].lumens;
        }
    }
}

fn lamp_app(folder: &Path) -> (App, Entity) {
    let mut app = bare_app();
    app.add_plugins((
        AssetPlugin { file_path: folder.to_str().unwrap().into(), ..default() },
        TablePlugin::<Lamp, Glow>::new("lamp.toml", |text| toml::from_str(text)),
        ClassPlugin::<Lamp>::new(Update),
    ));
    let lamp = app.spawn(Lamp::default());
    (app, lamp)
}

pub fn run_until<T>(app: &mut App, mut found: impl FnMut(&mut App) -> Option<T>) -> T {
    let deadline = Instant::now() + Duration::from_secs(60);
    loop {
        app.update();
        if let Some(found) = found(app) {
            return found;
        }
        assert!(Instant::now() < deadline, "waited in vain");
        thread::sleep(Duration::from_millis(5));
    }
}

pub fn await_lumens(app: &mut App, lamp: Entity, lumens: u32) {
    run_until(app, |app| (app.get::<Lamp>(lamp).lumens == lumens).then_some(()));
}

fn await_error(app: &mut App) -> String {
    type Failures = Messages<AssetLoadFailedEvent<TableAsset<Lamp, Glow>>>;
    run_until(app, |app| app.world_mut().resource_mut::<Failures>().drain().next()).error.to_string()
}

#[test]
fn objects_wait_for_their_table_and_follow_its_edits() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("lamp.toml");
    fs::write(&path, "\u{feff}[Lit]\r\nlumens = 5\r\n").unwrap();
    let (mut app, lamp) = lamp_app(folder.path());
    assert_eq!(app.get::<Lamp>(lamp).at_start, None);
    await_lumens(&mut app, lamp, 5);

    fs::write(&path, "[Lid]\nlumens = 6\n").unwrap();
    let error = await_error(&mut app);
    assert!(error.contains("lamp.toml") && error.contains("did you mean `Lit`?"), "{error}");
    app.update();
    assert_eq!(app.get::<Lamp>(lamp).lumens, 5);

    fs::write(&path, "[Lit]\nlumens = 7\n").unwrap();
    await_lumens(&mut app, lamp, 7);
    assert_eq!(app.get::<Lamp>(lamp).at_start, Some(5));
}

#[test]
fn a_table_that_is_bad_from_the_start_loads_once_it_is_mended() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("lamp.toml");
    fs::write(&path, b"\xff\xfe[\0").unwrap();
    let (mut app, lamp) = lamp_app(folder.path());
    assert!(await_error(&mut app).contains("save it as UTF-8"));
    fs::write(&path, "[Lit]\nlumens = 7\n").unwrap();
    await_lumens(&mut app, lamp, 7);
}

#[test]
#[should_panic(expected = "needs the `TablePlugin`")]
fn a_table_with_no_plugin_is_an_error() {
    let mut app = bare_app();
    app.add_systems(Update, |_: LoadedTable<Lamp, Glow>| {});
    app.update();
}

type Knocks = statekit::save::Rules<String, (), ()>;

#[statekit_bevy::context]
pub struct Yard {
    gates: LoadedTable<Gate, (), Knocks>,
}

#[derive(Component, Stateful, Default)]
pub struct Gate {
    #[state]
    state: EntityState<Self>,
}

#[statekit::states(authored, context = Yard<'_>)]
mod gate {
    use super::*;

    #[state(initial)]
    impl Closed for Gate {
        fn update(&mut self, _: f32, cx: &mut Yard) {
            if let Some(target) = cx.gates.rule(self, &"kick".into(), |()| true).and_then(|rule| rule.target()) {
                self.goto(target, cx);
            }
        }
    }
}

#[test]
fn a_table_with_rules_leads_an_entity_to_an_authored_state() {
    let folder = tempfile::tempdir().unwrap();
    let text = "Closed.on.kick = [{ to = 'Jammed' }]\nJammed = { extends = 'Closed', on.kick = [] }";
    fs::write(folder.path().join("gate.toml"), text).unwrap();
    let mut app = bare_app();
    app.add_plugins((
        AssetPlugin { file_path: folder.path().to_str().unwrap().into(), ..default() },
        TablePlugin::<Gate, (), Knocks>::new("gate.toml", |text| toml::from_str(text)),
        ClassPlugin::<Gate>::new(Update),
    ));
    let gate = app.spawn(Gate::default());
    let name = run_until(&mut app, |app| app.get::<Gate>(gate).state.authored().map(String::from));
    assert_eq!(name, "Jammed");
}
