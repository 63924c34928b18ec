use std::fs;
use std::path::Path;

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

#[test]
fn a_designers_mistakes_are_named() {
    for (old, new, expected) in [
        ("\"Stuck\"", "\"Stuk\"", "`Door` has no state `Stuk`"),
        ("Console.Ready", "Console.Redy", "did you mean `Ready`?"),
        ("gives =", "give =", "did you mean `gives`?"),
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
    assert_eq!((out.matches("the purple door").count(), out.matches("The old properties stay").count()), (2, 1));
}

#[test]
fn a_damaged_save_is_reported_and_kept() {
    let folder = content(|text| text);
    fs::write(folder.path().join("slot.json"), "{").unwrap();
    assert!(play(&folder, "quit").unwrap_err().to_string().contains("cut off"));
    assert_eq!(fs::read_to_string(folder.path().join("slot.json")).unwrap(), "{");
}
