//! Writes a tree flattened, as Deep is by hand: each arm lists all that one event does in its states.

use std::collections::BTreeMap;

use crate::tree::{Body, Function, OWN_HOOKS, Tree};

/// The struct `Bot`, with its `Reacting`.
pub fn flattened(tree: &Tree) -> String {
    let variants: String = tree.concrete().map(|state| format!("{}, ", tree.states[state].name)).collect();
    let (initial, start) = (&tree.states[tree.initial].name, entries(tree, tree.initial, |_| true));
    let kinds: String = Function::ALL
        .into_iter()
        .map(|function| format!("Kind::{function:?} => match *state {{\n{}}},\n", arms(tree, function)))
        .collect();
    format!(
        "#[derive(Clone, Copy)]
enum State {{ {variants}}}
pub struct Bot {{ state: State, tally: Tally }}
impl Reacting for Bot {{
type Event = Event;
#[allow(unused_mut, reason = \"the first state may have no hooks\")]
fn spawn() -> Self {{ let mut tally = Tally::default(); {start}Self {{ state: State::{initial}, tally }} }}
#[inline]
fn react(&mut self, Event {{ kind, arg }}: Event) {{\nlet Self {{ state, tally }} = self;\nmatch kind {{\n{kinds}}}\n}}
fn tally(&self) -> &Tally {{ &self.tally }}
}}\n"
    )
}

/// States that do the same share an arm, and the largest group is `_`.
fn arms(tree: &Tree, function: Function) -> String {
    let mut groups = BTreeMap::<String, Vec<String>>::new();
    for state in tree.concrete() {
        let statements = tree.called(state, function).into_iter().map(|body| match body {
            Body::Tally(number) | Body::TallyThenSuper(number) => format!("tally.version({number}, arg); "),
            Body::Goto(target) => transition(tree, state, target),
        });
        groups.entry(statements.collect()).or_default().push(format!("State::{}", tree.states[state].name));
    }
    let mut groups: Vec<_> = groups.into_iter().collect();
    groups.sort_by_key(|(_, states)| states.len());
    if let Some((_, states)) = groups.last_mut().filter(|(_, states)| states.len() > 1) {
        *states = vec!["_".into()];
    }
    groups.iter().map(|(statements, states)| format!("    {} => {{ {statements}}}\n", states.join(" | "))).collect()
}

fn transition(tree: &Tree, from: usize, to: usize) -> String {
    let holds = |family, state| tree.lineage(state).any(|it| it == family);
    let is_crossed = |family| !holds(family, from) || !holds(family, to) || [from, to] == [family; 2];
    let exits: String = hooks(tree, from, is_crossed).iter().map(|it| format!("tally.exit({it}); ")).collect();
    format!("{exits}*state = State::{}; {}", tree.states[to].name, entries(tree, to, is_crossed))
}

fn entries(tree: &Tree, to: usize, is_crossed: impl Fn(usize) -> bool) -> String {
    hooks(tree, to, is_crossed).iter().rev().map(|it| format!("tally.enter({it}); ")).collect()
}

/// What the hooks at one end of a transition tally, inside out.
fn hooks(tree: &Tree, state: usize, is_crossed: impl Fn(usize) -> bool) -> Vec<usize> {
    let own = tree.lineage(state).find(|&it| tree.states[it].has_own_hooks).map(|it| it + OWN_HOOKS);
    let families = tree.lineage(state).filter(|&it| tree.states[it].has_family_hooks && is_crossed(it));
    own.into_iter().chain(families).collect()
}
