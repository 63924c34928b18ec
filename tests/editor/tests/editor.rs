//! Run by `.ci/steps/editor`, which installs the language server.

use std::fs;
use std::path::{Path, PathBuf};

use statekit_editor_tests::Editor;

fn here(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

fn fixture() -> (Editor, PathBuf, String) {
    let file = here("fixture/src/lib.rs");
    let source = fs::read_to_string(&file).unwrap();
    (Editor::start(&here("fixture")), file, source)
}

#[test]
fn completion_offers_the_users_names_and_no_generated_ones() {
    let (mut editor, file, source) = fixture();
    let (door, monster) = (["creaks", "knock", "goto"], ["health", "trigger", "goto"]);
    let bug = ["health", "trigger", "roll_eyes"];
    let places = [
        ("DOOR_HANDLER", door),
        ("DOOR_LABEL", door),
        ("DOOR_LATENT", door),
        ("DOOR_LAST", door),
        ("DIAL_HANDLER", ["clicks", "turn", "goto"]),
        ("MONSTER_HANDLER", monster),
        ("BUG_HANDLER", bug),
        ("BUG_LABEL", bug),
        ("PART_HANDLER", ["blows", "provoke", "swing"]),
        ("PART_LABEL", ["blows", "provoke", "swing"]),
    ];
    let mut faults = Vec::new();
    for (place, expected) in places {
        let (before, after) = source.split_once(&format!("// {place}")).unwrap();
        for (typed, end) in [
            ("self.", ""),
            ("self.", ";"),
            ("self.k", ""),
            ("let x = self.", ""),
            ("super.", ""),
            ("super.k", ";"),
            ("super.", ";"),
            ("global.", ""),
            ("global.", ";"),
            ("global.k", ";"),
        ] {
            editor.show(&file, &format!("{before}{typed}{end}{after}"));
            let answer = editor.ask("completion", &file, &format!("{before}{typed}"));
            let items = answer["items"].as_array().cloned().unwrap_or_default();
            let names: Vec<_> = items.iter().filter_map(|item| item["filterText"].as_str()).collect();
            if !expected.iter().all(|name| names.contains(name)) || names.iter().any(|name| name.starts_with("__")) {
                faults.push(format!("`{typed}{end}` at {place}: {:?}", names.iter().take(12).collect::<Vec<_>>()));
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn go_to_definition_lands_on_the_users_text() {
    let (mut editor, file, source) = fixture();
    editor.show(&file, &source);
    let jumps = [
        ("self.goto(Lock", "impl Locked for Door"),
        ("self.kno", "pub fn knock"),
        ("extends = Clo", "impl Closed for Door"),
        ("self.win", "pub fn wind"),
        ("self.wind(han", "hand: &Hand"),
        ("&crate::Ha", "pub struct Hand"),
        ("self.trig", "pub fn trigger"),
        ("super.trig", "pub fn trigger"),
        ("self.roll", "pub fn roll_eyes"),
        ("self.goto(Id", "impl<K> Idle for"),
        ("extends = Id", "impl<K> Idle for"),
        ("self.goto(Scr", "impl Scratching for"),
        ("self.prov", "pub fn provoke"),
        ("self.swi", "pub fn swing"),
        ("self.goto(Lur", "impl Lurking for"),
        ("extends = Lur", "impl Lurking for"),
    ];
    let mut faults = Vec::new();
    for (from, to) in jumps {
        let answer = editor.ask("definition", &file, &source[..source.find(from).unwrap() + from.len()]);
        let mut targets = answer.as_array().cloned().unwrap_or_default();
        let line = |target: &serde_json::Value| source.lines().nth(target["range"]["start"]["line"].as_u64()? as usize);
        // For what a part declares, the server also offers the attribute of the class that has made the method.
        targets.pop_if(|last| line(last).is_some_and(|line| line.contains("states(parts(")));
        if targets.is_empty() || !targets.iter().all(|target| line(target).is_some_and(|line| line.contains(to))) {
            faults.push(format!("from `{from}`: {answer}"));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn the_examples_show_no_errors() {
    let entries = |folder: &Path| fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let is_in_workspace = |folder: &PathBuf| folder.is_dir() && !folder.join("Cargo.toml").exists();
    let nested = entries(&here("../../examples")).filter(is_in_workspace).flat_map(|folder| entries(&folder));
    let files =
        entries(&here("../../examples")).chain(nested).filter(|it| it.extension().is_some_and(|end| end == "rs"));
    let files: Vec<_> = files.collect();
    assert!(files.len() >= 6);

    let mut editor = Editor::start(&here("../.."));
    let mut errors = |file: &Path, text: &str| {
        editor.show(file, text);
        let found = editor.ask("diagnostic", file, "")["items"].as_array().cloned().unwrap();
        found
            .into_iter()
            .filter(|item| item["severity"] == 1)
            .map(|item| format!("{}: {item}", file.display()))
            .collect::<Vec<_>>()
    };
    let false_errors: Vec<_> = files.iter().flat_map(|file| errors(file, &fs::read_to_string(file).unwrap())).collect();
    assert!(false_errors.is_empty(), "{}", false_errors.join("\n"));

    let mistake = "#[statekit::states] mod m { #[state(extends = Nowhere)] impl A for B {} }";
    let found = errors(&here("../../examples/lib.rs"), mistake);
    assert!(found.iter().any(|error| error.contains("no state `Nowhere`")), "the server does expand the macro");
}
