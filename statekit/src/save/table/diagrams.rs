//! The diagrams of a class, with what its table adds.

use std::collections::BTreeMap;
use std::format;
use std::prelude::rust_2024::*;

use super::rules::Rules;
use super::state_table::StateTable;
use super::states::Slot;
use crate::describe::Class;
use crate::describe::additions::{AddedArrow, AddedState, Additions, Anchor};
use crate::meta::catalog::NONE;
use crate::state::class::Stateful;

impl<C: Stateful, P, V, T, E> StateTable<C, P, Rules<V, T, E>> {
    /// The class's [Mermaid flowchart](Class::mermaid), with the table's states, and an arrow for its rules.
    pub fn mermaid(&self) -> String {
        self.draw(|additions| Class::of::<C>().mermaid_with(additions).to_string())
    }

    /// The same in [Graphviz's DOT language](Class::graphviz).
    pub fn graphviz(&self) -> String {
        self.draw(|additions| Class::of::<C>().graphviz_with(additions).to_string())
    }

    fn draw(&self, draw: impl FnOnce(Additions<'_>) -> String) -> String {
        let root = self.states.root();
        let node = |slot: Slot| match slot.0.checked_sub(root.0 + 1) {
            Some(place) => Anchor::Added(place),
            None => Anchor::Compiled(self.states.key(slot).unwrap_or(NONE)),
        };
        let mut labels = BTreeMap::<_, Vec<String>>::new();
        for list in &self.rules.lists {
            let object = list.place.object.map(|object| format!(" @{}", self.objects.ids[object])).unwrap_or_default();
            for (rule, aim) in list.rules.iter().filter_map(|rule| Some((rule, rule.aim.as_ref()?))) {
                let line =
                    format!("on {}{}{object}", list.written_verb, if rule.tests.is_empty() { "" } else { " if…" });
                let lines = labels.entry((list.place.slot, aim.slot)).or_default();
                lines.extend((!lines.contains(&line)).then_some(line));
            }
        }
        let labels = Vec::from_iter(labels.into_iter().map(|(ends, lines)| (ends, lines.join("\n"))));
        let arrows = labels.iter().map(|((from, to), label)| AddedArrow { from: node(*from), to: node(*to), label });
        let states = self.states.authored.iter().map(|state| {
            let family = self.states.lineage(state.base).find(|&slot| slot < root).and_then(|it| self.states.key(it));
            AddedState { name: &state.name, base: self.states.name(state.base), family: family.unwrap_or(NONE) }
        });
        draw(Additions { states: &Vec::from_iter(states), arrows: &Vec::from_iter(arrows) })
    }
}
