//! Compiles each program under `ui/`, in which each line that has a mistake ends in `//~`.
//!
//! With the compiler of the snapshots, the errors must be those in the snapshot beside the program, which
//! `TRYBUILD=overwrite` writes anew. With any other, there must be an error at each marked line.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::{Value, json};

/// The compiler's wording changes between releases, so the snapshots hold for this one.
const SNAPSHOT_RUSTC: &str = "rustc 1.95.";

/// Hidden names of the runtime, which the compiler cites when a bound is not met.
const RUNTIME: &[&str] = &["__private", "__Ids", "__Layout"];

fn cases() -> Vec<PathBuf> {
    let entries = |folder: &Path| fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let files = entries(&Path::new(env!("CARGO_MANIFEST_DIR")).join("ui")).flat_map(|kind| entries(&kind));
    files.filter(|file| file.extension().is_some_and(|extension| extension == "rs")).collect()
}

fn marked_lines(case: &Path) -> BTreeSet<usize> {
    let source = fs::read_to_string(case).unwrap();
    (1..).zip(source.lines()).filter(|(_, line)| line.ends_with("//~")).map(|(number, _)| number).collect()
}

fn rustc(option: &str) -> String {
    String::from_utf8(Command::new("rustc").arg(option).output().unwrap().stdout).unwrap()
}

#[test]
fn each_case_fails_as_it_should() {
    // With the standard library's source at hand, the compiler quotes from it.
    let has_sources = Path::new(rustc("--print=sysroot").trim()).join("lib/rustlib/src").exists();
    if rustc("--version").starts_with(SNAPSHOT_RUSTC) && !has_sources {
        trybuild::TestCases::new().compile_fail("ui/*/*.rs");
    } else {
        let is_required = std::env::var_os("STATEKIT_REQUIRE_SNAPSHOTS").is_some();
        assert!(!is_required, "the snapshots need {SNAPSHOT_RUSTC}x without the `rust-src` component");
        each_marked_line_has_an_error();
    }
}

/// trybuild can only compare whole messages, so this asks cargo where the errors are.
fn each_marked_line_has_an_error() {
    let cases = cases();
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["check", "--offline", "--bins", "--keep-going", "--message-format=json"]);
    let output = cargo.current_dir(package_of(&cases)).output().unwrap();
    let reports = serde_json::Deserializer::from_slice(&output.stdout).into_iter::<Value>().map(Result::unwrap);
    let errors: Vec<_> = reports.filter(|report| report["message"]["level"] == "error").collect();
    assert!(!errors.is_empty(), "no case was compiled: {}", String::from_utf8_lossy(&output.stderr));

    let mut faults = Vec::new();
    for case in &cases {
        let is_case = |path: &Value| path.as_str().map(Path::new) == Some(case);
        let own = errors.iter().filter(|error| is_case(&error["target"]["src_path"]));
        let spans = own.flat_map(|error| error["message"]["spans"].as_array().unwrap());
        // An error in another file's macro is blamed on the call of that.
        let in_case = spans.filter(|span| span["is_primary"] == true).filter_map(|span| {
            let mut calls = std::iter::successors(Some(span), |span| span["expansion"].get("span"));
            calls.find(|span| is_case(&span["file_name"]))
        });
        let blamed: BTreeSet<usize> = in_case.map(|span| span["line_start"].as_u64().unwrap() as usize).collect();
        let marked = marked_lines(case);
        if marked.is_empty() || !marked.is_subset(&blamed) {
            faults.push(format!("{}: mistakes on lines {marked:?}, errors on {blamed:?}", case.display()));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

/// Writes a package that has each case as a program, and gives its folder.
fn package_of(cases: &[PathBuf]) -> PathBuf {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
    let programs = cases.iter().enumerate();
    let programs = programs.map(|(number, case)| json!({ "name": format!("case_{number}"), "path": case }));
    let manifest = json!({
        "package": { "name": "cases", "edition": "2024" },
        "workspace": {},
        "dependencies": {
            "statekit": { "path": root.join("statekit"), "features": ["host", "save", "world"] },
            "serde": { "version": "1", "features": ["derive"] },
        },
        // As trybuild has it.
        "lints": { "rust": { "dead_code": "allow" } },
        "bin": programs.collect::<Vec<_>>(),
    });
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("ui");
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join("Cargo.toml"), toml::to_string(&manifest).unwrap()).unwrap();
    fs::copy(root.join("Cargo.lock"), folder.join("Cargo.lock")).unwrap();
    folder
}

#[test]
fn snapshots_blame_the_marked_lines_and_name_nothing_generated() {
    assert!(cases().len() > 50);
    let mut faults = Vec::new();
    for case in cases() {
        let snapshot = fs::read_to_string(case.with_extension("stderr")).unwrap();
        let marked = marked_lines(&case);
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
