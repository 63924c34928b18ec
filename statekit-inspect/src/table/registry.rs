//! All tables of a game, as its own thread and the server's threads see them.

use std::fs;
use std::sync::Arc;

use parking_lot::{Mutex, MutexGuard, RwLock};
use schemars::JsonSchema;
use serde::Serialize;
use serde::de::DeserializeOwned;
use statekit::Stateful;
use statekit::describe::Class;
use statekit::save::StateTable;

use super::calls::Call;
use super::document::Document;
use super::file::TableFile;
use super::registration::Registration;
use super::rules_schema::EditableRules;
use crate::authoring::Authoring;
use crate::deadline::Deadline;

#[derive(Default)]
pub(crate) struct Tables {
    /// It only grows, and is never locked for longer than it takes to go through it.
    registered: RwLock<Vec<Arc<Registration>>>,
    /// Locked through each parse and save, so the game's thread never asks for it.
    documents: Mutex<Vec<Document>>,
}

impl Tables {
    /// Registers the table at first. Replaces it, and says so, when there is a newer one.
    ///
    /// The first reading of the file counts as newer, since the file may have changed since the game read it. A name
    /// that comes again with another file or type is another table, and is listed with a number.
    pub(crate) fn sync<C, P, R>(&self, name: &str, file: TableFile<'_>, table: &mut StateTable<C, P, R>) -> bool
    where
        C: Stateful + 'static,
        P: DeserializeOwned + JsonSchema + Send + 'static,
        R: EditableRules,
    {
        let fresh =
            self.registered.read().iter().find(|it| it.is::<StateTable<C, P, R>>(name, file)).map(|it| it.take());
        match fresh {
            Some(fresh) => fresh.map(|fresh| *table = fresh).is_some(),
            None => {
                let mut registered = self.registered.write();
                let registration = Registration::new::<C, P, R>(unused_name(name, &registered), name, file);
                registered.push(registration.into());
                false
            }
        }
    }

    /// `None` if the call is not about tables. It may wait for the disk.
    pub(crate) fn answer(
        &self,
        call: &str,
        body: &[u8],
        deadline: Deadline,
    ) -> Option<Result<serde_json::Value, String>> {
        let call = Call::named(call)?;
        let mut documents = self.documents();
        Some(deadline.check().and_then(|()| call.answer(&mut documents, body)))
    }

    /// What is added by the first table with rules of this class, or else of its nearest parent that has one.
    pub(crate) fn authoring(&self, class: Class) -> Arc<Authoring> {
        let registered = self.registered.read();
        let with_rules = || registered.iter().filter(|table| table.has_rules);
        let of_parent = || class.parents().find_map(|parent| with_rules().find(|table| table.class.name() == parent));
        let table = with_rules().find(|table| table.class == class).or_else(of_parent);
        table.map(|table| table.authoring.lock().clone()).unwrap_or_default()
    }

    /// Never waits for a parse or a save.
    pub(crate) fn summaries(&self) -> Vec<impl Serialize + use<>> {
        self.registered.read().iter().map(|table| table.summary().clone()).collect()
    }

    pub(crate) fn poll_disk(&self) {
        self.documents().iter_mut().for_each(Document::look_at_disk);
    }

    /// Also opens the tables that were registered since the last call.
    fn documents(&self) -> MutexGuard<'_, Vec<Document>> {
        let mut documents = self.documents.lock();
        let opened = documents.iter().map(|document| document.tables.len()).sum();
        let new = self.registered.read()[opened..].to_vec();
        for table in &new {
            let target = fs::canonicalize(&table.path).unwrap_or_else(|_| table.path.clone());
            let index = documents.iter().position(|document| document.target == target).unwrap_or_else(|| {
                documents.push(Document::new(table.path.clone(), target));
                documents.len() - 1
            });
            documents[index].add(table.clone());
        }
        if !new.is_empty() {
            documents.iter_mut().for_each(Document::look_at_disk);
        }
        documents
    }
}

fn unused_name(name: &str, registered: &[Arc<Registration>]) -> String {
    let (mut unused, mut number) = (name.to_owned(), 1);
    while registered.iter().any(|table| table.name == unused) {
        number += 1;
        unused = format!("{name} ({number})");
    }
    unused
}
