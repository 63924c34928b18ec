//! Which rule a table gives, and what it tells of its rules.

use std::collections::BTreeMap;

use statekit::State;
use statekit::save::StateTable;

use crate::classes::{Door, closed};
use crate::formats::Format;
use crate::rules_support::Verb::{Kick, Look, Use};
use crate::rules_support::{Gate, Puzzles, Table, Test, act, gate, table};

const TABLE: &str = r#"{
    "*": {"colour": "brown", "on": {"look": [{"do": [{"say": "A gate."}]}]}},
    "Closed": {"on": {
        "use": [
            {"if": [{"has": "key"}, {"has": "oil"}], "do": [{"say": "It gives."}, "shake"], "to": "Passable"},
            {"do": [{"say": "Locked."}]}
        ],
        "kick": [{"to": "Jammed"}]
    }},
    "Jammed": {"extends": "Closed", "on": {"open": [{"if": [{"has": "oil"}], "to": "Closed"}], "kick": []}},
    "@north": {"*": {"on": {"kick": [{"do": [{"say": "Ouch."}]}]}}, "Jammed": {"on": {"look": []}}}
}"#;

fn play(table: &Table) {
    let mut gate = Gate::<()>::default();
    assert_eq!(act(table, &mut gate, Use, &["key"]), "Locked.");
    assert_eq!(act(table, &mut gate, Kick, &[]), "");
    assert_eq!(gate.state.authored(), Some("Jammed"));
    // The nearest list hides the rest, also when none of its rules holds, and under another name of the verb.
    assert_eq!([Use, Kick, Look].map(|verb| act(table, &mut gate, verb, &[])), ["-", "-", "A gate."]);
    gate.id = "north";
    assert_eq!([Use, Kick, Look].map(|verb| act(table, &mut gate, verb, &[])), ["-", "Ouch.", "-"]);
    act(table, &mut gate, Use, &["oil"]);
    assert_eq!(act(table, &mut gate, Use, &["oil", "key"]), "It gives.~");
    assert_eq!((gate.state.name(), gate.state.authored()), ("Opened", None));
}

#[test]
fn the_first_rule_of_the_nearest_list_is_taken_in_every_format() {
    for format in Format::FOUR {
        play(&format.load(&format.translate(TABLE)).unwrap());
    }
}

#[test]
fn ron_and_yaml_may_use_their_own_forms() {
    let ron = r#"{"*": Look(colour: "red", on: {kick: [(if: [has("boots")], do: [say("Bang."), shake], to: Bent)]}),
        Bent: (extends: Closed, on: (kick: []))}"#;
    let yaml = "'*': {colour: red, on: {kick: [{if: [!has boots], do: [!say Bang., shake], to: Bent}]}}\n\
        Bent:\n  extends: Closed\n  on:\n    kick: []";
    for (format, text) in [(Format::Ron, ron), (Format::Yaml, yaml)] {
        let (table, mut gate) = (format.load(text).unwrap(), Gate::<()>::default());
        assert_eq!([(); 2].map(|()| act(&table, &mut gate, Kick, &["boots"])), ["Bang.~", "-"]);
    }
}

#[test]
fn each_live_line_is_asked_before_the_rules_of_all_states() {
    let table = table(
        "'*'.on = { use = [{ do = [{ say = 'all' }] }], look = [{ do = [{ say = 'all' }] }] }
        Closed.on.kick = [{ if = [{ has = 'boots' }], do = [{ say = 'main' }] }]
        Dark.on = { use = [{ do = [{ say = 'lamp' }], to = 'Lit' }], kick = [{ do = [{ say = 'lamp' }] }] }
        Jammed.extends = 'Closed'",
    );
    let mut gate = Gate::<()> { state: State::new(table.target("Jammed").unwrap()), ..Gate::default() };
    assert_eq!(act(&table, &mut gate, Kick, &["boots"]), "main");
    assert_eq!([Kick, Look, Use, Use].map(|verb| act(&table, &mut gate, verb, &[])), ["lamp", "all", "lamp", "all"]);
    assert!(gate.state.is::<gate::Lit>() && gate.state.authored() == Some("Jammed"));
}

#[test]
fn a_rule_may_rely_on_data_that_stays() {
    let table = table("Besieged.on.kick = [{ to = 'Burning' }]\nBurning.extends = 'Breached'");
    let mut gate = Gate::<()> { state: State::new((gate::Besieged { by: 7 }, gate::Holding)), ..Gate::default() };
    act(&table, &mut gate, Kick, &[]);
    assert_eq!((gate.state.authored(), gate.state.data::<gate::Besieged>().by), (Some("Burning"), 7));
}

#[test]
fn a_class_without_the_option_can_have_rules() {
    let table: StateTable<Door, u8, Puzzles> = toml::from_str("'*' = 1\nClosed.on.use = [{ to = 'Opened' }]").unwrap();
    let mut door = closed("a");
    table.rule(&door, &Use, |_| true).unwrap().follow(&mut door, &mut ());
    assert_eq!((door.state.name(), table.of(&door)), ("Opened", &1));
}

#[test]
fn only_a_table_with_rules_reserves_their_keys() {
    let rows = Format::Toml.rows::<BTreeMap<String, u8>>("'*' = { on = 1, extends = 2, alias = 3 }");
    assert_eq!(rows.unwrap()[0].len(), 3);
}

#[test]
fn finding_and_following_a_rule_allocate_nothing() {
    let table: Table = serde_json::from_str(&TABLE.replace("@north", &format!("@{}", "n".repeat(500)))).unwrap();
    let mut gate = Gate::<()> { id: "n".repeat(500).leak(), state: State::new(gate::Opened), ..Gate::default() };
    let ajar = crate::rules_support::table("'*'.on.use = [{ to = 'Ajar' }]\nAjar.extends = 'Opened'");
    let counted = allocation_counter::measure(|| {
        assert!(table.rule(&gate, &Kick, |Test::Has(_)| true).is_some());
        ajar.rule(&gate, &Use, |_| true).unwrap().follow(&mut gate, &mut ());
        assert_eq!((ajar.state_of(&gate), table.of(&gate).colour.as_str()), ("Ajar", "brown"));
    });
    assert_eq!(counted.count_total, 0);
}

#[test]
fn the_states_that_nothing_leads_to_are_listed() {
    let table = table(
        "Closed.on.use = [{ if = [{ has = 'a' }], to = 'Wedged' }, { to = 'Lit' }]
        '@north'.Closed.on.kick = [{ to = 'Ajar' }]
        Jammed.extends = 'Closed'
        Wedged.extends = 'Jammed'
        Ajar.extends = 'Passable'
        Lonely = { extends = 'Propped', on.use = [{ to = 'Lonely' }] }",
    );
    assert_eq!(table.unreached_states().collect::<Vec<_>>(), ["Propped", "Holding", "Breached", "Lonely"]);
}

#[test]
fn diagrams_have_its_states_and_rules() {
    let table: Table = serde_json::from_str(&TABLE.replace(r#"gate."}]"#, r#"gate."}], "to": "Jammed""#)).unwrap();
    let (mermaid, graphviz) = (table.mermaid(), table.graphviz());
    for line in [
        r#"a0("<b>Jammed</b><small><br>(authored, extends Closed)</small>"):::authored"#,
        r#"s0 -->|"on kick"| a0"#,
        r#"a0 -->|"on open if#8230;"| s0"#,
        r#"any -->|"on look"| a0"#,
        r#"any(["any state"])"#,
    ] {
        assert!(mermaid.contains(line), "no `{line}` in {mermaid}");
    }
    for line in ["subgraph cluster_s0", "a0 [label=<<b>Jammed</b>", "s0 -> s1 [label=< on use if… >"] {
        assert!(graphviz.contains(line), "no `{line}` in {graphviz}");
    }
}

#[test]
fn the_samples_of_the_manual_are_one_table() {
    #[derive(serde::Deserialize)]
    struct Solid {
        colour: String,
        solid: bool,
    }
    let samples = include_str!("../../../docs/guide/designers.md").split("```toml").skip(1);
    let text: String = samples.filter_map(|sample| sample.split("```").next()).collect();
    let table: StateTable<Gate, Solid, Puzzles> = toml::from_str(&text).unwrap();
    let mut gate = Gate::<()> { id: "cellar", ..Gate::default() };
    table.rule(&gate, &Kick, |_| true).unwrap().follow(&mut gate, &mut ());
    assert_eq!(
        (table.state_of(&gate), table.of(&gate).colour.as_str(), table.of(&gate).solid),
        ("Wedged", "black", true)
    );
}
