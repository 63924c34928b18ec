//! Runs the examples, and compares what they print with the files in `expected`.

use std::process::{Command, Output};

fn run(example: &str, arguments: &[&str]) -> Output {
    let root = concat!(env!("CARGO_MANIFEST_DIR"), "/..");
    // With the features of the whole workspace it has been built already. `cargo run` cannot ask for those.
    let build = ["build", "--locked", "--workspace", "--message-format=json-render-diagnostics", "--example", example];
    let built = Command::new(env!("CARGO")).current_dir(root).args(build).output().expect("cargo starts");
    assert!(built.status.success(), "{}", String::from_utf8_lossy(&built.stderr));
    let mut reports = serde_json::Deserializer::from_slice(&built.stdout).into_iter::<serde_json::Value>();
    let program = reports.find_map(|report| report.unwrap()["executable"].as_str().map(String::from));
    Command::new(program.expect("cargo names the program")).current_dir(root).args(arguments).output().unwrap()
}

#[track_caller]
fn assert_prints(example: &str, arguments: &[&str], expected: &str) {
    let output = run(example, arguments);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let printed = String::from_utf8_lossy(&output.stdout);
    assert!(printed.lines().eq(expected.lines()), "printed:\n{printed}\nexpected:\n{expected}");
}

#[test]
fn brawler() {
    assert_prints("brawler", &[], include_str!("expected/brawler.txt"));
}

#[test]
fn doors() {
    assert_prints("doors", &[], include_str!("expected/doors.txt"));
}

#[test]
fn dungeon() {
    assert_prints("dungeon", &[], include_str!("expected/dungeon.txt"));
}

#[test]
fn enemies() {
    assert_prints("enemies", &[], include_str!("expected/enemies.txt"));
}

#[test]
fn monsters() {
    assert_prints("monsters", &[], include_str!("expected/monsters.txt"));
}

#[test]
fn patrol() {
    assert_prints("patrol", &[], include_str!("expected/patrol.txt"));
}

#[test]
fn platformer() {
    assert_prints("platformer", &[], include_str!("expected/platformer.txt"));
}

#[test]
fn diagram() {
    assert_prints("diagram", &["dot"], include_str!("expected/diagram.dot"));
    assert_prints("diagram", &["mermaid"], include_str!("expected/diagram.mmd"));
    assert_prints("diagram", &["table"], include_str!("expected/diagram.txt"));
}

#[test]
fn diagram_names_its_formats_when_given_another() {
    let output = run("diagram", &["png"]);
    assert!(!output.status.success());
    assert!(String::from_utf8_lossy(&output.stderr).contains("`png`; expected `dot`, `mermaid` or `table`"));
}
