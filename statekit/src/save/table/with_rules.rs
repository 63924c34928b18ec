//! What a table with rules can be asked.

use std::collections::HashSet;
use std::fmt::{self, Debug};
use std::marker::PhantomData;
use std::prelude::rust_2024::*;
use std::{format, iter};

use super::grid::Place;
use super::rules::{List, Rules};
use super::state_table::{StateTable, are_related};
use super::states::Slot;
use super::suggest::suggest;
use super::target::{Aim, BadTarget, TableTarget};
use crate::describe::Class;
use crate::id::StateId;
use crate::machine::Machine;
use crate::meta::cause::Cause;
use crate::state::class::{Id, Stateful};

impl<C: Stateful, P, V: PartialEq, T, E> StateTable<C, P, Rules<V, T, E>> {
    /// The first rule for this verb whose tests all hold, in the object's current state. It allocates nothing.
    ///
    /// A verb is inherited like a field: the nearest entry that has it hides the rest. With regions, each live line is
    /// asked in turn, the main one first, and the rules of `"*"` apply only if no line has any from a state.
    ///
    /// ```
    /// use statekit::save::{Rules, StateTable};
    /// use statekit::{State, Stateful};
    ///
    /// #[derive(Stateful, Default)]
    /// struct Door {
    ///     #[state]
    ///     state: State<Self>,
    /// }
    ///
    /// #[statekit::states(authored)]
    /// mod door {
    ///     #[state(initial)]
    ///     impl Closed for super::Door {}
    /// }
    ///
    /// fn main() -> serde_json::Result<()> {
    ///     let table: StateTable<Door, (), Rules<String, String, String>> = serde_json::from_str(
    ///         r#"{"Closed": {"on": {"kick": [{"if": ["boots"], "do": ["Crunch."], "to": "Jammed"}]}},
    ///             "Jammed": {"extends": "Closed"}}"#,
    ///     )?;
    ///     let mut door = Door::default();
    ///     if let Some(rule) = table.rule(&door, &"kick".into(), |item| item == "boots") {
    ///         assert_eq!(rule.effects(), ["Crunch."]);
    ///         rule.follow(&mut door, &mut ());
    ///     }
    ///     assert_eq!((door.state.name(), door.state.authored()), ("Closed", Some("Jammed")));
    ///     Ok(())
    /// }
    /// ```
    pub fn rule(&self, object: &C, verb: &V, holds: impl FnMut(&T) -> bool) -> Option<Rule<'_, C, E>> {
        self.get_rule(object, verb, holds)
    }

    /// Like [`rule`](Self::rule), but it also takes an object of a subclass, such as `self` in an open class.
    ///
    /// A state that the table lacks has the rules of the nearest one that it extends.
    pub fn get_rule<O: Stateful>(
        &self,
        object: &O,
        verb: &V,
        mut holds: impl FnMut(&T) -> bool,
    ) -> Option<Rule<'_, O, E>> {
        const { assert_is_subclass::<C, O>() };
        let main = self.place_of(object);
        let regions = object.state().ids().skip(1).map(|id| Place { slot: self.slot_of(id), ..main });
        let of_verb = |place| self.rules.lists_at(place).find(|list| self.rules.verbs[list.verb].0 == *verb);
        let lists = [main].into_iter().chain(regions).filter_map(of_verb);
        let is_of_a_state = |list: &&List<T, E>| list.place.slot != self.states.root();
        let of_all_states = lists.clone().next().filter(|_| !lists.clone().any(|list| is_of_a_state(&list)));
        // Targets were checked for the state that the table extends today, which a patch may have changed under the object.
        let is_in_base = self.states.key(main.slot) == Some(StateId::__key(object.state().id()));
        let can_enter = |aim: &Aim| object.state().can_reach(TableTarget::new(aim.clone(), None));
        let is_open = |aim: Option<&Aim>| is_in_base || main.slot <= self.states.root() || aim.is_none_or(can_enter);
        lists.filter(is_of_a_state).chain(of_all_states).find_map(|list| {
            let rule =
                list.rules.iter().find(|rule| is_open(rule.aim.as_ref()) && rule.tests.iter().all(&mut holds))?;
            Some(Rule { effects: &rule.effects, aim: rule.aim.as_ref(), cause: list.cause, class: PhantomData })
        })
    }

    /// The compiled or authored state with this name or alias, for `goto` or [`State::new`](crate::State::new). A label
    /// may follow a dot, as in `Jammed.rattle`.
    ///
    /// # Errors
    ///
    /// If there is no such state or label, if the state is abstract with no default, or if it needs data that has no
    /// `Default`. So what this gives can always be entered.
    pub fn target(&self, name: &str) -> Result<TableTarget<C>, BadTarget> {
        self.get_target(name)
    }

    /// Like [`target`](Self::target), for an object of a subclass.
    ///
    /// # Errors
    ///
    /// The same.
    pub fn get_target<O: Stateful>(&self, name: &str) -> Result<TableTarget<O>, BadTarget> {
        const { assert_is_subclass::<C, O>() };
        let aim = Aim::parse::<O>(&self.states, name, None, |name, known| format!("; {}", suggest(name, known)));
        aim.map(|aim| TableTarget::new(aim, None)).map_err(BadTarget)
    }

    /// The names of the states that the table adds, in the order in which its format gave them.
    pub fn authored_states(&self) -> impl Iterator<Item = &str> {
        self.states.authored.iter().map(|state| &*state.name)
    }

    /// The states that nothing leads to: no rule of another state, and nothing in the class's blocks.
    ///
    /// A state that only a level file or the game names is listed too. One that a reached authored state extends is
    /// not, and nor is any compiled state of a class that computes a target.
    pub fn unreached_states(&self) -> impl Iterator<Item = &str> {
        let (class, mut reached) = (Class::of::<C>(), HashSet::new());
        for list in &self.rules.lists {
            for aim in list.rules.iter().filter_map(|rule| rule.aim.as_ref()).filter(|aim| aim.slot != list.place.slot)
            {
                reached.extend(self.states.lineage(aim.slot).take_while(|&slot| slot > self.states.root()));
                // A `goto` into a region enters its hosts too.
                let with_hosts = iter::successors(Some(class.state_at(aim.key)), |state| state.region()?.host());
                reached.extend(with_hosts.map(|state| Slot(state.default_child().unwrap_or(state).index())));
            }
        }
        let compiled = class.unreached_states().into_iter().flatten().map(|state| Slot(state.index()));
        let all = compiled.chain(self.states.slots().filter(|&slot| slot > self.states.root()));
        all.filter(move |slot| !reached.contains(slot)).map(|slot| self.states.name(slot))
    }
}

/// A target has the numbers of the table's class, which a parent class may lack.
const fn assert_is_subclass<C: Stateful, O: Stateful>() {
    let (class, subclass) = (Id::<C>::__CATALOG, Id::<O>::__CATALOG);
    assert!(
        are_related(class, subclass) && subclass.names.len() >= class.names.len(),
        "this object is not of the table's class, or of a subclass"
    );
}

/// A rule that holds for an object of the class `C`. It borrows only the table.
pub struct Rule<'t, C, Effect> {
    effects: &'t [Effect],
    aim: Option<&'t Aim>,
    cause: Option<Cause>,
    class: PhantomData<fn() -> C>,
}

impl<'t, C: Stateful, Effect> Rule<'t, C, Effect> {
    /// What its `do` lists, for the game to carry out.
    pub fn effects(&self) -> &'t [Effect] {
        self.effects
    }

    /// Makes the `goto` that its `to` names, if it has one. A class with no context takes `&mut ()`.
    ///
    /// # Panics
    ///
    /// Only if the object has left a family since the rule was found, and the target needs that family's data, which has
    /// no `Default`.
    #[track_caller]
    pub fn follow<Cx: ?Sized>(&self, object: &mut C, cx: &mut Cx)
    where
        C: Machine<Cx>,
    {
        if let Some(target) = self.target() {
            object.goto(target, cx);
        }
    }

    /// What [`follow`](Self::follow) goes to. It borrows nothing, so it serves where the table lies in the context.
    pub fn target(&self) -> Option<TableTarget<C>> {
        self.aim.map(|aim| TableTarget::new(aim.clone(), self.cause))
    }
}

impl<C, Effect> Clone for Rule<'_, C, Effect> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<C, Effect> Copy for Rule<'_, C, Effect> {}

impl<C: Stateful, Effect: Debug> Debug for Rule<'_, C, Effect> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Rule").field("effects", &self.effects).field("target", &self.target()).finish()
    }
}
