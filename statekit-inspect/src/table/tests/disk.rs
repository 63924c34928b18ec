//! What others do to the file, and saves that fail.

use std::fs;

use serde_json::json;

use super::fixture::*;
use crate::table::Tables;

#[test]
fn a_change_in_a_text_editor_reaches_the_game() {
    let mut game = Game::looks();
    game.set("Opened.weight", 1).unwrap();
    game.saved();
    assert!(game.overwrite(LOOKS.replace("red", "tan")));
    assert_eq!(game.table[Locked].colour, "tan");
    assert_eq!(game.view()["canUndo"], false);
}

#[test]
fn a_broken_file_keeps_the_old_table_and_the_edits() {
    let utf16 = |start: &str| format!("{start}{LOOKS}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let cases: [(Vec<u8>, _); 7] = [
        (format!("{LOOKS}[").into(), "line 8"),
        (LOOKS.replace("Closed", "Clsed").into(), "did you mean `Closed`?"),
        (Vec::new(), "Closed"),
        (b"# caf\xe9\n".into(), "save it as UTF-8"),
        (utf16("\u{feff}"), "save it as UTF-8"),
        (utf16(""), "save it as UTF-8"),
        (format!("{LOOKS}#{}", "x".repeat(1 << 20)).into(), "larger than 1 MiB"),
    ];
    for (bytes, words) in cases {
        let mut game = Game::looks();
        game.set("Closed.weight", 7).unwrap();
        game.frame();
        assert!(!game.overwrite(&bytes));
        assert_problem(&game.view(), "broken", words);
        assert_refused(game.call("table/save"), words);
        assert_refused(game.call("table/merge"), words);
        assert_eq!(fs::read(&game.path).unwrap(), bytes);
        game.overwrite(LOOKS);
        assert_eq!(game.saved(), format!("{LOOKS}weight = 7\n"));
    }
}

#[test]
fn a_file_that_is_broken_at_first_loads_once_it_is_mended() {
    let mut game = Game::<Look>::start("door.toml", "[", toml::from_str(LOOKS).unwrap());
    assert_problem(&game.view(), "broken", "line 1");
    assert!(game.view()["readOnly"].is_string());
    assert_refused(game.set("Closed.weight", 1), "line 1");
    fs::remove_file(&game.path).unwrap();
    assert_refused(game.call("table/save"), "there is no file");
    assert!(game.overwrite(LOOKS));
    assert!(game.set("Closed.weight", 1).unwrap()["readOnly"].is_null());
}

#[test]
fn a_vanished_file_is_written_anew_by_a_save() {
    let game = Game::looks();
    game.set("Closed.weight", 7).unwrap();
    fs::remove_dir_all(&game.folder).unwrap();
    game.tables.poll_disk();
    assert_problem(&game.view(), "missing", "door.toml");
    assert_refused(game.call("table/save"), "cannot write");
    fs::create_dir_all(&game.path).unwrap();
    assert_refused(game.call("table/save"), "it is not a file");
    fs::remove_dir(&game.path).unwrap();
    assert_eq!(game.saved(), format!("{LOOKS}weight = 7\n"));
    assert!(game.view()["problem"].is_null());
}

/// The game has an unsaved weight, and has not noticed yet that the file is now `theirs`.
fn in_conflict(theirs: &str) -> Game {
    let game = Game::looks();
    game.set("Closed.weight", 7).unwrap();
    fs::write(&game.path, theirs).unwrap();
    game
}

#[test]
fn a_save_is_refused_in_a_conflict_and_a_merge_keeps_both_sides() {
    let theirs = LOOKS.replace("[Closed]", "# Theirs\n[Shut]").replace("red", "tan");
    let mut game = in_conflict(&theirs);
    assert_refused(game.call("table/save"), "has changed on disk");
    assert_problem(&game.view(), "conflict", "or discard them");
    assert!(game.frame() && game.table[Closed].colour == "red");

    let view = game.call("table/merge").unwrap();
    assert!(view["problem"].is_null() && view["unsaved"] == 1 && game.frame());
    assert_eq!((game.table[Closed].colour.as_str(), game.table[Closed].weight), ("tan", 7));
    assert_eq!(game.on_disk(), theirs);
    assert_eq!(game.saved(), format!("{theirs}weight = 7\n"));
    assert_problem(&game.call("table/undo").unwrap(), "conflict", "has changed on disk");
    assert_eq!(game.call("table/redo").unwrap()["unsaved"], 0);
}

#[test]
fn a_cell_that_both_sides_have_changed_needs_a_choice() {
    type Lists = std::collections::BTreeMap<String, Vec<u8>>;
    for (take, merged) in [("mine", "[1, 5, 3]"), ("theirs", "[1, 2, 3, 4]"), ("both", "[1, 5, 3, 4]")] {
        let mut game = Game::<Lists>::toml("'*'.a = [1, 2, 3]\n'*'.b = []\n");
        game.set("*.a", json!([1, 5, 3])).unwrap();
        game.set("*.b", json!([9])).unwrap();
        game.overwrite("'*'.a = [1, 2, 3, 4]\n'*'.b = []\n");
        let view = game.view();
        assert_eq!(each(&view["differences"], "isClash"), json!([true, false]));
        assert_refused(game.call("table/merge"), "both sides have changed `a` of `*`");

        let choices = json!([{ "table": "doors", "cell": address("*.a"), "take": take }]);
        let merge = |revision: &serde_json::Value| {
            ask(&game.tables, "table/merge", json!({ "table": "doors", "choices": choices, "revision": revision }))
        };
        assert_refused(merge(&json!(0)), "changed again");
        merge(&view["revision"]).unwrap();
        assert_eq!(game.saved(), format!("'*'.a = {merged}\n'*'.b = [9]\n"));
    }
}

#[test]
fn a_merge_that_would_not_load_changes_nothing() {
    let mut game = Game::looks();
    game.reset("Closed.colour").unwrap();
    game.overwrite("['*']\nweight = 1\n[Closed]\ncolour = 'red'\n[Opened]\ncolour = 'red'\n");
    let before = game.view();
    assert_refused(game.call("table/merge"), "missing field `colour`");
    assert_eq!(game.view(), before);
}

#[test]
fn a_conflict_ends_with_the_edits_and_comes_back_with_them() {
    for (call, back) in [("table/discard", "table/undo"), ("table/undo", "table/redo")] {
        let mut game = in_conflict(&LOOKS.replace("red", "tan"));
        game.tables.poll_disk();
        let view = game.call(call).unwrap();
        assert!(view["problem"].is_null() && view["unsaved"] == 0 && game.frame());
        assert_eq!((game.table[Closed].colour.as_str(), game.table[Closed].weight), ("tan", 16));

        assert_problem(&game.call(back).unwrap(), "conflict", "has changed on disk");
        game.call("table/merge").unwrap();
        assert_eq!(game.saved(), LOOKS.replace("red", "tan") + "weight = 7\n");
    }
}

#[test]
fn a_discard_can_be_undone() {
    let game = Game::looks();
    game.set("Closed.weight", 7).unwrap();
    assert_eq!(game.call("table/discard").unwrap()["unsaved"], 0);
    assert_eq!(game.call("table/undo").unwrap()["unsaved"], 1);
}

#[track_caller]
fn assert_save_fails_and_loses_nothing(game: &Game, words: &str) {
    assert_refused(game.call("table/save"), words);
    assert_eq!(game.view()["unsaved"], 1);
    assert_eq!(game.on_disk(), LOOKS);
    let names = fs::read_dir(&game.folder).unwrap().map(|file| file.unwrap().file_name());
    assert_eq!(names.filter(|name| name != ".door.toml.unsaved").count(), 1);
}

#[test]
fn a_read_only_file_is_not_replaced() {
    let game = Game::looks();
    let mut permissions = fs::metadata(&game.path).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&game.path, permissions).unwrap();
    game.set("Closed.weight", 7).unwrap();
    assert_save_fails_and_loses_nothing(&game, "the file is read-only");
}

#[cfg(unix)]
mod unix {
    use std::env;
    use std::fs::Permissions;
    use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
    use std::os::unix::process::CommandExt;
    use std::process::Command;

    use super::*;

    const IN_CHILD: &str = "STATEKIT_TEST_CHILD";

    /// Runs one test of this module again, in a process with limits of its own.
    fn run_in(command: &mut Command, test: &str) {
        let output = command.args([test, "--nocapture"]).env(IN_CHILD, "1").output().unwrap();
        assert!(String::from_utf8_lossy(&output.stdout).contains("ok. 1 passed"), "{output:?}");
    }

    #[test]
    fn a_save_follows_a_link_and_keeps_permissions() {
        let mut game = Game::looks();
        let real = game.path.clone();
        fs::set_permissions(&real, Permissions::from_mode(0o640)).unwrap();
        (game.path, game.tables) = (real.with_file_name("link.toml"), Tables::default());
        symlink("door.toml", &game.path).unwrap();
        game.frame();
        game.set("Closed.weight", 7).unwrap();
        game.saved();
        assert!(game.path.is_symlink());
        assert_eq!(fs::read_to_string(&real).unwrap(), format!("{LOOKS}weight = 7\n"));
        assert_eq!(fs::metadata(&real).unwrap().mode() & 0o777, 0o640);

        game.set("Closed.weight", 8).unwrap();
        fs::remove_file(&game.path).unwrap();
        assert_refused(game.call("table/save"), "there is no file");
    }

    #[test]
    fn a_read_only_folder_loses_nothing() {
        let game = Game::looks();
        if fs::metadata(&game.path).unwrap().uid() == 0 {
            // No folder is read-only to root. Nobody else may be able to reach this program where it is.
            let program = game.folder.path().join("tests");
            let copied = Command::new("cp").arg(env::current_exe().unwrap()).arg(&program).status().unwrap();
            assert!(copied.success());
            fs::set_permissions(&game.folder, Permissions::from_mode(0o755)).unwrap();
            return run_in(Command::new(program).uid(65534), "a_read_only_folder_loses_nothing");
        }
        game.set("Closed.weight", 7).unwrap();
        fs::set_permissions(&game.folder, Permissions::from_mode(0o555)).unwrap();
        assert_save_fails_and_loses_nothing(&game, "Permission denied");
        fs::set_permissions(&game.folder, Permissions::from_mode(0o755)).unwrap();
        assert_eq!(game.saved(), format!("{LOOKS}weight = 7\n"));
    }

    /// A limit on the size of files makes a write fail halfway, as a full disk does.
    #[test]
    fn a_full_disk_loses_nothing() {
        if env::var_os(IN_CHILD).is_none() {
            let mut shell = Command::new("sh");
            shell.args(["-c", r#"trap '' XFSZ; ulimit -f 1; exec "$0" "$@""#]).arg(env::current_exe().unwrap());
            return run_in(&mut shell, "a_full_disk_loses_nothing");
        }
        let game = Game::looks();
        game.set("Closed.note", "x".repeat(5000)).unwrap();
        assert_save_fails_and_loses_nothing(&game, "Your edits are kept");
        assert!(game.view()["keepingFailure"].as_str().unwrap().contains("only as long as the game runs"));
    }
}
