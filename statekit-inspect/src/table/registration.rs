//! One table of the game, with its types erased. It is all that the game's thread shares with the editor.

use std::any::{Any, TypeId};
use std::path::{self, PathBuf};
use std::sync::{Arc, OnceLock};

use parking_lot::{Mutex, MutexGuard};
use schemars::JsonSchema;
use serde::Serialize;
use serde::de::DeserializeOwned;
use statekit::Stateful;
use statekit::describe::Class;
use statekit::save::StateTable;

use super::control::{Column, Control};
use super::file::TableFile;
use super::format::{AnyTable, Loaded, Parsed, Parser};
use super::layout::{Layout, RuleLayout};
use super::rules_schema::EditableRules;
use super::schema::{SchemaOfTable, schema_of_table};
use super::text::Syntax;
use crate::authoring::Authoring;
use crate::panics::caught;

pub const READ_ONLY: &str =
    "Only TOML and JSON can be edited here. Change this file in a text editor, and the game will follow.";
pub const EXTENDS: &str = "extends";
pub const ALIAS: &str = "alias";

#[derive(Clone, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Summary {
    pub name: String,
    pub revision: u64,
    pub unsaved: usize,
    pub has_problem: bool,
}

type Layouts = (Layout, Option<RuleLayout>);

pub struct Registration {
    /// What the page calls it, which no other table is called.
    pub name: String,
    given_name: String,
    pub given_path: PathBuf,
    /// The game may change its working folder later.
    pub path: PathBuf,
    pub under: Option<String>,
    pub note: Option<String>,
    table_type: TypeId,
    pub class: Class,
    pub parser: Result<Parser, &'static str>,
    pub schema: SchemaOfTable,
    pub has_rules: bool,
    make_layouts: fn() -> Layouts,
    layouts: OnceLock<Result<Layouts, String>>,
    /// The table that the game has yet to take.
    fresh: Mutex<Option<AnyTable>>,
    summary: Mutex<Summary>,
    pub authoring: Mutex<Arc<Authoring>>,
}

impl Registration {
    /// Touches no file, and runs none of the game's code.
    pub fn new<C, P, R>(name: String, given_name: &str, file: TableFile<'_>) -> Self
    where
        C: Stateful + 'static,
        P: DeserializeOwned + JsonSchema + Send + 'static,
        R: EditableRules,
    {
        let table_type = TypeId::of::<StateTable<C, P, R>>();
        let parser = match file.parser.or_else(|| Parser::by_extension::<C, P, R>(file.path)) {
            Some(parser) if parser.table_type == table_type => Ok(parser),
            Some(_) => Err("`TableFile::parsed_by` names other types than those of the table"),
            None => Err("its name ends in neither `.toml` nor `.json`; give its format with `TableFile::parsed_by`"),
        };
        Self {
            summary: Summary { name: name.clone(), ..Summary::default() }.into(),
            name,
            given_name: given_name.into(),
            given_path: file.path.into(),
            path: path::absolute(file.path).unwrap_or_else(|_| file.path.into()),
            under: file.under.map(String::from),
            note: file.note.map(String::from),
            table_type,
            class: Class::of::<C>(),
            parser,
            schema: schema_of_table::<C, P, R>,
            has_rules: R::__HAS_RULES,
            make_layouts: || (Layout::of::<P>(), R::__schemas().as_ref().map(RuleLayout::of)),
            layouts: OnceLock::new(),
            authoring: Mutex::default(),
            fresh: Mutex::new(None),
        }
    }

    pub fn is<T: Any>(&self, name: &str, file: TableFile<'_>) -> bool {
        self.table_type == TypeId::of::<T>()
            && self.given_name == name
            && self.given_path.as_os_str() == file.path.as_os_str()
            && self.under.as_deref() == file.under
    }

    /// The verb whose rules are in the column with this name, if it is no field's.
    pub fn verb_of<'a>(&self, column: &'a str) -> Option<&'a str> {
        column.strip_prefix("on.").filter(|_| self.has_rules)
    }

    /// Whether a cell with this name is about its state or its rules, and is no part of its value.
    pub fn is_reserved(&self, name: &str) -> bool {
        self.verb_of(name).is_some() || self.has_rules && [EXTENDS, ALIAS].contains(&name)
    }

    pub fn column(&self, name: &str) -> Result<Column, String> {
        Ok(match self.rule_layout()?.filter(|_| self.is_reserved(name)) {
            Some(rules) if self.verb_of(name).is_some() => Column::plain(name, rules.control.clone()),
            Some(_) => Column::plain(name, Control::Json),
            None => self.layout()?.column(name),
        })
    }

    pub fn layout(&self) -> Result<&Layout, String> {
        self.layouts().map(|(layout, _)| layout)
    }

    pub fn rule_layout(&self) -> Result<Option<&RuleLayout>, String> {
        self.layouts().map(|(_, rules)| rules.as_ref())
    }

    fn layouts(&self) -> Result<&Layouts, String> {
        let make = || guarded(|| Ok((self.make_layouts)())).map_err(|error| error.to_string());
        self.layouts.get_or_init(make).as_ref().map_err(String::clone)
    }

    /// Tells this table from one that has the same name in another run of the game.
    pub fn file(&self) -> String {
        let under = self.under.as_ref().map(|key| format!(" under {key}"));
        format!("{}{}", self.path.display(), under.unwrap_or_default())
    }

    pub fn syntax(&self) -> Result<Syntax, &'static str> {
        self.parser?.syntax.ok_or(READ_ONLY)
    }

    pub fn load(&self, text: &str) -> Parsed<Loaded> {
        guarded(|| (self.parser?.load)(text, self.under.as_deref()))
    }

    pub fn offer(&self, table: AnyTable) {
        let stale = self.fresh.lock().replace(table);
        // Not under the lock, since it may be large.
        drop(stale);
    }

    /// Never waits. A table that is being offered just now is there in the next frame.
    pub fn take<T: Any>(&self) -> Option<T> {
        let table = self.fresh.try_lock()?.take()?;
        table.downcast().ok().map(|table| *table)
    }

    pub fn summary(&self) -> MutexGuard<'_, Summary> {
        self.summary.lock()
    }
}

/// Runs code of the game's, such as a `Deserialize`, and makes an error of its panic.
pub fn guarded<T>(run: impl FnOnce() -> Parsed<T>) -> Parsed<T> {
    caught(run).unwrap_or_else(|message| Err(format!("the game's code for this table panicked: {message}").into()))
}
