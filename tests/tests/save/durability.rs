//! How a save replaces its file. A test that needs a process to die or to be limited runs itself again as a child.

use std::fs::{self, Permissions};
use std::io::{BufRead, BufReader, ErrorKind};
use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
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
    assert!(names_in(folder.path()).iter().all(|name| name == "slot.json" || name.starts_with(".slot.json.")));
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

/// Permissions do not bind root.
fn give_up_root() {
    const NOBODY: Uid = Uid::from_raw(65534);
    if Uid::effective().is_root() {
        setuid(NOBODY).unwrap();
    }
}

#[test]
fn a_read_only_folder_leaves_the_old_save() {
    let Some(slot) = slot_of_child() else {
        return assert_child_leaves_the_old_save("", 0o555);
    };
    give_up_root();
    assert_write_fails(&slot, ErrorKind::PermissionDenied);
}

fn names_in(folder: &Path) -> Vec<String> {
    let mut names: Vec<_> =
        fs::read_dir(folder).unwrap().map(|it| it.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn a_folder_at_the_path_is_refused_and_no_file_is_left() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("slot")).unwrap();
    assert_write_fails(&folder.path().join("slot"), ErrorKind::IsADirectory);
    assert_eq!(names_in(folder.path()), ["slot"]);
}

#[test]
fn a_link_is_followed_and_stays() {
    let folder = tempfile::tempdir().unwrap();
    let [synced, slot, ring] = ["synced", "slot", "ring"].map(|name| folder.path().join(name));
    fs::create_dir(&synced).unwrap();
    symlink("synced/link", &slot).unwrap();
    symlink("first.json", synced.join("link")).unwrap();
    for save in [cellar(), large(opened)] {
        save.write(&slot).unwrap();
        assert_eq!(SaveGame::read(synced.join("first.json")).unwrap(), save);
        assert!(slot.is_symlink() && names_in(&synced) == ["first.json", "link"]);
    }
    symlink("ring", &ring).unwrap();
    assert!(cellar().write(&ring).unwrap_err().to_string().contains("lead in a ring"));
}

#[test]
fn a_reader_of_the_old_save_keeps_it_whole() {
    let folder = tempfile::tempdir().unwrap();
    let slot = folder.path().join("slot.json");
    cellar().write(&slot).unwrap();
    let reader = fs::File::open(&slot).unwrap();
    large(opened).write(&slot).unwrap();
    assert_eq!(serde_json::from_reader::<_, SaveGame>(reader).unwrap(), cellar());
}

#[test]
fn a_save_keeps_the_permissions_of_the_file_that_it_replaces() {
    let folder = tempfile::tempdir().unwrap();
    let [slot, link, dangling, plain] = ["slot", "link", "dangling", "plain"].map(|name| folder.path().join(name));
    let mode_after_writing = |path: &Path| {
        cellar().write(path).unwrap();
        fs::metadata(path).unwrap().mode() & 0o7777
    };
    fs::write(&plain, "").unwrap();
    symlink("nowhere", &dangling).unwrap();
    for new in [&slot, &dangling] {
        assert_eq!(mode_after_writing(new), fs::metadata(&plain).unwrap().mode() & 0o7777);
    }
    for mode in [0o664, 0o400, 0o600] {
        fs::set_permissions(&slot, Permissions::from_mode(mode)).unwrap();
        assert_eq!(mode_after_writing(&slot), mode);
    }
    symlink(&slot, &link).unwrap();
    assert_eq!(mode_after_writing(&link), 0o600);
}

#[test]
fn writers_in_one_folder_leave_each_other_and_other_files_alone() {
    let folder = tempfile::tempdir().unwrap();
    let slot = folder.path().join("slot.json");
    fs::write(folder.path().join(".slot.json.backup"), "").unwrap();
    let saves = [large(opened), large(jammed), cellar()];
    thread::scope(|scope| {
        for save in &saves {
            scope.spawn(|| (0..20).for_each(|_| save.write(&slot).unwrap()));
        }
    });
    assert!(saves.contains(&SaveGame::read(&slot).unwrap()));
    assert_eq!(names_in(folder.path()), [".slot.json.backup", "slot.json"]);
}
