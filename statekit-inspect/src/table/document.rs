//! One file that is being edited, with all the tables in it.

use std::collections::{BTreeMap, HashSet};
use std::path::PathBuf;
use std::sync::Arc;
use std::{fs, iter, mem};

use super::disk::{self, MAX_BYTES, Problem, TOO_LARGE};
use super::entries::{Cell, Entries};
use super::format::{AnyTable, Parsed, without_position};
use super::history::{Direction, History};
use super::registration::Registration;
use super::value::Value;

pub struct Table {
    pub registration: Arc<Registration>,
    /// Of the document's two texts. `current` is `None` until the table has loaded.
    pub saved: Entries,
    pub current: Option<Entries>,
    /// The revision in which each cell was last edited.
    edited_in: BTreeMap<Cell, u64>,
}

/// A cell, and the value that it is given unless it is reset.
pub type Edit<'a> = (Cell, Option<&'a Value>);

impl Table {
    /// The unsaved edits, oldest first. Resets come last, since one may rely on a value that was changed again later.
    pub fn edits(&self) -> Vec<Edit<'_>> {
        let Some(current) = &self.current else { return Vec::new() };
        let with_value = |cell: Cell| {
            let value = current.get(&cell.place, &cell.field);
            (cell, value)
        };
        let mut edits: Vec<_> = current.differences(&self.saved).into_iter().map(with_value).collect();
        edits.sort_by_key(|(cell, value)| (value.is_none(), self.edited_in.get(cell)));
        edits
    }
}

/// A text that every table of the file has loaded from.
struct Checked {
    text: Arc<str>,
    tables: Vec<(AnyTable, Entries)>,
}

pub struct Document {
    path: PathBuf,
    /// Where `path` led when it was last there, through any links.
    pub target: PathBuf,
    pub tables: Vec<Table>,
    /// What was last found on disk, unless that has to be judged anew.
    seen: Option<Result<Arc<str>, Problem>>,
    /// The file as it was last taken or written, and the same with the edits.
    saved: Arc<str>,
    current: Arc<str>,
    pub history: History,
    pub problem: Option<Problem>,
    revision: u64,
}

impl Document {
    pub fn new(path: PathBuf, target: PathBuf) -> Self {
        let (saved, current, history) = ("".into(), "".into(), History::default());
        Self { path, target, tables: Vec::new(), seen: None, saved, current, history, problem: None, revision: 0 }
    }

    pub fn add(&mut self, registration: Arc<Registration>) {
        let saved = Entries::empty(&registration);
        let mut table = Table { registration, saved, current: None, edited_in: BTreeMap::new() };
        // If it does not load from what the others have, the next look at the disk tells why.
        if self.tables.iter().any(|table| table.current.is_some())
            && let Ok((loaded, current)) = load(&table.registration, &self.current)
            && let Ok(saved) = Entries::read(&table.registration, &self.saved)
        {
            table.registration.offer(loaded);
            (table.saved, table.current) = (saved, Some(current));
        }
        self.tables.push(table);
        self.seen = None;
    }

    /// Takes in a change on disk, unless it is broken or there are unsaved edits.
    ///
    /// It compares the bytes, since a file's time and length can stay the same through a change.
    pub fn look_at_disk(&mut self) {
        let found = disk::read(&self.path);
        if self.seen.as_ref() != Some(&found) {
            self.seen = Some(found.clone());
            self.problem = found.and_then(|text| self.follow(text)).err();
            self.publish();
        }
        if let Ok(target) = fs::canonicalize(&self.path) {
            self.target = target;
        }
    }

    fn follow(&mut self, text: Arc<str>) -> Result<(), Problem> {
        if self.has_loaded() && text == self.current {
            self.mark_saved();
        } else if !self.has_loaded() || text != self.saved {
            let checked = self.check_disk(text)?;
            if self.unsaved() > 0 {
                let path = self.path.display();
                return Err(Problem::Conflict(format!(
                    "`{path}` has changed on disk; keep your edits on top of it, or discard them"
                )));
            }
            self.start_from(checked);
        }
        Ok(())
    }

    /// Sets or resets a cell of the table with this index.
    pub fn edit(&mut self, index: usize, cell: Cell, value: Option<&Value>) -> Result<(), String> {
        let table = &self.tables[index];
        let current = table.current.as_ref().filter(|_| self.has_loaded()).ok_or_else(|| self.refusal("edit"))?;
        if current.get(&cell.place, &cell.field) == value {
            return Ok(());
        }
        let text = if table.saved.get(&cell.place, &cell.field) == value {
            // The cell is as it was, so it gets its place and its spelling back too.
            self.with_edits(&self.saved, Some((table, &cell)))?
        } else {
            current.write(&table.registration, &self.current, &cell, value)?
        };
        let before = self.put(self.check_edited(text)?);
        self.history.record(before);
        self.tables[index].edited_in.insert(cell, self.revision);
        self.settle();
        Ok(())
    }

    pub fn step(&mut self, direction: Direction) -> Result<(), String> {
        if let Some(text) = self.history.next(direction) {
            let before = self.put(self.check_edited(text.to_string())?);
            self.history.step(direction, before);
            self.settle();
        }
        Ok(())
    }

    /// A file that has vanished is written anew, which overwrites nobody's work.
    pub fn save(&mut self) -> Result<(), String> {
        self.look_at_disk();
        match self.problem {
            None if self.current == self.saved => return Ok(()),
            None => {}
            // If only a link to it has gone, the file itself may have changed unseen.
            Some(Problem::Missing(_)) if self.has_loaded() && !self.target.exists() => {}
            _ => return Err(self.refusal("save")),
        }
        disk::write(&self.target, &self.current)
            .map_err(|error| format!("cannot write `{}`: {error}. Your edits are kept", self.path.display()))?;
        self.mark_saved();
        self.settle();
        Ok(())
    }

    pub fn merge(&mut self) -> Result<(), String> {
        self.look_at_disk();
        let theirs = match (&self.problem, &self.seen) {
            (None, _) => return Ok(()),
            (Some(Problem::Conflict(_)), Some(Ok(text))) => text.clone(),
            _ => return Err(self.refusal("merge")),
        };
        let merged = self.with_edits(&theirs, None).and_then(|text| self.check_edited(text));
        let merged = merged.map_err(|error| format!("your edits do not fit the file as it is now: {error}"))?;
        let saved = self.tables.iter().map(|table| Entries::read(&table.registration, &theirs));
        let saved = saved.collect::<Parsed<Vec<_>>>().map_err(|error| error.to_string())?;
        iter::zip(&mut self.tables, saved).for_each(|(table, saved)| table.saved = saved);
        self.put(merged);
        // An earlier text would undo the other side's changes too.
        self.history = History::default();
        self.history.record(theirs.clone());
        self.saved = theirs;
        self.settle();
        Ok(())
    }

    /// It can be undone, unless the file has changed.
    pub fn discard(&mut self) -> Result<(), String> {
        self.look_at_disk();
        if let (Some(Problem::Conflict(_)), Some(Ok(theirs))) = (&self.problem, &self.seen) {
            self.start_from(self.check_edited(theirs.to_string())?);
        } else if self.current != self.saved {
            let before = self.put(self.check_edited(self.saved.to_string())?);
            self.history.record(before);
        }
        self.settle();
        Ok(())
    }

    fn has_loaded(&self) -> bool {
        self.tables.iter().all(|table| table.current.is_some())
    }

    fn unsaved(&self) -> usize {
        self.distinct_tables().map(|table| table.edits().len()).sum()
    }

    /// A game may register one table under two names.
    fn distinct_tables(&self) -> impl Iterator<Item = &Table> {
        let mut keys = HashSet::new();
        self.tables.iter().filter(move |table| keys.insert(&table.registration.under))
    }

    fn refusal(&self, action: &str) -> String {
        format!("cannot {action}: {}", self.problem.as_ref().map_or("the table has not loaded", Problem::message))
    }

    /// Makes the unsaved edits in another text, but for one cell of one table.
    fn with_edits(&self, text: &str, except: Option<(&Table, &Cell)>) -> Result<String, String> {
        let mut text = text.to_owned();
        for table in self.distinct_tables() {
            let except = except.filter(|(other, _)| other.registration.under == table.registration.under);
            for (cell, value) in
                table.edits().iter().filter(|(cell, _)| except.is_none_or(|(_, except)| cell != except))
            {
                let entries = Entries::read(&table.registration, &text).map_err(|error| without_position(&*error))?;
                text = entries.write(&table.registration, &text, cell, *value)?;
            }
        }
        Ok(text)
    }

    fn check(&self, text: Arc<str>) -> Parsed<Checked> {
        let tables = self.tables.iter().map(|table| load(&table.registration, &text)).collect::<Parsed<_>>()?;
        Ok(Checked { text, tables })
    }

    fn check_disk(&self, text: Arc<str>) -> Result<Checked, Problem> {
        self.check(text).map_err(|error| Problem::broken(&self.path, error))
    }

    fn check_edited(&self, text: String) -> Result<Checked, String> {
        if text.len() > MAX_BYTES {
            return Err(format!("the file would be {TOO_LARGE}"));
        }
        self.check(text.into()).map_err(|error| without_position(&*error))
    }

    /// Hands the game each table that has changed. Gives the text that was current before.
    fn put(&mut self, checked: Checked) -> Arc<str> {
        for (table, (loaded, entries)) in iter::zip(&mut self.tables, checked.tables) {
            if table.current.as_ref() != Some(&entries) {
                table.registration.offer(loaded);
            }
            table.current = Some(entries);
        }
        mem::replace(&mut self.current, checked.text)
    }

    fn start_from(&mut self, checked: Checked) {
        self.put(checked);
        self.mark_saved();
        self.history = History::default();
    }

    fn mark_saved(&mut self) {
        self.saved = self.current.clone();
        for table in &mut self.tables {
            table.saved = table.current.clone().unwrap_or_else(|| Entries::empty(&table.registration));
            table.edited_in.clear();
        }
    }

    /// Judges the disk anew after a change on our side, which may have ended a conflict.
    fn settle(&mut self) {
        self.seen = None;
        self.look_at_disk();
    }

    fn publish(&mut self) {
        self.revision += 1;
        let unsaved = self.unsaved();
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
