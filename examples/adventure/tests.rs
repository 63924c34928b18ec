use std::fs;
use std::path::Path;

use statekit::save::SaveShape;
use statekit_examples::adventure::classes::{Console, Crate, Door, Pickup, Player};
use tempfile::TempDir;

use crate::game::Game;
use crate::{CONTENT, Outcome, WALKTHROUGH, walk_through};

/// A folder with the game's two files, each put through `edit`.
fn content(edit: impl Fn(String) -> String) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for file in ["states.toml", "levels.toml"] {
        let text = fs::read_to_string(Path::new(CONTENT).join(file)).unwrap().replace('\r', "");
        fs::write(folder.path().join(file), edit(text)).unwrap();
    }
    folder
}

fn play(folder: &TempDir, commands: &str) -> Outcome<String> {
    let (slot, mut out) = (folder.path().join("slot.json"), Vec::new());
    Game::open(folder.path(), &slot, &mut out)?.play(commands.split(", ").map(String::from), true)?;
    Ok(String::from_utf8(out)?)
}

fn walkthrough(folder: &TempDir) -> String {
    let mut out = Vec::new();
    walk_through(folder.path(), &mut out).unwrap();
    String::from_utf8(out).unwrap()
}

#[test]
fn the_walkthrough_tells_the_whole_story() {
    assert_eq!(walkthrough(&content(|text| text)), include_str!("walkthrough.txt").replace('\r', ""));
}

#[test]
fn quitting_after_every_command_changes_nothing() {
    let commands = WALKTHROUGH.join(", ").replace(", quit", "");
    let replies = |output: String| output[output.find("\n>").unwrap()..].replace("Saved.\n", "");
    let folder = content(|text| text);
    let interrupted: String = commands.split(", ").map(|command| replies(play(&folder, command).unwrap())).collect();
    assert_eq!(interrupted, replies(play(&content(|text| text), &commands).unwrap()));
}

#[test]
fn an_item_is_given_once() {
    let folder = content(|text| text);
    play(&folder, "use crowbar, use crowbar, use door, use door, use crate, use crate, use hatch, use door").unwrap();
    assert!(play(&folder, "use crate, items").unwrap().contains("You carry: crowbar, fuse.\n"));
}

#[test]
fn files_from_windows_play_the_same() {
    let windows = content(|text| format!("\u{feff}{}", text.replace('\n', "\r\n")));
    assert_eq!(walkthrough(&windows), walkthrough(&content(|text| text)));
}

#[test]
fn a_file_in_another_encoding_is_to_be_saved_as_utf8() {
    let folder = content(|text| text);
    fs::write(folder.path().join("states.toml"), b"# caf\xe9").unwrap();
    let error = play(&folder, "look").unwrap_err().to_string();
    assert!(error.ends_with("states.toml`: it is not UTF-8 text; save it as UTF-8"), "{error}");
}

#[test]
fn a_designer_picks_a_first_state_by_name() {
    let folder = content(|text| text.replace("\"Stuck\"", "\"Opened\""));
    assert!(play(&folder, "use door").unwrap().contains("radio lab"));
}

/// A kick jams the door, and oil from behind the crowbar frees it.
fn with_a_jamming_door(text: String) -> String {
    let kick = "[Door.Stuck]\non.kick = [{ do = [{ say = 'Something slips.' }], to = 'Jammed' }]";
    let jammed = r#"
        [Door.Jammed]
        extends = "Stuck"
        colour = "dented"
        on.kick = []
        on.use = [
            { if = [{ has = "oil" }], do = [{ say = "Loose again." }, { spend = "oil" }], to = "Stuck" },
            { do = [{ say = "The latch has jammed." }] },
        ]

        [Pickup."@crowbar".Dripping]
        on.use = [{ do = [{ give = "oil" }], to = "Taken" }]

        [Pickup.Dripping]
        extends = "Lying"

        [Door.Opened]"#;
    text.replace("to = \"Taken\"", "to = \"Dripping\"").replace("[Door.Stuck]", kick).replace("[Door.Opened]", jammed)
}

#[test]
fn a_designer_adds_a_jammed_door_with_no_rust() {
    let folder = content(with_a_jamming_door);
    let levels = |folder: &Path| fs::read_to_string(folder.join("levels.toml")).unwrap().replace('\r', "");
    assert_eq!(levels(folder.path()), levels(Path::new(CONTENT)));

    let evening = play(&folder, "use crowbar, kick door, kick door, use door").unwrap();
    assert!(evening.contains("slips.\"\n\n> kick door\n\"That does nothing"), "{evening}");
    assert!(evening.ends_with("> use door\n\"The latch has jammed.\"\nSaved.\n"), "{evening}");

    let morning = play(&folder, "look door, use crowbar, use door, items, use door, use door").unwrap();
    for line in ["the dented door", "Swollen shut", "Loose again.", "You carry: crowbar.", "gives up", "radio lab"] {
        assert!(morning.contains(line), "no `{line}` in {morning}");
    }
}

#[test]
fn a_level_starts_an_object_in_a_state_that_the_table_adds() {
    let folder = content(|text| with_a_jamming_door(text).replace("state = \"Stuck\"", "state = \"Jammed\""));
    assert!(play(&folder, "use door").unwrap().contains("The latch has jammed."));
}

#[test]
fn a_save_outlasts_the_removal_of_its_state() {
    let (jamming, plain) = (content(with_a_jamming_door), content(|text| text));
    play(&jamming, "kick door").unwrap();
    fs::copy(jamming.path().join("slot.json"), plain.path().join("slot.json")).unwrap();
    assert!(play(&plain, "use door").unwrap().contains("Not with my fingers."));
}

#[test]
fn a_designers_mistakes_are_named() {
    for (old, new, expected) in [
        ("\"Stuck\"", "\"Stuk\"", "for `door`: `Door` has no state `Stuk`; did you mean `Stuck`?"),
        ("to = \"Forced\"", "to = \"Froced\"", "did you mean `Forced`?"),
        ("on.kick =", "on.kik =", "did you mean `kick`?"),
        ("Console.Ready", "Console.Redy", "did you mean `Ready`?"),
        ("{ give =", "{ gives =", "did you mean `give`?"),
        ("colour = \"amber\"", "", "in the state `Booting`: missing field `colour`"),
        ("@hatch", "@hach", "levels.toml has no `hach`"),
        ("leads_to = \"lab\"", "leads_to = \"loft\"", "levels.toml has no level `loft`"),
    ] {
        let error = play(&content(|text| text.replace(old, new)), "look").unwrap_err().to_string();
        assert!(error.contains(expected) && error.contains(".toml"), "{error}");
    }
}

#[test]
fn reload_takes_a_good_file_and_outlasts_a_bad_one() {
    let folder = content(|text| text);
    let (states, slot) = (folder.path().join("states.toml"), folder.path().join("slot.json"));
    let edits = [fs::read_to_string(&states).unwrap().replace("brown", "purple"), "[".into()];
    let commands = edits.into_iter().map(|text| fs::write(&states, text).map(|()| "reload".into()).unwrap());
    let mut out = Vec::new();
    Game::open(folder.path(), &slot, &mut out).unwrap().play(commands, true).unwrap();
    let out = String::from_utf8(out).unwrap();
    assert_eq!((out.matches("the purple door").count(), out.matches("The old tables stay").count()), (2, 1));
}

#[test]
fn a_damaged_save_is_reported_and_kept() {
    let folder = content(|text| text);
    fs::write(folder.path().join("slot.json"), "{").unwrap();
    assert!(play(&folder, "quit").unwrap_err().to_string().contains("cut off"));
    assert_eq!(fs::read_to_string(folder.path().join("slot.json")).unwrap(), "{");
}

const RELEASED_SHAPE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/adventure/saves-shape.json");

fn shape() -> SaveShape {
    SaveShape::new().class::<Player>().class::<Pickup>().class::<Door>().class::<Crate>().class::<Console>()
}

#[test]
fn the_saves_of_the_last_release_load_exactly() {
    shape().check(RELEASED_SHAPE).unwrap();
}

#[test]
#[ignore = "run it at each release"]
fn record_the_shape_of_this_releases_saves() {
    shape().write(RELEASED_SHAPE).unwrap();
}
