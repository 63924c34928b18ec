use statekit::describe::Class;

use crate::army::{Officer, Soldier};
use crate::awkward::Graph;

const OFFICER: Class = Class::of::<Soldier<Officer>>();

/// The arrows that leave a state in the Mermaid diagram, each as `style|"label"| Target`.
fn arrows_from(name: &str) -> Vec<String> {
    let names = Vec::from_iter(OFFICER.states().map(|state| state.name()));
    let node = names.iter().position(|&known| known == name).map_or("any ".into(), |key| format!("s{key} "));
    let diagram = OFFICER.mermaid().to_string();
    let lines = diagram.lines().filter_map(|line| line.trim().strip_prefix(&node)?.rsplit_once(" s"));
    lines
        .map(|(arrow, key)| format!("{} {}", arrow.replace("#46;", "."), names[key.parse::<usize>().unwrap()]))
        .collect()
}

#[test]
fn inherited_arrows_are_dotted() {
    assert_eq!(arrows_from("Combat")[1..3], [r#"-.->|"hit()"| Ducking"#, r#"-->|"when is_hurt"| Surrendering"#]);
    assert_eq!(arrows_from("any state"), [r#"-.->|"when is_killed"| Dying"#, r#"-.->|"hit()"| Flinching"#]);
}

#[test]
fn what_a_subclass_replaces_is_not_drawn() {
    assert_eq!(arrows_from("Standing"), [r#"-->|"after 1.0"| Briefing"#]);
    assert_eq!(arrows_from("Suspicious"), [r#"-.->|"after 2.0"| Searching"#]);
    assert!(!arrows_from("Combat").concat().contains("Fleeing"));
    assert_eq!(arrows_from("Patrolling"), [r#"-->|"rest()"| Briefing"#]);
}

#[test]
fn transitions_between_the_same_states_share_an_arrow() {
    assert_eq!(arrows_from("Slashing"), [r#"-->|"after 0.4<br>hit()"| Parrying"#]);
}

#[test]
fn the_table_has_a_row_for_each_function_of_each_state() {
    let table = OFFICER.table().to_string();
    let rows = |name: &str| -> Vec<String> {
        let section = table.split("\n\n").find(|section| section.starts_with(name)).unwrap_or_default();
        section.lines().map(|line| Vec::from_iter(line.split_whitespace()).join(" ")).collect()
    };
    assert_eq!(
        rows("Sleeping"),
        ["Sleeping hear Soldier.Sleeping (ignores) Soldier.Calm", "is_killed Soldier", "hit Soldier"]
    );
    assert_eq!(rows("Slashing")[0], "Slashing hit Officer.Slashing Officer.Combat > Soldier.Combat > Soldier");
    assert!(rows("Patrolling").contains(&"begin Soldier.Patrolling (label)".into()));
    assert!(rows("Combat").is_empty(), "no object is ever in an abstract state");
    assert!(table.lines().all(|line| line == line.trim_end()));
}

#[test]
fn docs_add_no_markup() {
    let class = Class::of::<Graph>();
    for diagram in [class.mermaid().to_string(), class.graphviz().to_string()] {
        for markup in ["<script", "<img", "<i>", "<!--", "]]>", "\"hi\"", "\u{7}"] {
            assert!(!diagram.contains(markup), "{markup} in\n{diagram}");
        }
    }
}
