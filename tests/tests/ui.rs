//! Compiles each program under `ui/` and compares the compiler's errors with the snapshot beside it.
//!
//! Each line that has a mistake ends in `//~`. After a change, `TRYBUILD=overwrite` writes new snapshots.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

/// The compiler's wording changes between releases, so the snapshots hold for this one.
const SNAPSHOT_RUSTC: &str = "rustc 1.95.";

/// Hidden names of the runtime, which the compiler cites when a bound is not met.
const RUNTIME: &[&str] = &["__private", "__Ids", "__Layout"];

fn cases() -> Vec<PathBuf> {
    let entries = |folder: &Path| fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let files = entries(&Path::new(env!("CARGO_MANIFEST_DIR")).join("ui")).flat_map(|kind| entries(&kind));
    files.filter(|file| file.extension().is_some_and(|extension| extension == "rs")).collect()
}

fn rustc(option: &str) -> String {
    String::from_utf8(Command::new("rustc").arg(option).output().unwrap().stdout).unwrap()
}

#[test]
fn errors_match_their_snapshots() {
    // With the standard library's source at hand, the compiler quotes from it.
    let has_sources = Path::new(rustc("--print=sysroot").trim()).join("lib/rustlib/src").exists();
    if rustc("--version").starts_with(SNAPSHOT_RUSTC) && !has_sources {
        trybuild::TestCases::new().compile_fail("ui/*/*.rs");
    } else {
        let reason = format!("the snapshots need {SNAPSHOT_RUSTC}x without the `rust-src` component");
        assert!(std::env::var_os("STATEKIT_REQUIRE_SNAPSHOTS").is_none(), "{reason}");
        eprintln!("skipped: {reason}");
    }
}

#[test]
fn snapshots_blame_the_marked_lines_and_name_nothing_generated() {
    assert!(cases().len() > 50);
    let mut faults = Vec::new();
    for case in cases() {
        let (source, snapshot) =
            (fs::read_to_string(&case).unwrap(), fs::read_to_string(case.with_extension("stderr")).unwrap());
        let marked: BTreeSet<usize> =
            (1..).zip(source.lines()).filter(|(_, line)| line.ends_with("//~")).map(|it| it.0).collect();
        let lines: Vec<_> = snapshot.lines().collect();
        let places: Vec<_> =
            lines.windows(2).filter(|pair| pair[0].starts_with("error")).map(|pair| pair[1].trim()).collect();
        let blamed: BTreeSet<usize> = places.iter().filter_map(|place| place.split(':').nth(1)?.parse().ok()).collect();
        if marked != blamed || places.iter().collect::<BTreeSet<_>>().len() != places.len() {
            faults.push(format!("{}: mistakes on lines {marked:?}, errors at {places:?}", case.display()));
        }
        let is_generated =
            |word: &str| word.starts_with("__") && word.contains(char::is_alphabetic) && !RUNTIME.contains(&word);
        let names_generated = |line: &&str| line.split(|it: char| !it.is_alphanumeric() && it != '_').any(is_generated);
        faults.extend(lines.iter().copied().filter(names_generated).map(|line| format!("{}: {line}", case.display())));
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
