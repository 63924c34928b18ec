//! Each test talks to a server of its own, as the page does.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::{fs, thread};

use bevy::prelude::*;
use serde_json::{Value, json};
use statekit_bevy::prelude::*;
use statekit_bevy::{InspectorPlugin, StateInspector};

use crate::classes::*;
use crate::support::{Helpers, app, bare_app};
use crate::tables::{Glow, Lamp, await_lumens, run_until};

/// Runs frames until the call has been answered.
fn call(app: &mut App, name: &str, body: Value) -> Value {
    let url = app.world().resource::<StateInspector>().url().strip_prefix("http://").unwrap();
    let (host, token) = url.split_once("/#token=").unwrap();
    let (mut stream, body) = (TcpStream::connect(host).unwrap(), body.to_string());
    let head = format!("Host: {host}\r\nAuthorization: Bearer {token}\r\nContent-Length: {}", body.len());
    stream.write_all(format!("POST /api/{name} HTTP/1.1\r\n{head}\r\n\r\n{body}").as_bytes()).unwrap();
    let reader = thread::spawn(move || {
        let mut text = String::new();
        stream.read_to_string(&mut text).map(|_| text)
    });
    run_until(app, |_| reader.is_finished().then_some(()));
    let text = reader.join().unwrap().unwrap();
    serde_json::from_str::<Value>(text.split_once("\r\n\r\n").unwrap().1).unwrap()["ok"].take()
}

fn inspected(mut app: App) -> App {
    app.add_plugins(InspectorPlugin::default());
    app
}

fn await_listing(app: &mut App, class: &str) -> Value {
    let query = json!({ "class": class, "offset": 0, "limit": 10 });
    run_until(app, |app| Some(call(app, "objects", query.clone())["rows"].take()).filter(|rows| rows[0].is_object()))
}

#[test]
fn a_forced_goto_has_the_context_of_its_own_entity_and_changes_no_other() {
    let mut app = inspected(app());
    let enemies = [(); 3].map(|()| app.spawn(enemy_in(enemy::Idle)));
    assert_eq!(await_listing(&mut app, "Enemy")[1]["id"], enemies[1].to_string());

    let changed = |app: &App| app.world().entity(enemies[0]).get_change_ticks::<Enemy>().unwrap().changed;
    let before = changed(&app);
    app.add_state_filter::<enemy::Chase>();
    call(&mut app, "goto", json!({ "class": "Enemy", "id": enemies[1].to_string(), "state": "Dead" }));
    call(&mut app, "goto", json!({ "class": "Enemy", "id": enemies[2].to_string(), "state": "Sprint" }));
    assert_eq!(app.matching::<With<Enemy>>(), [enemies[0], enemies[2]]);
    assert_eq!((app.matching::<WithState<enemy::Chase>>(), changed(&app)), (vec![enemies[2]], before));
}

/// No other test has this class, since an inspector hears the events of the whole process.
#[derive(Component, Stateful, Default)]
struct Valve {
    #[state]
    state: EntityState<Self>,
}

#[statekit::states]
mod valve {
    #[state(initial)]
    impl Shut for super::Valve {}

    #[state(after(0.1, Shut))]
    impl Open for super::Valve {}
}

#[test]
fn the_history_is_whole_for_a_class_with_no_id() {
    let mut app = inspected(bare_app());
    let valve = app.add_plugins(ClassPlugin::<Valve>::new(Update)).spawn(Valve::default());
    await_listing(&mut app, "Valve");
    app.world_mut().get_mut::<Valve>(valve).unwrap().goto(valve::Open);
    let selection = json!({ "class": "Valve", "id": valve.to_string(), "limit": 10 });
    let history = run_until(&mut app, |app| {
        Some(call(app, "history", selection.clone())["transitions"].take()).filter(|all| all[1].is_object())
    });
    assert_eq!([&history[0]["cause"], &history[1]["cause"]], ["goto", "timeout"]);
}

#[test]
fn a_pause_stops_the_clock_and_all_classes() {
    let mut app = inspected(app());
    let enemy = app.spawn(enemy_in(enemy::Chase::default()));
    let progress = |app: &App| {
        let steps = app.get::<Enemy>(enemy).state.data::<enemy::Chase>().steps;
        (steps, app.world().resource::<Time>().elapsed_secs())
    };
    call(&mut app, "pause", json!({}));
    app.update();
    let (steps, seconds) = progress(&app);
    call(&mut app, "step", json!({}));
    app.ticks(3);
    assert_eq!(progress(&app), (steps + 1, seconds + 0.25));

    call(&mut app, "resume", json!({}));
    app.ticks(2);
    assert!(progress(&app).0 >= steps + 3 && !app.world().resource::<Time<Virtual>>().is_paused());
}

#[test]
fn an_edit_on_the_page_reaches_the_game_before_it_is_saved() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("lamp.toml"), "[Lit]\nlumens = 5\n").unwrap();
    let mut app = inspected(bare_app());
    app.add_plugins((
        AssetPlugin { file_path: folder.path().to_str().unwrap().into(), ..default() },
        TablePlugin::<Lamp, Glow>::new("lamp.toml", |text| toml::from_str(text)).editable(),
        ClassPlugin::<Lamp>::new(Update),
    ));
    let lamp = app.spawn(Lamp::default());
    await_lumens(&mut app, lamp, 5);
    let cell = json!({ "object": null, "state": "Lit", "field": "lumens" });
    call(&mut app, "table/set", json!({ "table": "lamp.toml", "cell": cell, "value": 9 }));
    await_lumens(&mut app, lamp, 9);
    assert_eq!(fs::read_to_string(folder.path().join("lamp.toml")).unwrap(), "[Lit]\nlumens = 5\n");
}
