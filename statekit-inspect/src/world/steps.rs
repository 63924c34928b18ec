//! Puts each kind of transition into words once.

use std::collections::HashMap;
use std::sync::Arc;

use super::roster::Roster;
use crate::limits;
use crate::transition::{Cause, Step, Way};

/// A [`Step`] in numbers.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Change {
    pub class: usize,
    pub from: u16,
    pub to: u16,
    pub from_authored: Option<Arc<str>>,
    pub authored: Option<Arc<str>>,
    pub states: Vec<u16>,
    pub opened: Vec<u16>,
    pub way: Way,
    pub cause: Cause,
}

#[derive(Default)]
pub struct Steps(HashMap<Change, Arc<Step>>);

impl Steps {
    pub fn of(&mut self, change: &Change, roster: &Roster) -> Arc<Step> {
        self.0.get(change).cloned().unwrap_or_else(|| {
            if self.0.len() == limits::STEPS {
                self.0.clear();
            }
            self.0.entry(change.clone()).or_insert(describe(change, roster).into()).clone()
        })
    }
}

fn describe(change: &Change, roster: &Roster) -> Step {
    let names = |states: &[u16]| states.iter().map(|&state| roster.name_of(state)).collect::<Vec<_>>();
    let from = roster.name_of(change.from);
    let to = roster.name_of(change.to);
    let opened = names(&change.opened);
    let why = change.cause.in_words(change.way);
    let (cause, detail) = change.cause.parts();
    let to_authored = change.authored.as_deref().filter(|_| roster.line_of(change.to).is_none());
    let words = [&*roster.name, from, to, cause, &why].into_iter();
    let words = words.chain(change.from_authored.as_deref()).chain(to_authored);
    Step {
        words: words.chain(opened.iter().copied()).collect::<Vec<_>>().join(" ").to_lowercase(),
        class: roster.name.clone(),
        from,
        to,
        from_authored: change.from_authored.clone(),
        authored: change.authored.clone(),
        states: names(&change.states),
        opened,
        way: change.way,
        cause,
        detail,
        why,
    }
}
