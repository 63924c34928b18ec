//! Renders diagrams with the real tools and reads the text back out of the pictures. `.ci/steps/diagrams` runs these.

use std::fmt::Display;
use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::json;
use statekit::describe::Class;
use statekit::save::{Rules, StateTable};
use statekit::{State, Stateful};

use crate::army::{Officer, Soldier};
use crate::awkward::Graph;
use crate::charts::Guard;

#[derive(Stateful)]
struct Hatch {
    #[state]
    state: State<Self>,
}

#[statekit::states(authored)]
mod hatch {
    #[state(initial)]
    impl Shut for super::Hatch {}
}

const CLASSES: [Class; 3] = [Class::of::<Guard>(), Class::of::<Graph>(), Class::of::<Soldier<Officer>>()];

#[test]
#[ignore = "needs Graphviz"]
fn graphviz_shows_all_text_as_it_is_written() {
    for class in CLASSES {
        assert_shows(class, &render(&format!("{}.dot", class.name()), class.graphviz(), &["dot", "-Tsvg"]));
    }
    assert_shows_table(&render("table.dot", awkward_table().graphviz(), &["dot", "-Tsvg"]));
}

#[test]
#[ignore = "needs mermaid-cli"]
fn mermaid_shows_all_text_as_it_is_written() {
    for class in CLASSES {
        assert_shows(class, &render(&format!("{}.mmd", class.name()), class.mermaid(), &["mmdc", "--input"]));
    }
    assert_shows_table(&render("table.mmd", awkward_table().mermaid(), &["mmdc", "--input"]));
}

/// A designer may type anything into the names of states, verbs and objects.
const NAME: &str = "<b>Half</b> \"open\" & [stuck] \\N %%{x}%% #35; `end`";

fn awkward_table() -> StateTable<Hatch, (), Rules<String, (), ()>> {
    let rules = json!({ "on": { "kick|<i>": [{ "to": NAME }] } });
    serde_json::from_value(json!({ NAME: { "extends": "Shut" }, "@<a>\"": { "*": rules } })).unwrap()
}

fn assert_shows_table(svg: &str) {
    for written in [NAME, "on kick|<i> @<a>\""] {
        assert!(squeezed(&text_of(svg)).contains(&squeezed(written)), "`{written}` is not in `{}`", text_of(svg));
    }
}

fn render(file: &str, source: impl Display, tool: &[&str]) -> String {
    let input = Path::new(env!("CARGO_TARGET_TMPDIR")).join(file);
    let picture = input.with_file_name(format!("{file}.svg"));
    fs::write(&input, source.to_string()).unwrap();
    let output = Command::new(tool[0]).args(&tool[1..]).arg(input).arg("-o").arg(&picture).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    fs::read_to_string(picture).unwrap()
}

fn assert_shows(class: Class, svg: &str) {
    let shown = squeezed(&text_of(svg));
    let states =
        class.states().flat_map(|state| [state.name().to_owned(), state.summary().replace('\u{7}', "\u{fffd}")]);
    let own_blocks = class.blocks().filter(|block| !block.is_inherited());
    let triggers = own_blocks.flat_map(|block| block.transitions()).map(|transition| transition.trigger.to_string());
    for written in states.chain(triggers) {
        assert!(shown.contains(&squeezed(&written)), "`{written}` is not in `{shown}`");
    }
}

/// Lines are wrapped, so white space is not compared. Nor are word joiners, which cannot be seen.
fn squeezed(text: &str) -> String {
    text.replace('\u{2060}', "").split_whitespace().collect()
}

fn text_of(svg: &str) -> String {
    let escaped: String = svg.split('<').filter_map(|tag| Some(tag.split_once('>')?.1)).collect();
    let entities = [("&lt;", "<"), ("&gt;", ">"), ("&quot;", "\""), ("&#45;", "-"), ("&#160;", " "), ("&amp;", "&")];
    entities.iter().fold(escaped, |text, (entity, character)| text.replace(entity, character))
}
