//! What can be wrong with authored states and rules.

use serde::de::DeserializeOwned;
use statekit::save::StateTable;

use crate::classes::Door;
use crate::rules_support::{Gate, Look, Puzzles, Table, table};

fn mistakes<T: DeserializeOwned>(entries: &str) -> Vec<String> {
    let error = toml::from_str::<T>(&format!("'*'.colour = 'brown'\n{entries}")).err().expect("it should be refused");
    error.message().lines().map(String::from).collect()
}

/// Each is one line of TOML, with the one mistake that it is.
const MISTAKES: &[(&str, &str)] = &[
    (
        "Closed.on.use = [{ to = 'Opend' }]",
        "`on.use[0].to` of the state `Closed`: `Gate` has no state `Opend`; did you mean `Opened`?",
    ),
    ("A = { extends = 'Closed', on.use = [{ to = 'Closed.ratle' }] }", "did you mean `rattle`?"),
    ("Opened.on.kik = []", "in the field `on` of the state `Opened`: unknown verb `kik`; did you mean `kick`?"),
    (
        "Jammed.extends = 'Clsoed'",
        "`extends` of the state `Jammed`: `Gate` has no state `Clsoed`; did you mean `Closed`?",
    ),
    ("B.extends = 'C'\nC.extends = 'B'\nD.extends = 'B'", "goes round in a ring: `B` extends `C` extends `B`"),
    ("E.extends = 'E'", "goes round in a ring: `E` extends `E`"),
    ("Propped.extends = 'Closed'", "but `Propped` is the name of a compiled state of `Gate`"),
    ("F = { extends = 'Closed', alias = 'Shut' }", "`alias` of the state `F`: `Shut` is the name of a compiled state"),
    ("G = { extends = 'Closed', alias = 'H' }\nH.extends = 'Closed'", "`H` is a name of the state `H` already"),
    ("I = { extends = 'Closed', alias = 7 }", "expected a name in quotes"),
    ("Dark.alias = 'Dim'", "only a new state, which has `extends`, can have an `alias`"),
    ("'J.K'.extends = 'Closed'", "`J.K` cannot be a name"),
    ("'L '.extends = 'Closed'", "`L ` cannot be a name"),
    ("M.extends = ['Closed']", "expected the name of one state"),
    ("N.extends = 'Lit'", "`Lit` is in a region"),
    ("O.extends = 'Besieged'", "`Besieged` is abstract and has no default"),
    ("'@a'.Closed.extends = 'Opened'", "`extends` belongs in the class's entry"),
    ("'@b'.Closed.on.use = [{ to = 'Besieged' }]", "the state `Besieged` is abstract and has no default"),
    ("'@c'.Closed.on.use = [{ to = 'Holding' }]", "the data of `Besieged` has no `Default`"),
    ("P.extends = 'Holding'\n'@d'.'*'.on.use = [{ to = 'P' }]", "a table cannot lead to `P`"),
    (
        "'@e'.Closed.on.use = [{}, { if = [{ has = 'a' }] }]",
        "`on.use[1]` of the state `Closed`: this rule is never reached",
    ),
    ("'@f'.Closed.on.use = [{ if = [] }, {}]", "since rule [0] has no `if`"),
    ("'@g'.Closed.on.use = [{ iff = [{ has = 'a' }] }, {}]", "unknown field `iff`; did you mean `if`?"),
    (
        "'@h'.Closed.on.use = [{ if = [{ hsa = 'a' }] }, {}]",
        "`on.use[0].if[0]` of the state `Closed`: unknown variant `hsa`; did you mean `has`?",
    ),
    ("'@i'.Closed.on.use = [{ do = [{ say = 1 }] }]", "`on.use[0].do[0].say`"),
    ("'@n'.Closed.on.use = [{ do = [{ say = 'a', shake = {} }] }]", "found both `say` and `shake`"),
    ("'@o'.Closed.on.use = [{ do = ['say'] }]", "`say` needs a value"),
    ("'@p'.Closed.on.use = [{ if = { has = 'a' } }, {}]", "even a list of one has square brackets"),
    ("'@j'.Closed.on.use = { to = 'Opened' }", "expected a list of rules in square brackets"),
    ("'@k'.Closed.on.use = ['Opened']", "expected a rule, with `if`, `do` and `to`"),
    ("'@l'.Closed.on = 'use'", "expected verbs with their rules"),
    ("'@m'.Closed.on = { use = [], open = [] }", "this verb is given twice"),
    ("Zzzzzz.colour = 'red'", "If it is a new state, give it `extends`"),
    ("Q = { extends = 'Closed', color = 'red' }", "in the state `Q`: unknown field `color`; did you mean `colour`?"),
];

#[test]
fn each_mistake_is_one_line() {
    for (entries, expected) in MISTAKES {
        let lines = mistakes::<Table>(entries);
        assert!(lines.len() == 1 && lines[0].contains(expected), "{entries}: {lines:#?}");
    }
}

#[test]
fn all_are_found_at_once() {
    let lines = mistakes::<Table>(&Vec::from_iter(MISTAKES.iter().map(|(entries, _)| *entries)).join("\n"));
    assert_eq!(lines.len(), MISTAKES.len(), "{lines:#?}");
}

#[test]
fn a_class_or_a_table_that_cannot_add_states_says_what_it_lacks() {
    let entries = "Wedged.extends = 'Closed'";
    let lines =
        mistakes::<StateTable<Door, Look, Puzzles>>(&format!("{entries}\nClosed.on.use = [{{ to = 'Wedged' }}]"));
    assert!(lines.len() == 1 && lines[0].contains("needs `#[states(authored)]` on `Door`"), "{lines:#?}");
    let lines = mistakes::<StateTable<Gate, Look>>(entries);
    assert!(lines[0].contains("Only a table with `Rules` can add states"), "{lines:#?}");
}

#[test]
fn a_property_cannot_have_a_reserved_name() {
    #[derive(serde::Deserialize)]
    #[expect(dead_code, reason = "this table never loads")]
    struct Switch {
        colour: String,
        on: Option<bool>,
    }
    assert!(mistakes::<StateTable<Gate, Switch, Puzzles>>("")[0].contains("keeps the key `on`"));
}

#[test]
fn null_is_no_target() {
    let error = serde_norway::from_str::<Table>("'*': {colour: red, on: {use: [{to: Null}]}}").unwrap_err();
    assert!(error.to_string().contains("expected the name of a state in quotes"), "{error}");
}

#[test]
fn the_limits_are_4096_states_and_128_levels() {
    let flat = |count| String::from_iter((0..count).map(|n| format!("S{n}.extends = 'Closed'\n")));
    assert_eq!(table(&flat(4096)).authored_states().count(), 4096);
    assert_eq!(mistakes::<Table>(&flat(4097)).len(), 1);
    let chain = |count| flat(1) + &String::from_iter((1..count).map(|n| format!("S{n}.extends = 'S{}'\n", n - 1)));
    assert_eq!(table(&chain(128)).target("S127").unwrap().id().name(), "Closed");
    let lines = mistakes::<Table>(&chain(129));
    assert!(lines.len() == 1 && lines[0].contains("128 levels"), "{lines:#?}");
    assert!(mistakes::<Table>(&chain(4000).replace("'Closed'", "'S3999'"))[0].contains("in a ring"));
}

#[test]
fn after_a_mistake_the_old_table_stays() {
    let folder = tempfile::tempdir().unwrap();
    let (path, mut table) = (folder.path().join("gate.toml"), table("Jammed.extends = 'Closed'"));
    std::fs::write(&path, "'*'.colour = 'red'\nWedged.extends = 'Jammed'").unwrap();
    assert!(table.reload(&path, |text| toml::from_str(text)).is_err());
    assert!(table.authored_states().eq(["Jammed"]));
}
