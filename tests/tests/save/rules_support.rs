//! The classes and the words that the tests of rules share.

use serde::{Deserialize, Serialize};
use statekit::save::{Rules, StateTable};
use statekit::{Machine, State, Stateful};

#[derive(Stateful, Default)]
pub struct Gate<K: gate::GateKind = ()> {
    #[id]
    pub id: &'static str,
    #[state]
    pub state: State<Self>,
    /// What `state.authored()` gave in each hook.
    pub hooks: Vec<String>,
    pub rattles: u8,
    pub kind: K,
}

#[statekit::states(open, authored, stack = 2, derive(Clone, Debug, PartialEq, Serialize, Deserialize))]
pub mod gate {
    use super::*;

    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    pub struct Besieged {
        pub by: u8,
    }

    impl<K> Gate<K> {
        fn note(&mut self, hook: &str) {
            self.hooks.push(format!("{hook} {}", self.state.authored().unwrap_or(self.state.name())));
        }
    }

    #[state(initial, alias = "Shut")]
    impl<K> Closed for Gate<K> {
        fn enter(&mut self) {
            self.note("enter");
        }

        fn exit(&mut self) {
            self.note("exit");
        }

        #[label]
        async fn rattle(&mut self, _: f32) {
            self.rattles += 1;
        }
    }

    #[state(abstract, default = Opened)]
    impl<K> Passable for Gate<K> {}

    #[state(extends = Passable, history = deep, after(5.0, Closed))]
    impl<K> Opened for Gate<K> {}

    #[state(extends = Opened)]
    impl<K> Propped for Gate<K> {}

    #[state(abstract)]
    impl<K> Besieged for Gate<K> {}

    #[state(extends = Besieged)]
    impl<K> Holding for Gate<K> {}

    #[state(extends = Besieged)]
    impl<K> Breached for Gate<K> {}

    #[state(region, within = Closed, default = Dark)]
    impl<K> Lamp for Gate<K> {}

    #[state(extends = Lamp)]
    impl<K> Dark for Gate<K> {}

    #[state(extends = Lamp)]
    impl<K> Lit for Gate<K> {}
}

#[derive(Debug, PartialEq, Deserialize)]
pub struct Look {
    pub colour: String,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Verb {
    #[serde(alias = "open")]
    Use,
    Kick,
    Look,
}

#[derive(PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Test {
    Has(String),
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Effect {
    Say(String),
    Shake,
}

pub type Puzzles = Rules<Verb, Test, Effect>;
pub type Table = StateTable<Gate, Look, Puzzles>;

pub fn table(entries: &str) -> Table {
    toml::from_str(&format!("'*'.colour = 'brown'\n{entries}")).unwrap()
}

/// Gives what is said, or `-` if no rule holds.
pub fn act<O: Stateful + Machine>(table: &Table, gate: &mut O, verb: Verb, items: &[&str]) -> String {
    let Some(rule) = table.get_rule(gate, &verb, |Test::Has(item)| items.contains(&item.as_str())) else {
        return "-".into();
    };
    rule.follow(gate, &mut ());
    rule.effects().iter().map(|effect| if let Effect::Say(line) = effect { line } else { "~" }).collect()
}
