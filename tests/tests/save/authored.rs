//! States that a table adds.

use statekit::save::{SaveGame, StateTable};
use statekit::{State, Stateful, stay};

use crate::classes::Door;
use crate::formats::Format;
use crate::rules_support::gate::{self, GateState};
use crate::rules_support::{Gate, Look, Puzzles, Table, Verb, act, table};

const STATES: &str = "
    Wedged = { extends = 'Blocked' }
    Jammed = { extends = 'Shut', alias = ['Blocked', 'Stuck'], colour = 'red' }
    Ajar = { extends = 'Passable' }
    Opened.colour = 'gold'
    '@north'.Stuck.colour = 'black'
";

fn in_state(table: &Table, name: &str) -> Gate {
    Gate { state: State::new(table.target(name).unwrap()), ..Gate::default() }
}

#[test]
fn one_runs_the_code_of_its_compiled_state_and_inherits_along_its_extends() {
    let table = table(STATES);
    let seen = ["Jammed", "Stuck", "Wedged", "Ajar", "Opened"].map(|name| {
        let gate = in_state(&table, name);
        format!("{} {:?} {}", gate.state.name(), gate.state.authored(), table.of(&gate).colour).replace('"', "")
    });
    let jammed = "Closed Some(Jammed) red";
    assert_eq!(seen, [jammed, jammed, "Closed Some(Wedged) red", "Opened Some(Ajar) brown", "Opened None gold"]);
    assert_eq!(table.of(&Gate { id: "north", ..in_state(&table, "Wedged") }).colour, "black");
    assert_eq!(table.authored_states().count(), 3);
    assert_eq!(table[GateState::Closed].colour, "brown");
}

#[test]
fn entering_one_is_a_goto_whose_hooks_know_the_name() {
    let (table, mut gate) = (table(STATES), Gate::<()>::default());
    gate.goto(table.target("Jammed").unwrap());
    gate.goto(table.target("Wedged.rattle").unwrap());
    gate.update(0.1);
    gate.goto(gate::Closed);
    assert_eq!(
        gate.hooks,
        ["exit Closed", "enter Jammed", "exit Jammed", "enter Wedged", "exit Wedged", "enter Closed"]
    );
    assert_eq!((gate.rattles, gate.state.authored()), (1, None));
}

#[test]
fn a_timeout_clears_it_and_a_region_does_not() {
    let table = table(STATES);
    let (mut ajar, mut jammed) = (in_state(&table, "Ajar"), in_state(&table, "Jammed"));
    ajar.update(6.0);
    jammed.goto(gate::Lit);
    assert_eq!((ajar.state.name(), ajar.state.authored(), jammed.state.authored()), ("Closed", None, Some("Jammed")));
    // Its host has to be entered for this.
    let mut ajar = in_state(&table, "Ajar");
    ajar.goto(gate::Lit);
    assert_eq!(ajar.state.authored(), None);
}

#[test]
fn a_push_keeps_it() {
    let table = table(STATES);
    let mut gate = in_state(&table, "Jammed");
    gate.push_state(table.target("Ajar").unwrap());
    gate.push_state(gate::Propped);
    let mut names = Vec::new();
    for _ in 0..3 {
        names.push(gate.state.clone().authored().map(String::from).unwrap_or_default());
        gate.pop_state();
    }
    assert_eq!(names, ["", "Ajar", "Jammed"]);
}

#[test]
fn a_history_does_not_change_its_compiled_state() {
    let (table, mut gate) = (table(STATES), Gate::<()>::default());
    for (name, expected) in [("Opened", "Propped"), ("Ajar", "Opened")] {
        gate.goto(gate::Propped);
        gate.goto(gate::Closed);
        gate.goto(table.target(name).unwrap());
        assert_eq!(gate.state.name(), expected);
    }
}

#[test]
fn stay_moves_only_to_another_authored_state() {
    let table = table(STATES);
    let mut gate = in_state(&table, "Jammed");
    gate.goto(stay(gate::Closed));
    gate.goto(stay(table.target("Jammed").unwrap()));
    assert!(gate.hooks.is_empty() && gate.state != State::default());
    gate.goto(stay(table.target("Wedged").unwrap()));
    assert_eq!(gate.hooks, ["exit Jammed", "enter Wedged"]);
}

#[test]
fn it_is_saved_by_name_and_outlasts_changes_to_the_table() {
    let old = table("Stuck = { extends = 'Closed', colour = 'grey' }");
    let (mut gate, mut save) = (in_state(&old, "Stuck"), SaveGame::new());
    gate.push_state(gate::Opened);
    save.capture("yard", [&gate]).unwrap();
    let save: SaveGame = postcard::from_bytes(&postcard::to_allocvec(&save).unwrap()).unwrap();
    let mut loaded = Gate::<()>::default();
    save.restore("yard", [&mut loaded]).unwrap();
    assert_eq!(loaded.state, gate.state);
    loaded.pop_state();

    let (renamed, removed) = (table(STATES), table("Closed.on.use = [{ do = ['shake'] }]"));
    let seen = [&old, &renamed, &removed].map(|table| (table.state_of(&loaded), table.of(&loaded).colour.as_str()));
    assert_eq!(seen, [("Stuck", "grey"), ("Jammed", "red"), ("Closed", "brown")]);
    assert_eq!(act(&removed, &mut loaded, Verb::Use, &[]), "~");
}

#[test]
fn a_serialized_state_has_its_name_in_every_format() {
    let table = table(STATES);
    let mut gate = in_state(&table, "Jammed");
    gate.push_state(table.target("Ajar").unwrap());
    for format in Format::FOUR {
        assert_eq!(format.load::<State<Gate>>(&format.write(&gate.state).unwrap()).unwrap(), gate.state, "{format:?}");
    }
    let typed = r#"{"name": "Closed", "authored": "Jammed"}"#;
    assert_eq!(serde_json::from_str::<State<Gate>>(typed).unwrap(), in_state(&table, "Jammed").state);
    // This class has lost the option.
    assert_eq!(serde_json::from_str::<State<Door>>(typed).unwrap().authored(), None);
}

#[test]
fn a_name_that_cannot_be_entered_is_refused() {
    let table = table(STATES);
    for (name, expected) in [
        ("Jamed", "`Gate` has no state `Jamed`; did you mean `Jammed`?"),
        ("Jammed.ratle", "the state `Jammed` has no label `ratle`; did you mean `rattle`?"),
        ("Besieged", "the state `Besieged` is abstract and has no default; name a state inside it"),
        ("Holding", "a table cannot lead to `Holding`: the data of `Besieged` has no `Default`"),
    ] {
        assert_eq!(table.target(name).unwrap_err().to_string(), expected);
    }
}

#[derive(Default)]
struct Portcullis;

#[statekit::states(extends = gate)]
mod portcullis {
    use super::*;

    #[state(extends = Closed)]
    impl Dropped for Gate<Portcullis> {}
}

#[test]
fn a_subclass_has_them_from_its_own_table_or_its_parents() {
    let mut gate = Gate::<Portcullis> { state: State::new(portcullis::Dropped), ..Gate::default() };
    let parents = table(&format!("{STATES}\nClosed.on.kick = [{{ to = 'Jammed' }}]"));
    act(&parents, &mut gate, Verb::Kick, &[]);
    assert_eq!((gate.state.authored(), parents.get_of(&gate).unwrap().colour.as_str()), (Some("Jammed"), "red"));
    gate.goto(parents.get_target("Ajar").unwrap());
    assert_eq!(gate.state.name(), "Opened");

    let own: StateTable<Gate<Portcullis>, Look, Puzzles> =
        toml::from_str("'*'.colour = 'iron'\nBent.extends = 'Dropped'").unwrap();
    gate.goto(own.target("Bent").unwrap());
    assert_eq!((gate.state.name(), gate.state.authored()), ("Dropped", Some("Bent")));
}

#[derive(Stateful, Default)]
struct Bell {
    #[state]
    state: State<Self>,
}

type Bells = StateTable<Bell, (), Puzzles>;

#[statekit::states(authored, context = Bells)]
mod bell {
    use super::*;

    #[state(initial)]
    impl Still for Bell {}

    #[state]
    impl Swinging for Bell {
        // A transition that a family hook leads to has to wait.
        fn enter_family(&mut self, cx: &mut Bells) {
            self.ring(cx);
        }

        fn ring(&mut self, cx: &mut Bells) {
            let rule = cx.rule(self, &Verb::Kick, |_| true);
            if let Some(target) = rule.and_then(|rule| rule.target()) {
                self.goto(target, cx);
            }
        }
    }
}

#[test]
fn a_transition_that_waits_keeps_its_name() {
    let mut bells: Bells =
        toml::from_str("Swinging.on.kick = [{ to = 'Cracked' }]\nCracked.extends = 'Still'").unwrap();
    let mut bell = Bell::default();
    bell.goto(bell::Swinging, &mut bells);
    assert_eq!(bells.state_of(&bell), "Cracked");
}
