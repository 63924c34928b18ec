//! Finds what a save names in today's class. A load and the check before a release both go by this.

use core::fmt::{self, Display};

use super::clues::Clues;
use super::form::BEGIN;
use super::text::Name;
use crate::id::StateId;
use crate::meta::catalog::Catalog;
use crate::meta::members::Script;
use crate::storage::layout::Layout;

/// Gives the script at each place of a list.
pub type Scripts<'a> = &'a dyn Fn(usize) -> Option<&'static Script>;

/// Each label that the state has.
pub fn all_labels<L: Layout>(id: L::Id) -> impl Iterator<Item = &'static Script> + Clone {
    (0..L::LABEL_NAMES.len() as u16).filter_map(move |label| Script::at(L::SCRIPTS, L::label_start(id, label)))
}

/// One of a list: the state's label of this name, and then those that have it as an alias.
pub fn label<L: Layout>(id: L::Id, name: &Name, place: usize) -> Option<&'static Script> {
    label_among(
        L::Id::__CATALOG,
        L::LABEL_NAMES,
        &|label| Script::at(L::SCRIPTS, L::label_start(id, label as u16)),
        name,
        place,
    )
}

fn label_among(
    catalog: &Catalog,
    names: &[&str],
    scripts: Scripts<'_>,
    name: &Name,
    place: usize,
) -> Option<&'static Script> {
    let numbers = names.iter().enumerate();
    let own = numbers.clone().filter(|(_, label)| *name == ***label);
    let others = numbers.filter(|(_, label)| *name != ***label && catalog.answers_to(label, name));
    own.chain(others).filter_map(|(label, _)| scripts(label)).nth(place)
}

/// The version of a latent function that the wait at `position` runs in this state.
pub fn callee<L: Layout>(id: L::Id, position: u16) -> Option<&'static Script> {
    Script::at(L::SCRIPTS, L::callee(id, position))
}

/// The latent function or the event that a wait is for.
pub fn awaited<L: Layout>(id: L::Id, script: &Script, position: u16) -> Option<&'static str> {
    script.event_at(position).map(|event| event.name).or_else(|| Some(callee::<L>(id, position)?.name))
}

/// Whether a script, or an event that one waits for, has or had this name.
pub fn is_awaitable<L: Layout>(saved: &Name) -> bool {
    fn is_among(catalog: &Catalog, scripts: &'static [Script], saved: &Name) -> bool {
        let names = |script: &'static Script| script.events.iter().map(|event| event.name).chain([script.name]);
        scripts.iter().flat_map(names).any(|name| catalog.answers_to(name, saved))
    }

    is_among(L::Id::__CATALOG, L::SCRIPTS, saved)
}

/// The one wait that fits best. All scripts but the first keep old code for old saves, so only a wait that is just as it was
/// counts there: otherwise they would take newer saves too, once the first had been edited again.
pub fn wait<L: Layout>(id: L::Id, scripts: Scripts<'_>, clues: Clues, awaits: Option<Name>) -> Option<Wait> {
    best_fit(scripts, clues, &|&(script, position)| match (awaits, awaited::<L>(id, script, position)) {
        (Some(saved), Some(today)) => L::Id::__CATALOG.answers_to(today, &saved),
        (saved, today) => saved.is_none() && today.is_none() && !script.is_call(position),
    })
}

type Wait = (&'static Script, u16);

fn best_fit(scripts: Scripts<'_>, clues: Clues, is_for_the_same: &dyn Fn(&Wait) -> bool) -> Option<Wait> {
    let scripts = (0..).map_while(scripts);
    let waits = |script: &'static Script| script.positions().map(move |position| (script, position));
    let mut unchanged = scripts.clone().flat_map(waits).filter(|&(script, position)| clues.is_at(script, position));
    unchanged.find(is_for_the_same).or_else(|| {
        let fits = || {
            let candidates = scripts.clone().take(1).flat_map(waits).filter(is_for_the_same);
            candidates.filter_map(|wait| Some((clues.fit(wait.0, wait.1)?, wait)))
        };
        let (best, wait) = fits().max_by_key(|&(fit, _)| fit)?;
        (fits().filter(|&(fit, _)| fit == best).count() == 1).then_some(wait)
    })
}

/// The place of the timer function, the switch or the event that has this name, or else this alias.
pub fn function<L: Layout>(mut names: impl Iterator<Item = &'static str> + Clone, saved: &str) -> Option<usize> {
    names
        .clone()
        .position(|name| name == saved)
        .or_else(|| names.position(|name| L::Id::__CATALOG.answers_to(name, saved)))
}

pub fn timer_function<L: Layout>(saved: &str) -> Option<usize> {
    function::<L>(L::TIMER_FUNCTIONS.iter().map(|function| function.name), saved)
}

pub fn switch<L: Layout>(saved: &str) -> Option<usize> {
    function::<L>(L::SWITCHABLE.iter().copied(), saved)
}

/// Whether no state has this name, has had it, or replaces it.
pub fn is_unknown<L: Layout>(state: &str) -> bool {
    L::Id::__CATALOG.find(state).is_none() && L::Id::__CATALOG.replacement(state).is_none()
}

/// The place of this family's history.
pub fn history<L: Layout>(family: &str) -> Option<usize> {
    let family = L::Id::__CATALOG.find(family)?;
    L::HISTORIES.iter().position(|history| history.family == family)
}

/// What the history at this place keeps of a saved state, if that or its replacement is still inside the family.
pub fn remembered<L: Layout>(place: usize, state: &str) -> Option<u16> {
    let (catalog, history) = (L::Id::__CATALOG, &L::HISTORIES[place]);
    let state = catalog.find(state).or_else(|| Some(catalog.keys[catalog.replacement(state)?]))?;
    (state != history.family && catalog.is_within(state, history.family)).then(|| history.remembers(catalog, state))
}

/// The line of the region with this name.
pub fn region<L: Layout>(name: &str) -> Option<usize> {
    let key = L::Id::__CATALOG.find(name)?;
    L::REGIONS.iter().position(|region| region.key == key).map(|place| place + 1)
}

/// Why saved code cannot go on.
#[derive(Clone, Copy)]
pub enum Loss<N> {
    Label,
    /// In this script, with the latent function or the event that it was for, if the class has lost that.
    Wait(&'static str, Option<N>),
    Loops(&'static str),
    Round(&'static str),
    /// The save has more locals of this name than the wait does.
    Namesakes(&'static str),
    MissingLocal(&'static str),
    UnreadableLocal(&'static str),
    Length(&'static str),
}

/// Code that was saved in this label of the state, and cannot go on.
pub struct Lost<L: Layout, N> {
    pub id: L::Id,
    pub label: N,
    /// Today's version of that label.
    pub script: Option<&'static Script>,
    pub loss: Loss<N>,
}

impl<L: Layout, N: Display> Lost<L, N> {
    /// What would start in its place.
    pub fn restarted(&self) -> Option<&'static Script> {
        self.script.or_else(|| label::<L>(self.id, &Name::new(BEGIN), 0))
    }

    /// Whether the label is safe to start again, or the state has no code that could be replayed or left out.
    pub fn is_harmless(&self) -> bool {
        self.restarted().is_some_and(|script| script.restarts) || all_labels::<L>(self.id).next().is_none()
    }

    /// What a load does about it, where it may.
    pub fn outcome(&self) -> impl Display {
        With(|f: &mut fmt::Formatter<'_>| match self.restarted() {
            Some(script) => write!(f, "the label `{}` starts again", script.name),
            None => f.write_str("the code is dropped"),
        })
    }

    pub fn mends(&self) -> impl Display {
        With(|f: &mut fmt::Formatter<'_>| {
            let label = &self.label;
            let old_label = With(|f: &mut fmt::Formatter<'_>| {
                write!(f, "keep the old code, as it was, in a label of its own with `alias = \"{label}\"`")
            });
            match &self.loss {
                Loss::Label => return write!(f, "keep that label, or give the one in its place `alias = \"{label}\"`"),
                Loss::Wait(_, Some(name)) => {
                    write!(f, "if `{name}` has a new name, give it `alias = \"{name}\"`; else {old_label}")
                }
                Loss::Wait(script, _) | Loss::Loops(script) if self.script.is_some_and(|it| it.name == *script) => {
                    old_label.fmt(f)
                }
                Loss::Wait(script, _) | Loss::Loops(script) => {
                    write!(f, "keep `{script}` as it was, and give the new code another name")
                }
                Loss::Round(_) => f.write_str("keep the loop's bounds, or move both by the same amount"),
                Loss::Namesakes(_) => f.write_str("keep each of them until after the wait"),
                Loss::MissingLocal(_) => f.write_str("keep the name that it had, or declare it after the wait"),
                Loss::UnreadableLocal(_) => f.write_str("keep a type that reads the old value"),
                Loss::Length(_) => f.write_str("give the wait a constant length"),
            }?;
            if self.is_harmless() {
                Ok(())
            } else {
                f.write_str(", or write `#[label(restarts)]` if it is safe to start again")
            }
        })
    }
}

impl<L: Layout, N: Display> Display for Lost<L, N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the code of `{}` cannot go on in the label `{}`, since ", self.id, self.label)?;
        match &self.loss {
            Loss::Label => f.write_str("the state no longer has it"),
            Loss::Wait(script, _) => write!(f, "its wait in `{script}` cannot be told after an edit"),
            Loss::Loops(script) => write!(f, "its wait in `{script}` is inside another number of `for` loops"),
            Loss::Round(script) => write!(f, "a loop in `{script}` no longer has the round that it was in"),
            Loss::Namesakes(local) => write!(f, "it cannot be told which of the saved locals `{local}` is left"),
            Loss::MissingLocal(local) => write!(f, "the save lacks the local `{local}`"),
            Loss::UnreadableLocal(local) => write!(f, "the local `{local}` does not read as its new type"),
            Loss::Length(script) => write!(f, "the save lacks the length of its wait in `{script}`"),
        }
    }
}

struct With<F>(F);

impl<F: Fn(&mut fmt::Formatter<'_>) -> fmt::Result> Display for With<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0(f)
    }
}
