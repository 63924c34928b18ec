//! Each test runs itself again as a child process, which does the writing.

use std::fs::{self, Permissions};
use std::io::{BufRead, BufReader, ErrorKind};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;
use std::{env, thread};

use nix::unistd::{Uid, setuid};
use statekit::save::{SaveErrorKind, SaveGame};

use crate::classes::{Door, cellar, jammed, opened};

const SLOT: &str = "STATEKIT_TEST_SLOT";

/// The file to write, in a child.
fn slot_of_child() -> Option<PathBuf> {
    env::var_os(SLOT).map(PathBuf::from)
}

/// The running test as a child process, after some shell commands.
fn child(setup: &str, slot: &Path) -> Command {
    let mut command = Command::new("sh");
    command.args(["-c", &format!("{setup} exec \"$@\""), "sh"]).arg(env::current_exe().unwrap());
    command.args(["--exact", thread::current().name().unwrap(), "--nocapture"]).env(SLOT, slot);
    command
}

/// A save of several write buffers.
fn large(make: fn(&str) -> Door) -> SaveGame {
    let mut save = SaveGame::new();
    save.capture("castle", &Vec::from_iter((0..600).map(|id| make(&format!("{id:0200}"))))).unwrap();
    save
}

#[test]
fn a_killed_writer_leaves_the_old_save_or_the_new_one() {
    const ROUNDS: u32 = 40;
    let saves = [large(opened), large(jammed)];
    if let Some(slot) = slot_of_child() {
        // Printing fails, and so ends the child, if the parent is gone.
        for save in saves.iter().cycle() {
            save.write(&slot).unwrap();
            println!("written");
        }
    }

    let folder = tempfile::tempdir().unwrap();
    let slot = folder.path().join("slot.json");
    for round in 0..ROUNDS {
        let mut writer = child("", &slot).stdout(Stdio::piped()).spawn().unwrap();
        let output = BufReader::new(writer.stdout.take().unwrap());
        let mut writes = output.lines().filter(|line| line.as_ref().unwrap().ends_with("written"));
        assert!(writes.next().is_some());
        let start = Instant::now();
        assert!(writes.next().is_some());
        // Spreads the kills over the next two writes, however fast the machine is.
        thread::sleep(start.elapsed() * 2 * round / ROUNDS);
        writer.kill().unwrap();
        writer.wait().unwrap();
        assert!(saves.contains(&SaveGame::read(&slot).unwrap()), "round {round}");
    }
}

fn assert_write_fails(slot: &Path, kind: ErrorKind) {
    let error = large(jammed).write(slot).unwrap_err();
    assert_eq!(error.kind(), SaveErrorKind::Io(kind));
    println!("{error}");
}

fn assert_child_leaves_the_old_save(setup: &str, folder_mode: u32) {
    let folder = tempfile::tempdir().unwrap();
    let slot = folder.path().join("slot.json");
    cellar().write(&slot).unwrap();
    fs::set_permissions(&folder, Permissions::from_mode(folder_mode)).unwrap();
    let output = child(setup, &slot).output().unwrap();
    fs::set_permissions(&folder, Permissions::from_mode(0o700)).unwrap();

    assert!(output.status.success(), "{output:?}");
    assert!(String::from_utf8_lossy(&output.stdout).contains(&format!("cannot write `{}`", slot.display())));
    assert_eq!(SaveGame::read(&slot).unwrap(), cellar());
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1, "no temporary file is left");
}

/// A limit on file size fails a write part-way, as a full disk does, and needs no privileges.
#[test]
fn running_out_of_room_leaves_the_old_save() {
    match slot_of_child() {
        Some(slot) => assert_write_fails(&slot, ErrorKind::FileTooLarge),
        None => assert_child_leaves_the_old_save("trap '' XFSZ; ulimit -f 100;", 0o700),
    }
}

#[test]
fn a_read_only_folder_leaves_the_old_save() {
    const NOBODY: Uid = Uid::from_raw(65534);
    let Some(slot) = slot_of_child() else {
        return assert_child_leaves_the_old_save("", 0o555);
    };
    // No folder is read-only to root.
    if Uid::effective().is_root() {
        setuid(NOBODY).unwrap();
    }
    assert_write_fails(&slot, ErrorKind::PermissionDenied);
}
