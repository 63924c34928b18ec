//! Reads and checks the `on` of each entry.

use std::collections::{HashMap, HashSet};
use std::prelude::rust_2024::*;
use std::{format, vec};

use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::lists::{List, Rules, Stored};
use crate::save::table::entries::Entries;
use crate::save::table::grid::Place;
use crate::save::table::mistakes::Mistakes;
use crate::save::table::read::fault::Cause;
use crate::save::table::read::mend::{Finding, mend};
use crate::save::table::read::trial::{self, Type};
use crate::save::table::read::unread::Probe;
use crate::save::table::read::value::Value;
use crate::save::table::read::view::View;
use crate::save::table::suggest::suggest;
use crate::save::table::target::Aim;
use crate::state::class::Stateful;

#[derive(Deserialize)]
#[serde(rename = "Rule", expecting = "a rule, with `if`, `do` and `to`")]
struct WrittenRule<T, E> {
    #[serde(rename = "if", default = "Vec::new")]
    tests: Vec<T>,
    #[serde(rename = "do", default = "Vec::new")]
    effects: Vec<E>,
    to: Option<String>,
}

pub fn read<C: Stateful, V: DeserializeOwned + PartialEq, T: DeserializeOwned, E: DeserializeOwned>(
    entries: &Entries,
    mistakes: &mut Mistakes,
) -> Rules<V, T, E> {
    let (mut verbs, mut lists) = (Verbs { known: Vec::new(), by_name: HashMap::new() }, Vec::new());
    let mut own = HashMap::<Place, Vec<usize>>::new();
    for (&place, on) in entries.by_place.iter().filter_map(|(place, entry)| Some((place, entry.on.as_ref()?))) {
        let mut site = Site { entries, place, path: vec!["on".into()], mistakes };
        let Some(fields) = on.fields() else {
            site.report(None, "expected verbs with their rules, as in `on.use = [{ to = \"State\" }]`".into());
            continue;
        };
        let mut seen = HashSet::new();
        for (key, value) in fields {
            let verb = verbs.number(key, &mut site);
            site.path.push(key.to_string());
            if verb.is_some_and(|verb| !seen.insert(verb)) {
                site.report(None, "this verb is given twice".into());
            }
            let rules = site.list::<C, T, E>(value);
            site.path.pop();
            if let Some(verb) = verb {
                own.entry(place).or_default().push(lists.len());
                lists.push(List { place, verb, written_verb: key.to_string(), cause: None, rules });
            }
        }
    }
    #[cfg(any(feature = "tracing", feature = "inspector"))]
    for list in lists.iter_mut().filter(|_| mistakes.is_empty()) {
        list.cause = Some(super::verb_names::cause_of(&list.written_verb));
    }
    let nearest_lists = |place| {
        let (mut seen, all) = (HashSet::new(), entries.inherited(place).filter_map(|(place, _)| own.get(&place)));
        Some(all.flatten().copied().filter(|&list| seen.insert(lists[list].verb)).collect())
    };
    let inherited = entries.grid(|entry| entry.on.is_some(), nearest_lists);
    Rules { verbs: verbs.known, lists, inherited }
}

struct Verbs<V> {
    known: Vec<(V, String)>,
    by_name: HashMap<String, usize>,
}

impl<V: DeserializeOwned + PartialEq> Verbs<V> {
    /// The same for all spellings of one verb.
    fn number(&mut self, key: &Value, site: &mut Site<'_>) -> Option<usize> {
        let name = key.to_string();
        if let Some(&number) = self.by_name.get(&name) {
            return Some(number);
        }
        let mut view = View::of(key, site.entries.syntax);
        view.is_key = true;
        let verb = Type::of::<V>().try_each_reading(&mut view).result.and_then(|()| trial::value::<V>(&view));
        let verb = verb.map_err(|fault| match fault.cause {
            Cause::UnknownVariant(verbs) => format!("unknown verb `{name}`; {}", suggest(&name, verbs)),
            _ => format!("`{name}` is no verb: {fault}"),
        });
        let verb = verb.map_err(|reason| site.report(None, reason)).ok()?;
        let number = self.known.iter().position(|(known, _)| *known == verb).unwrap_or(self.known.len());
        if number == self.known.len() {
            self.known.push((verb, name.clone()));
        }
        self.by_name.insert(name, number);
        Some(number)
    }
}

/// A place in the `on` of one entry.
struct Site<'a> {
    entries: &'a Entries,
    place: Place,
    path: Vec<String>,
    mistakes: &'a mut Mistakes,
}

impl Site<'_> {
    fn report(&mut self, field: Option<&str>, reason: String) {
        self.add(Finding { cause: Cause::Other, reason, path: Vec::from_iter(field.map(String::from)), layer: None });
    }

    fn add(&mut self, mut finding: Finding) {
        finding.path.splice(..0, self.path.iter().cloned());
        self.mistakes.add_finding(self.entries.whose(self.place), None, finding);
    }

    fn list<C: Stateful, T: DeserializeOwned, E: DeserializeOwned>(&mut self, value: &Value) -> Vec<Stored<T, E>> {
        let Value::List(written) = value else {
            self.report(None, "expected a list of rules in square brackets; `[]` ignores the verb".into());
            return Vec::new();
        };
        let (mut rules, mut always_holds) = (Vec::new(), None);
        for (index, value) in written.iter().enumerate() {
            self.path.push(format!("[{index}]"));
            if let Some(earlier) = always_holds {
                let reason =
                    format!("this rule is never reached, since rule [{earlier}] has no `if`; put that one last");
                self.report(None, reason);
            }
            if let Some((rule, is_sound)) = self.rule::<C, T, E>(value) {
                always_holds = always_holds.or((is_sound && rule.tests.is_empty()).then_some(index));
                rules.push(rule);
            }
            self.path.pop();
        }
        rules
    }

    /// Also tells whether its tests are all there.
    fn rule<C: Stateful, T: DeserializeOwned, E: DeserializeOwned>(
        &mut self,
        value: &Value,
    ) -> Option<(Stored<T, E>, bool)> {
        // serde would take a list for the fields in their order, and `null` for none.
        if matches!(value, Value::List(_)) || *value == Value::Unit && !self.entries.syntax.is_ron {
            self.report(None, "expected a rule, with `if`, `do` and `to`".into());
            return None;
        }
        let (mut view, mut findings) = (View::of(value, self.entries.syntax), Vec::new());
        let trial = mend(Type::of::<WrittenRule<T, E>>(), &mut view, &mut findings);
        if trial.result.is_ok() {
            let mut probe = Probe::new(&view, &trial);
            let unread = probe.unread(|_| true);
            findings.extend(unread.into_iter().map(|trail| probe.misspelt(trail)).chain(probe.overflows()));
        }
        let is_sound = findings.iter().all(|finding| finding.path.first().is_some_and(|field| field != "if"));
        findings.into_iter().for_each(|finding| self.add(finding));
        // In YAML that is also how the state `Null` reads.
        if value.field("to") == Some(&Value::Unit) {
            self.report(Some("to"), "expected the name of a state in quotes; to stay, leave `to` out".into());
        }
        let WrittenRule { tests, effects, to } = trial::value(&view).ok()?;
        let (states, mistakes) = (&self.entries.states, &mut *self.mistakes);
        let from = states.key(self.place.slot);
        let aim = to.map(|to| Aim::parse::<C>(states, &to, from, |name, known| mistakes.advice(name, known).0));
        let aim = aim.and_then(|aim| aim.map_err(|reason| self.report(Some("to"), reason)).ok());
        Some((Stored { tests, effects, aim }, is_sound))
    }
}
