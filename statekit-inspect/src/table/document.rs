//! One file that is being edited, with all the tables in it.

use std::collections::{BTreeSet, HashSet};
use std::path::PathBuf;
use std::sync::Arc;
use std::{fs, iter};

use super::authored::authoring;
use super::disk::{self, MAX_BYTES, Problem, TOO_LARGE};
use super::edits::Table;
use super::entries::{Cell, Entries};
use super::format::{AnyTable, Parsed, whole_file, without_position};
use super::history::{Direction, History, Texts};
use super::kept::Kept;
use super::merge::{Choice, merge};
use super::registration::Registration;
use super::value::Value;

/// Every table of the file, loaded from one text.
type Checked = Vec<(AnyTable, Entries)>;

pub struct Document {
    path: PathBuf,
    /// Where `path` led when it was last there, through any links.
    pub target: PathBuf,
    pub tables: Vec<Table>,
    /// What was last found on disk, unless that has to be judged anew.
    seen: Option<Result<Arc<str>, Problem>>,
    /// `None` until the file, or the edits that were kept for it, have been taken.
    texts: Option<Texts>,
    /// Why the game cannot take the current text, which an earlier build of it could.
    misfit: Option<String>,
    pub history: History,
    pub kept: Kept,
    pub problem: Option<Problem>,
    pub revision: u64,
}

impl Document {
    pub fn new(path: PathBuf, target: PathBuf) -> Self {
        Self {
            path,
            target,
            tables: Vec::new(),
            seen: None,
            texts: None,
            misfit: None,
            history: History::default(),
            kept: Kept::default(),
            problem: None,
            revision: 0,
        }
    }

    pub fn add(&mut self, registration: Arc<Registration>) {
        self.tables.push(Table::new(registration));
        self.texts.clone().into_iter().for_each(|texts| self.take_up(texts));
        self.seen = None;
    }

    /// Takes in the edits of another run of the game. Takes in a change of the file, unless it is broken or there are
    /// unsaved edits.
    ///
    /// It compares the bytes, since a file's time and length can stay the same through a change.
    pub fn look_at_disk(&mut self) {
        if let Ok(target) = fs::canonicalize(&self.path) {
            self.target = target;
        }
        if let Some(texts) = self.kept.news(&self.target) {
            self.history.record(self.texts.as_ref().map_or(&texts.saved, |now| &now.current).clone());
            self.take_up(texts);
            self.seen = None;
        }
        let found = disk::read(&self.path);
        if self.seen.as_ref() != Some(&found) {
            self.seen = Some(found.clone());
            self.problem = found.and_then(|text| self.follow(text)).err();
            self.publish();
        }
    }

    fn follow(&mut self, text: Arc<str>) -> Result<(), Problem> {
        let loaded = self.loaded().ok();
        if loaded.is_some_and(|texts| texts.saved == text) {
            return Ok(());
        }
        let is_ours = loaded.is_some_and(|texts| texts.current == text);
        let checked = self.check(&text).map_err(|error| Problem::broken(&self.path, error))?;
        if !is_ours && self.unsaved() > 0 {
            let path = self.path.display();
            let Some(misfit) = &self.misfit else {
                let advice = "keep your edits on top of it, or discard them";
                return Err(Problem::Conflict(format!("`{path}` has changed on disk; {advice}")));
            };
            for (table, (loaded, entries)) in iter::zip(&self.tables, checked) {
                offer(table, &text, loaded, &entries);
            }
            return Err(Problem::Misfit(format!("the unsaved edits of `{path}` do not load: {misfit}")));
        }
        if !is_ours {
            self.history.forget_earlier();
            self.leave_saved(&text);
        }
        self.put(Texts { saved: text.clone(), current: text }, checked);
        Ok(())
    }

    /// Sets or resets a cell of the table with this index.
    pub fn edit(&mut self, index: usize, cell: &Cell, value: Option<&Value>) -> Result<(), String> {
        let Texts { saved, current } = self.loaded().map_err(|why| format!("cannot edit: {why}"))?;
        let table = &self.tables[index];
        let Some(entries) = table.current.as_ref().filter(|it| it.get(&cell.place, &cell.field) != value) else {
            return Ok(());
        };
        // A cell that is as it was gets its place and its spelling back too.
        let is_set_back = table.saved.get(&cell.place, &cell.field) == value && self.unopened_edits().is_empty();
        let others = |text: String, other: &Table| {
            let is_it = |edited: &Cell| other.registration.under == table.registration.under && edited == cell;
            other.with_edits(&text, other.edits().into_iter().filter(|(edited, _)| !is_it(edited)))
        };
        let set_back = is_set_back.then(|| self.distinct_tables().try_fold(saved.to_string(), others).ok()).flatten();
        let text = set_back.map_or_else(|| entries.write(&table.registration, current, cell, value), Ok)?;
        self.rewrite(|_| Ok(text))
    }

    /// Makes one edit, which `change` makes in the current text.
    pub fn rewrite(&mut self, change: impl FnOnce(&str) -> Result<String, String>) -> Result<(), String> {
        let Texts { saved, current } = self.loaded().map_err(|why| format!("cannot edit: {why}"))?.clone();
        let text = change(&current)?;
        if *text == *current { Ok(()) } else { self.go_to(Texts { saved, current: text.into() }) }
    }

    pub fn step(&mut self, direction: Direction) {
        if let Some(texts) = self.texts.as_ref().and_then(|now| self.history.go(direction, now)) {
            self.take_up(texts);
            self.settle();
        }
    }

    /// A file that has vanished is written anew, which overwrites nobody's work.
    pub fn save(&mut self) -> Result<(), String> {
        let Texts { saved, current } = self.loaded().map_err(|why| format!("cannot save: {why}"))?;
        match &self.problem {
            None if current == saved => return Ok(()),
            None => {}
            // If only a link to it has gone, the file itself may have changed unseen.
            Some(Problem::Missing(_)) if !self.target.exists() => {}
            Some(problem) => return Err(format!("cannot save: {}", problem.message())),
        }
        disk::write(&self.target, current)
            .map_err(|error| format!("cannot write `{}`: {error}. Your edits are kept", self.path.display()))?;
        let current = current.clone();
        self.put(Texts { saved: current.clone(), current: current.clone() }, self.check_edited(&current)?);
        self.settle();
        Ok(())
    }

    /// The file as it is on disk, while the edits cannot be saved over it.
    pub fn rival(&self) -> Option<&Arc<str>> {
        let is_rival = matches!(self.problem, Some(Problem::Conflict(_) | Problem::Misfit(_)));
        self.seen.as_ref()?.as_ref().ok().filter(|_| is_rival)
    }

    pub fn merge(&mut self, choices: &[Choice]) -> Result<(), String> {
        let Some(theirs) = self.rival().cloned() else {
            return self.problem.as_ref().map_or(Ok(()), |problem| Err(format!("cannot merge: {}", problem.message())));
        };
        if let Some(key) = self.unopened_edits().first() {
            return Err(format!("cannot merge until the game opens the table under `{key}`, which has edits too"));
        }
        let merged = self.distinct_tables().try_fold(theirs.to_string(), |text, table| merge(table, &text, choices))?;
        let unfit = |error| format!("your edits do not fit the file as it is now: {error}");
        self.go_to(Texts { saved: theirs, current: merged.into() }).map_err(unfit)
    }

    pub fn discard(&mut self) -> Result<(), String> {
        let Some(Texts { saved, .. }) = self.texts.as_ref().filter(|it| it.saved != it.current) else { return Ok(()) };
        let file = self.rival().unwrap_or(saved).clone();
        self.go_to(Texts { saved: file.clone(), current: file })
    }

    pub fn current_text(&self) -> Option<&str> {
        self.texts.as_ref().map(|texts| &*texts.current)
    }

    /// The texts, if the game has every table as they have it.
    fn loaded(&self) -> Result<&Texts, &str> {
        let texts = self.texts.as_ref().filter(|_| self.misfit.is_none());
        texts.ok_or_else(|| self.problem.as_ref().map_or("the table has not loaded", Problem::message))
    }

    fn unsaved(&self) -> usize {
        self.distinct_tables().map(Table::unsaved).sum::<usize>() + self.unopened_edits().len()
    }

    /// The keys of the tables that an earlier run has edited, and that this one has yet to open.
    fn unopened_edits(&self) -> BTreeSet<String> {
        let opened: Option<Vec<_>> = self.tables.iter().map(|table| table.registration.under.as_ref()).collect();
        let texts = self.texts.as_ref().filter(|texts| texts.saved != texts.current);
        let (Some(opened), Some(texts), Ok(syntax)) = (opened, texts, self.tables[0].registration.syntax()) else {
            return BTreeSet::new();
        };
        let read = |text| whole_file(syntax, text).map_or(Value::Null, |file| Value::from(&file));
        let [saved, current] = [&texts.saved, &texts.current].map(|text| read(text));
        let keys = saved.fields().iter().chain(current.fields()).map(|(key, _)| key);
        keys.filter(|key| !opened.contains(key) && saved.field(key) != current.field(key)).cloned().collect()
    }

    /// A game may register one table under two names.
    pub fn distinct_tables(&self) -> impl Iterator<Item = &Table> {
        let mut keys = HashSet::new();
        self.tables.iter().filter(move |table| keys.insert(&table.registration.under))
    }

    fn check(&self, text: &str) -> Parsed<Checked> {
        self.tables.iter().map(|table| load(&table.registration, text)).collect()
    }

    fn check_edited(&self, text: &str) -> Result<Checked, String> {
        if text.len() > MAX_BYTES {
            return Err(format!("the file would be {TOO_LARGE}"));
        }
        self.check(text).map_err(|error| without_position(&*error))
    }

    /// Takes one step that can be undone, if the new text loads.
    fn go_to(&mut self, texts: Texts) -> Result<(), String> {
        let checked = self.check_edited(&texts.current)?;
        self.texts.iter().for_each(|now| self.history.record(now.current.clone()));
        self.leave_saved(&texts.saved);
        self.put(texts, checked);
        self.settle();
        Ok(())
    }

    /// Takes texts that were current before, whether they still load or not.
    fn take_up(&mut self, texts: Texts) {
        self.leave_saved(&texts.saved);
        let misfit = match self.check_edited(&texts.current) {
            Ok(checked) => return self.put(texts, checked),
            Err(misfit) => misfit,
        };
        for table in &mut self.tables {
            let entries = table.read(&texts.current).unwrap_or_else(|_| Entries::empty(&table.registration));
            table.compare(entries, Some(&texts.saved));
        }
        self.texts = Some(texts);
        self.misfit = Some(misfit);
    }

    fn leave_saved(&mut self, next: &Arc<str>) {
        self.texts.iter().filter(|now| now.saved != *next).for_each(|now| self.history.leave(&now.saved));
    }

    /// Hands the game each table that has changed.
    fn put(&mut self, texts: Texts, checked: Checked) {
        let has_others = self.misfit.take().is_some();
        for (table, (loaded, entries)) in iter::zip(&mut self.tables, checked) {
            let is_new = has_others || table.current.as_ref() != Some(&entries);
            table.compare(entries, (texts.saved != texts.current).then_some(&texts.saved));
            if let Some(entries) = table.current.as_ref().filter(|_| is_new) {
                offer(table, &texts.current, loaded, entries);
            }
        }
        self.texts = Some(texts);
    }

    /// Keeps the edits, and judges the disk anew after a change on our side, which may have ended a conflict.
    fn settle(&mut self) {
        self.seen = None;
        self.look_at_disk();
    }

    fn publish(&mut self) {
        self.revision += 1;
        let unsaved = self.unsaved();
        self.kept.keep(&self.target, self.texts.clone().filter(|_| unsaved > 0));
        for table in &self.tables {
            let mut summary = table.registration.summary();
            (summary.revision, summary.unsaved, summary.has_problem) = (self.revision, unsaved, self.problem.is_some());
        }
    }
}

fn load(table: &Registration, text: &str) -> Parsed<(AnyTable, Entries)> {
    let loaded = table.load(text)?;
    Ok((loaded.table?, Entries::of(table, loaded.source)?))
}

fn offer(Table { registration, renamed, .. }: &Table, text: &str, loaded: AnyTable, entries: &Entries) {
    let lenient = renamed.with_lost_names(registration, text, entries).and_then(|text| load(registration, &text).ok());
    let (loaded, lenient) = lenient.map_or((loaded, None), |(loaded, entries)| (loaded, Some(entries)));
    let entries = lenient.as_ref().unwrap_or(entries);
    if registration.has_rules {
        let authoring = authoring(registration, entries).into();
        *registration.authoring.lock() = authoring;
    }
    registration.offer(loaded);
}
