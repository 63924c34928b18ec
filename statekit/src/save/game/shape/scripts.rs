//! Looks for each wait of a release in today's scripts, as a load would.

use std::collections::HashSet;
use std::format;
use std::prelude::rust_2024::*;

use super::file::{Class, Wait, function_of};
use super::findings::Findings;
use crate::meta::members::Script;
use crate::serial::find::{self, Loss, Lost};
use crate::serial::rounds::Rounds;
use crate::serial::text::Name;
use crate::storage::stored::{Filling, Fillings, SaveData};

pub struct Scripts<'a> {
    old: &'a Class,
    /// Many states may inherit one label, and it is listed for the first: its old script, the start of today's, and the
    /// script and the number of the wait.
    listed: HashSet<(&'a str, u16, &'a str, usize)>,
}

/// The search for the waits of one label in one state.
struct Search<'a, 's, 'f, L: SaveData> {
    scripts: &'s mut Scripts<'a>,
    findings: &'s mut Findings<'f>,
    id: L::Id,
    label: &'a str,
    /// Today's version of the label, as far as it is known.
    restarted: Option<&'static Script>,
    /// Each old script with the start of today's that it has been looked for in.
    visited: HashSet<(&'a str, u16)>,
}

impl<'a> Scripts<'a> {
    pub fn new(old: &'a Class) -> Self {
        Self { old, listed: HashSet::new() }
    }

    pub fn compare<L: SaveData>(&mut self, id: L::Id, labels: &'a [String], findings: &mut Findings) {
        for label in labels {
            let today: Vec<_> =
                (0..).map_while(|place| find::label::<L>(id, &Name::new(function_of(label)), place)).collect();
            let restarted = today.first().copied();
            let mut search = Search::<L> { scripts: self, findings, id, label, restarted, visited: HashSet::new() };
            if today.is_empty() { search.lose(label, 0, Loss::Label) } else { search.script(label, &today, true) }
        }
    }
}

impl<'a, L: SaveData> Search<'a, '_, '_, L> {
    fn script(&mut self, name: &'a str, today: &[&'static Script], is_label: bool) {
        if !self.visited.insert((name, today[0].start)) {
            return;
        }
        for (number, wait) in (1..).zip(self.scripts.old.scripts.get(name).into_iter().flatten()) {
            let awaits = wait.event.as_deref().or(wait.calls.as_deref().map(function_of));
            let found = find::wait::<L>(self.id, &|place| today.get(place).copied(), wait.wait, awaits.map(Name::new));
            if is_label {
                self.restarted = Some(found.map_or(today[0], |(script, _)| script));
            }
            let outcome = found
                .ok_or(Loss::Wait(today[0].name, awaits.filter(|&name| !find::is_awaitable::<L>(&Name::new(name)))))
                .and_then(|(script, at)| self.wait(name, number, wait, script, at));
            outcome.unwrap_or_else(|loss| self.lose(name, number, loss));
        }
    }

    fn wait(
        &mut self,
        name: &str,
        number: usize,
        old: &'a Wait,
        script: &Script,
        position: u16,
    ) -> Result<(), Loss<&'a str>> {
        if !old.has_length && script.needing_length.contains(&position) {
            return Err(Loss::Length(script.name));
        }
        let filling = L::Frames::filling(position).unwrap_or(Filling::EMPTY);
        let loops: Vec<_> = filling.places(filling.all).filter(|&place| filling.is_loop(place)).collect();
        if loops.len() != old.loops.len() {
            return Err(Loss::Loops(script.name));
        }
        let is_saved = |&place: &usize| filling.is_loop(place) || old.locals.contains(&filling.name(place).to_string());
        if let Some(place) = filling.places(filling.needed).find(|place| !is_saved(place)) {
            return Err(Loss::MissingLocal(filling.locals[place].name));
        }
        if let Some(local) = old.locals.iter().find_map(|saved| filling.doubtful_namesake(saved)) {
            return Err(Loss::Namesakes(local));
        }
        for (&place, &[first, last]) in loops.iter().zip(&old.loops) {
            let today = &filling.locals[place];
            // A computed start is taken to be today's, and a computed end to be later than today's.
            let first = first.or(today.first).or(last).unwrap_or(0);
            let last = last.or(today.last.map(|last| last.saturating_add(1))).unwrap_or(first);
            let [earliest, latest] = [first, last].map(|present| Rounds { first, present, last }.patched(today));
            let latest = earliest.and(latest).ok_or(Loss::Round(script.name))?;
            if latest.is_past_end() {
                let last = latest.last;
                let place = place_of(name, number);
                let reason =
                    format!("a loop of `{}` that was past round {last} ends after that round ({place})", self.id);
                self.findings.adjusted(reason, "keep its old end if a later round cannot be finished");
            }
        }
        if let Some((old, today)) = old.calls.as_deref().zip(find::callee::<L>(self.id, position)) {
            self.script(old, &[today], false);
        }
        Ok(())
    }

    fn lose(&mut self, script: &'a str, number: usize, loss: Loss<&str>) {
        let lost = Lost::<L, _> { id: self.id, label: function_of(self.label), script: self.restarted, loss };
        if !self.scripts.listed.insert((self.label, lost.restarted().map_or(0, |it| it.start), script, number)) {
            return;
        }
        let place = if number > 0 { format!(" ({})", place_of(script, number)) } else { String::new() };
        let outcome = if lost.is_harmless() { format!(", so {}", lost.outcome()) } else { String::new() };
        self.findings.add(!lost.is_harmless(), format_args!("{lost}{place}{outcome}"), lost.mends());
    }
}

fn place_of(script: &str, number: usize) -> String {
    format!("wait {number} of the old `{}`", function_of(script))
}
