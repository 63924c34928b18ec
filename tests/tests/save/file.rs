use std::fs::File;
use std::io::ErrorKind;

use serde_json::Value;
use statekit::save::SaveErrorKind::{self, *};
use statekit::save::SaveGame;

use crate::classes::*;

#[track_caller]
fn assert_refused(bytes: impl AsRef<[u8]>, kind: SaveErrorKind, reason: &str) {
    let error = read_bytes(bytes).unwrap_err();
    let message = error.to_string();
    assert_eq!(error.kind(), kind, "{message}");
    assert!(message.contains("slot.json`: ") && message.contains(reason), "{message}");
}

#[test]
fn the_file_does_not_depend_on_the_order_of_capture() {
    let (mut forward, mut backward) = (SaveGame::new(), SaveGame::new());
    let doors = ["b", "a10", "a", "a2", ""].map(jammed);
    for level in ["attic", "cellar"] {
        forward.capture(level, &doors).unwrap();
    }
    for level in ["cellar", "attic"] {
        doors.iter().rev().for_each(|door| backward.capture(level, [door]).unwrap());
    }
    assert_eq!(file_text(&forward), file_text(&backward));
}

#[test]
fn an_empty_save_and_an_empty_level_are_kept() {
    let mut save = SaveGame::new();
    assert_eq!(reopened(&save), save);
    save.capture("void", Vec::<&Door>::new()).unwrap();
    assert_eq!(reopened(&save).levels().collect::<Vec<_>>(), ["void"]);
}

#[test]
fn ids_and_level_names_stay_text() {
    let odd = ["\"}, \"x\": {", "back\\slash", "two\nlines", "дверь 🚪", "{", "\0", " "];
    let mut save = SaveGame::new();
    for level in odd {
        save.capture(level, &odd.map(opened)).unwrap();
    }
    assert_eq!(reopened(&save), save);
    assert_eq!(reopened(&save).restore(odd[0], &mut odd.map(closed)).unwrap().restored, odd);
}

#[test]
fn a_file_reads_the_same_after_an_editor_has_saved_it() {
    let text = file_text(&cellar());
    let spaced = text.replace("\":", "\"\t: ").replace(',', ",\n");
    for variant in [text.replace('\n', "\r\n"), format!("\u{feff}{text}"), text.trim_end().into(), spaced] {
        assert_eq!(read_bytes(variant).unwrap(), cellar());
    }

    let sorted = serde_json::to_string_pretty(&serde_json::from_str::<Value>(&text).unwrap()).unwrap();
    let mut door = closed("north");
    read_bytes(sorted).unwrap().restore("cellar", [&mut door]).unwrap();
    assert_eq!(door.state, jammed("north").state);
}

#[test]
fn a_missing_file_can_be_told_from_a_bad_one() {
    let path = tempfile::tempdir().unwrap().path().join("slot.json");
    for error in [SaveGame::read(&path).unwrap_err(), cellar().write(&path).unwrap_err()] {
        assert_eq!(error.kind(), Io(ErrorKind::NotFound));
        assert!(error.to_string().contains(path.to_str().unwrap()), "{error}");
    }
}

#[test]
fn a_newer_version_is_named_whatever_else_has_changed() {
    let reason = "format version 4, which is newer than the version 3";
    assert_refused(file_text(&cellar()).replace("\"version\": 3", "\"version\": 4"), NewerVersion, reason);
    assert_refused(r#"{"levels": [1], "worlds": 3, "version": 4, "format": "statekit-save"}"#, NewerVersion, reason);
}

#[test]
fn a_file_cut_off_at_any_byte_is_reported_as_such() {
    let mut save = cellar();
    let mut door = jammed("дверь \u{1}");
    door.state.data_mut::<door::Jammed>().angle = -1.5e-20;
    save.capture("attic", [&door]).unwrap();
    let text = file_text(&save);
    assert_refused("", CutOff, "the file is empty");
    for end in 1..text.trim_end().len() {
        assert_refused(&text.as_bytes()[..end], CutOff, &format!("cut off after {end} bytes"));
    }
}

#[test]
fn other_files_are_not_saves() {
    let json = ["{}", "[1, 2]", "null", r#"{"version": 2}"#, r#"{"format": "tiled", "version": 9"#, r#"{"name": "x"#];
    for text in json.into_iter().chain(["volume = 3", "\"quoted", "t"]) {
        assert_refused(text, NotASave, "not a statekit save");
    }
    let utf16: Vec<u8> =
        format!("\u{feff}{}", file_text(&cellar())).encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_refused(utf16, NotASave, "not UTF-8");
}

#[test]
fn damage_is_reported_with_its_line() {
    let text = file_text(&cellar());
    assert_refused(text.replace("\"south\"", "\"north\""), Damaged, "`north` is given twice at line 7");
    assert_refused(text.replace("\"Closed\"", "7"), Damaged, "a state must be a name or a map at line 7");
    assert_refused(text.replace("\"Closed\"", "Closed"), Damaged, "at line 7");
    assert_refused(text.replace("\"Closed\"", "\"{\""), Damaged, "in a state");
    assert_refused(text.replace("\"levels\"", "\"level\""), Damaged, "unknown field `level`");
    assert_refused(text.replace("\"version\": 3", "\"version\": 0"), Damaged, "no format version 0");
    assert_refused(text.replace(",\"state\":\"Closed\"", ""), Damaged, "missing field `state` at line");
    assert_refused(text.repeat(2), Damaged, "trailing characters");
}

#[test]
fn a_file_nested_too_deep_is_refused() {
    let nested = |depth| {
        let state = format!(r#"{{"name": "Closed", "data": {{"Old": {}{}}}}}"#, "[".repeat(depth), "]".repeat(depth));
        file_text(&cellar()).replace("\"Closed\"", &state)
    };
    assert_eq!(read_bytes(nested(98)).unwrap().restore("cellar", [&mut closed("south")]).unwrap().restored, ["south"]);
    assert_refused(nested(99), Damaged, "nested more than 100 levels deep");
    assert_refused(nested(200_000), Damaged, "nested more than 100 levels deep");
}

#[test]
fn a_file_over_the_size_limit_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("huge.json");
    File::create(&path).unwrap().set_len((256 << 20) + 1).unwrap();
    let error = SaveGame::read(path).unwrap_err();
    assert_eq!(error.kind(), TooLarge);
    assert!(error.to_string().ends_with("huge.json`: the file is over the limit of 256 MiB"), "{error}");
}

#[test]
fn a_file_that_lost_any_mark_is_damaged_at_a_line() {
    let text = file_text(&cellar());
    let marks = text.trim_end().match_indices(['{', '}', '"', ':', ',']).map(|(place, _)| place);
    for place in marks.filter(|&place| place + 2 < text.len()) {
        let error = read_bytes([&text[..place], &text[place + 1..]].concat()).unwrap_err();
        let is_in_header = place < text.find("\"version\"").unwrap();
        assert!(error.to_string().contains("line ") && (is_in_header || error.kind() == Damaged), "{place}: {error}");
    }
    assert_refused(text.replace("\"Closed\"}", "\"Closed\""), Damaged, "a `}` is missing at line 7");
    assert_refused(text.replace("\"Closed\"", "\"{\""), Damaged, "at line 7");
    assert_refused(&text[..text.find("south").unwrap()], CutOff, "at line 7");
}

#[test]
fn a_file_in_another_encoding_is_to_be_saved_as_utf8() {
    let text = file_text(&cellar());
    let latin1: Vec<_> = text.replace("south", "caf\u{e9}").chars().map(|letter| letter as u8).collect();
    assert_refused(latin1, Damaged, "not UTF-8 text at line 7; save it as UTF-8");
    for mark in ["\u{feff}", ""] {
        let utf16: Vec<_> = format!("{mark}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_refused(utf16, NotASave, "save it as UTF-8");
    }
}

#[test]
fn objects_may_come_in_any_order_but_only_once() {
    let file = |ids: &[&str]| {
        let objects: Vec<_> =
            ids.iter().map(|id| format!(r#""{id}": {{"state": "Closed", "class": "Door"}}"#)).collect();
        format!(r#"{{"format": "statekit-save", "version": 1, "levels": {{"hall": {{{}}}}}}}"#, objects.join(",\n"))
    };
    let mut save = SaveGame::new();
    save.capture("hall", &["a", "b", "c", "d"].map(closed)).unwrap();
    assert_eq!(read_bytes(file(&["b", "d", "a", "c"])).unwrap(), save);
    assert_refused(file(&["b", "d", "a", "b", "c"]), Damaged, "`b` is given twice at line 4");
}
