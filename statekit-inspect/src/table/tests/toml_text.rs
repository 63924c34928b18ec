//! The exact text that a save writes.

use std::collections::BTreeMap;

use serde_json::{Value as Json, json};

use super::fixture::*;

type Anything = BTreeMap<String, Json>;

/// Resets the cell for `null`. Also tries the file with CRLF, a byte-order mark, and no line end at its end.
#[track_caller]
fn assert_edit(before: &str, cell: &str, value: Json, after: &str) {
    let forms: [fn(&str) -> String; 4] = [
        |text| text.into(),
        |text| text.replace('\n', "\r\n"),
        |text| format!("\u{feff}{text}"),
        |text| text.trim_end().into(),
    ];
    for form in forms {
        let game = Game::<Anything>::toml(&form(before));
        if value.is_null() { game.reset(cell) } else { game.set(cell, value.clone()) }.unwrap();
        assert_eq!(game.saved(), form(after));
        game.call("table/undo").unwrap();
        assert_eq!(game.saved(), form(before));
    }
}

#[test]
fn a_value_is_replaced_where_it_stands() {
    for text in [
        "# top\n[ Closed ] # shut\n  b   =  1   # one\n  a = 0x2\n",
        "Closed = {a=2,b=1}\n",
        "Closed.a = 2\nOpened.a = 3\nClosed . 'b' = 1\n",
        "[Shut]\nb = 1\n",
    ] {
        assert_edit(text, "Closed.b", json!(5), &text.replace('1', "5"));
    }
}

#[test]
fn a_field_is_added_in_the_style_of_its_entry() {
    for (before, after) in [
        ("[Shut]\n  a = 1 # one\n\n# next\n[Opened]\n", "[Shut]\n  a = 1 # one\n  b = 5\n\n# next\n[Opened]\n"),
        ("[Closed]\n", "[Closed]\nb = 5\n"),
        ("Closed = { a = 1 } # one\n", "Closed = { a = 1, b = 5 } # one\n"),
        ("Closed = {}\n", "Closed = { b = 5 }\n"),
        ("Closed = {\n  a = 1 # one\n}\n", "Closed = {\n  a = 1, # one\n  b = 5\n}\n"),
        ("Closed.a = 1\nOpened.a = 2\n", "Closed.a = 1\nClosed.b = 5\nOpened.a = 2\n"),
        ("[Closed.sub]\na = 1\n", "[Closed.sub]\na = 1\n\n[Closed]\nb = 5\n"),
    ] {
        assert_edit(before, "Closed.b", json!(5), after);
    }
}

#[test]
fn an_entry_is_added_in_the_style_of_its_neighbours() {
    assert_edit("Opened = { a = 1 }\n", "*.b", json!(5), "Opened = { a = 1 }\n\"*\" = { b = 5 }\n");
    assert_edit("# none yet\n", "Closed.b", json!(5), "# none yet\n\n[Closed]\nb = 5\n");
    assert_edit(
        "['@a b'.Opened]\na = 1\n# a = 2\n\n[Opened]\n",
        "a b.Closed.b",
        json!("x\"\n]"),
        "['@a b'.Opened]\na = 1\n# a = 2\n\n[\"@a b\".Closed]\nb = \"x\\\"\\n]\"\n\n[Opened]\n",
    );
    let game = Game::<Anything>::toml("");
    game.set("Closed.b", 5).unwrap();
    assert_eq!(game.saved(), "[Closed]\nb = 5\n");
}

#[test]
fn a_reset_keeps_comments_and_removes_an_entry_that_it_empties() {
    for (before, after) in [
        ("[Closed]\n# above\nb = 1 # beside\na = 2\n", "[Closed]\n# above\n# beside\na = 2\n"),
        ("['*']\n\n[Closed]\nb = 1\n\n[Opened]\n", "['*']\n\n[Opened]\n"),
        ("['*']\n\n[Closed]\nb = 1\n", "['*']\n"),
        ("['*']\n\n# Why\n[Closed]\nb = 1\n", "['*']\n\n# Why\n[Closed]\n"),
        ("[Closed]\nb = 1\n", "[Closed]\n"),
        ("Closed = { b = 1, a = 2 }\n", "Closed = { a = 2 }\n"),
        ("Closed = { a = 2, b = 1 }\n", "Closed = { a = 2 }\n"),
        ("Closed = { b.x = 1, a = 2, b.y = 1 }\n", "Closed = { a = 2 }\n"),
        ("Closed = { b = 1 }\nOpened = {}\n", "Opened = {}\n"),
        ("Closed.b = 1\nOpened.b = 2\n", "Opened.b = 2\n"),
        ("[Closed]\na = 1\n\n[[Closed.b]]\nx = 1\n\n[[Closed.b]]\nx = 2\n", "[Closed]\na = 1\n"),
    ] {
        assert_edit(before, "Closed.b", Json::Null, after);
    }
    assert_edit("['*']\n['@x']\nClosed.b = 1\n", "x.Closed.b", Json::Null, "['*']\n");
}

#[test]
fn only_the_changed_part_of_a_list_or_a_struct_is_written() {
    let list = "Closed.b = [\n  0x1, # one\n  2,\n  3, # three\n]\n";
    assert_edit(list, "Closed.b", json!([1, 5, 3]), &list.replace('2', "5"));
    assert_edit(list, "Closed.b", json!([1, 3]), &list.replace("  2,\n", ""));
    assert_edit(list, "Closed.b", json!([1, 2, 3, 4]), &list.replace(']', "  4,\n]"));
    assert_edit("Closed.b = [1, 2]\n", "Closed.b", json!([]), "Closed.b = []\n");

    let section = "[Closed.b]\ny = 1.0 # why\nx = 2\n";
    assert_edit(section, "Closed.b", json!({ "x": 5, "y": 1 }), &section.replace('2', "5"));
    let sections = "[[Closed.b]]\nx = 1 # one\n\n[[Closed.b]]\nx = 2\n";
    assert_edit(sections, "Closed.b", json!([{ "x": 1 }]), "[[Closed.b]]\nx = 1 # one\n");
    let longer = format!("{sections}\n[[Closed.b]]\nx = 3\n");
    assert_edit(sections, "Closed.b", json!([{ "x": 1 }, { "x": 2 }, { "x": 3 }]), &longer);
}

#[test]
fn comments_stay_with_their_items() {
    let list = |items: &[&str]| format!("Closed.b = [ # all\n{}  # more to come\n]\n", items.concat());
    let [one, two, three] = ["  0x1, # one\n", "  # Above two\n  2,\n", "  { a = 3 },  # three\n"];
    let before = list(&[one, two, three]);
    assert_edit(&before, "Closed.b", json!([2, 1, { "a": 3 }]), &list(&[two, one, three]));
    assert_edit(&before, "Closed.b", json!([{ "a": 3 }, 1, 2]), &list(&[three, one, two]));
    assert_edit(&before, "Closed.b", json!([2, { "a": 3 }]), &list(&[two, three]));
    assert_edit(&before, "Closed.b", json!([7, 1, 2, { "a": 3 }]), &list(&["  7,\n", one, two, three]));
    assert_edit(&before, "Closed.b", json!([2, "x"]), &list(&[two, "  \"x\",  # three\n"]));

    let sections = ["# First\n[[Closed.b]]\nx = 1 # one\n", "[[Closed.b]]\nx = 2\n[Closed.b.y]\nz = 1 # deep\n"];
    let swapped = json!([{ "x": 2, "y": { "z": 1 } }, { "x": 1 }]);
    assert_edit(&sections.join("\n"), "Closed.b", swapped, &[sections[1], sections[0]].join("\n"));
}

#[test]
fn comments_stay_in_a_long_list() {
    let list = |items: &[u32], by| {
        let lines: String = items.iter().map(|item| format!("    {}, # was {item}\n", item + by)).collect();
        format!("Closed.b = [\n{lines}]\n")
    };
    let items = Vec::from_iter(0..300);
    let mut turned = items.clone();
    turned.rotate_left(1);
    assert_edit(&list(&items, 0), "Closed.b", json!(turned), &list(&turned, 0));
    assert_edit(&list(&items, 0), "Closed.b", json!(Vec::from_iter(1000..1300)), &list(&items, 1000));
}

#[test]
fn the_line_ends_inside_a_text_stay() {
    let game = Game::<Anything>::toml("Closed.b = \"one\\r\\ntwo\"\n");
    game.set("Closed.b", "one\nthree").unwrap();
    assert_eq!(game.saved(), "Closed.b = \"one\\r\\nthree\"\n");
}

/// Once this fails, toml_edit may take the place of our own editing.
#[test]
fn toml_edit_changes_or_refuses_files_that_tables_take() {
    let printed = |text: &str| text.parse::<toml_edit::DocumentMut>().map(|document| document.to_string()).ok();
    assert_eq!(printed("[Closed]\r\na = 1\r\n").unwrap(), "[Closed]\na = 1\n");
    assert_eq!(printed("on.use = []\na = 1\non.kick = []\n").unwrap(), "on.use = []\non.kick = []\na = 1\n");
    assert_eq!(printed("seed = 18446744073709551615\n"), None);
}

#[test]
fn mixed_line_ends_stay_mixed() {
    let game = Game::<Anything>::toml("[Closed]\r\na = 1\nb = '''\r\nx\n'''\r\n\n[Opened]\r\na = 2\n");
    game.set("Closed.c", 3).unwrap();
    game.set("Opened.c", 4).unwrap();
    assert_eq!(game.saved(), "[Closed]\r\na = 1\nb = '''\r\nx\n'''\r\nc = 3\r\n\n[Opened]\r\na = 2\nc = 4\n");
}

#[test]
fn a_field_under_an_alias_is_its_fields_cell() {
    let text = LOOKS.replace("colour = 'red'", "color = 'red'");
    let game = Game::<Look>::toml(&text);
    assert_eq!(each(&game.view()["columns"], "name"), json!(["colour", "weight", "note"]));
    assert_eq!(game.cell("Locked.colour")["value"], "red");
    game.set("Closed.colour", "tan").unwrap();
    assert_eq!(game.saved(), text.replace("'red'", "\"tan\""));
    game.reset("Closed.colour").unwrap();
    assert_eq!(game.cell("Locked.colour")["value"], "brown");
}
