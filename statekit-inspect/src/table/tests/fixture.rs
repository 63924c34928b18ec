//! A game with one table in a folder of its own, and the page's calls to it.

use std::fs;
use std::path::PathBuf;

use schemars::JsonSchema;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value as Json, json};
use statekit::save::StateTable;
use statekit::{State, Stateful};
use tempfile::TempDir;

use crate::deadline::Deadline;
use crate::table::Tables;

#[derive(Stateful)]
pub struct Door {
    #[state]
    state: State<Self>,
}

#[statekit::states]
pub mod door {
    use super::*;

    /// Nobody gets through.
    #[state(initial, alias = "Shut")]
    impl Closed for Door {}

    #[state]
    impl Opened for Door {}

    #[state(extends = Closed)]
    impl Locked for Door {}
}

pub use door::DoorState::{Closed, Locked, Opened};

#[derive(Debug, Deserialize, JsonSchema)]
pub struct Look {
    /// The paint.
    #[serde(alias = "color")]
    pub colour: String,
    pub weight: u8,
    pub note: Option<String>,
}

pub const LOOKS: &str = "# Doors\n[\"*\"]\ncolour = \"brown\" # oak\nweight = 0x10\n\n[Closed]\ncolour = 'red'\n";

pub trait Properties: DeserializeOwned + JsonSchema + Send + 'static {}
impl<P: DeserializeOwned + JsonSchema + Send + 'static> Properties for P {}

pub struct Game<P = Look> {
    pub folder: TempDir,
    pub path: PathBuf,
    pub tables: Tables,
    pub table: StateTable<Door, P>,
}

impl Game {
    pub fn looks() -> Self {
        Self::toml(LOOKS)
    }
}

impl<P: Properties> Game<P> {
    pub fn toml(text: &str) -> Self {
        Self::start("door.toml", text, toml::from_str(text).unwrap())
    }

    pub fn json(text: &str) -> Self {
        Self::start("door.json", text, serde_json::from_str(text.trim_start_matches('\u{feff}')).unwrap())
    }

    pub fn start(name: &str, text: &str, table: StateTable<Door, P>) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join(name);
        fs::write(&path, text).unwrap();
        let mut game = Self { folder, path, tables: Tables::default(), table };
        game.frame();
        game.tables.poll_disk();
        game.frame();
        game
    }

    pub fn frame(&mut self) -> bool {
        self.tables.sync("doors", (&self.path).into(), &mut self.table)
    }

    /// Starts the game anew on the same file. Tells whether it then gets a table.
    pub fn restart(&mut self) -> bool {
        self.tables = Tables::default();
        self.frame();
        self.tables.poll_disk();
        self.frame()
    }

    pub fn call(&self, call: &str) -> Result<Json, String> {
        ask(&self.tables, call, json!({ "table": "doors" }))
    }

    pub fn view(&self) -> Json {
        self.call("table").unwrap()
    }

    pub fn set(&self, cell: &str, value: impl Into<Json>) -> Result<Json, String> {
        ask(&self.tables, "table/set", json!({ "table": "doors", "cell": address(cell), "value": value.into() }))
    }

    pub fn reset(&self, cell: &str) -> Result<Json, String> {
        ask(&self.tables, "table/reset", json!({ "table": "doors", "cell": address(cell) }))
    }

    pub fn cell(&self, cell: &str) -> Json {
        cell_in(&self.view(), cell)
    }

    pub fn on_disk(&self) -> String {
        fs::read_to_string(&self.path).unwrap()
    }

    pub fn saved(&self) -> String {
        self.call("table/save").unwrap();
        self.on_disk()
    }

    /// As a text editor would. Tells whether the game got a new table.
    pub fn overwrite(&mut self, bytes: impl AsRef<[u8]>) -> bool {
        fs::write(&self.path, bytes).unwrap();
        self.tables.poll_disk();
        self.frame()
    }
}

pub fn ask(tables: &Tables, call: &str, body: Json) -> Result<Json, String> {
    tables.answer(call, body.to_string().as_bytes(), Deadline(None)).unwrap()
}

/// From `State.field` or `object.State.field`.
pub fn address(cell: &str) -> Json {
    let mut parts = cell.rsplitn(3, '.');
    let (field, state, object) = (parts.next(), parts.next(), parts.next());
    json!({ "object": object, "state": state, "field": field })
}

pub fn cell_in(view: &Json, cell: &str) -> Json {
    let cell = address(cell);
    let place =
        |list: &Json, key: &str, wanted: &Json| list.as_array().unwrap().iter().position(|it| it[key] == *wanted);
    let rows = &view["sheets"][place(&view["sheets"], "object", &cell["object"]).unwrap()]["rows"];
    let cells = &rows[place(rows, "state", &cell["state"]).unwrap()]["cells"];
    cells[place(&view["columns"], "name", &cell["field"]).unwrap()].clone()
}

pub fn each(list: &Json, key: &str) -> Json {
    list.as_array().unwrap().iter().map(|item| item[key].clone()).collect()
}

#[track_caller]
pub fn assert_refused(outcome: Result<Json, String>, words: &str) {
    let error = outcome.unwrap_err();
    assert!(error.contains(words), "{error}");
}

#[track_caller]
pub fn assert_problem(view: &Json, kind: &str, words: &str) {
    let problem = &view["problem"];
    assert!(problem["kind"] == kind && problem["message"].as_str().unwrap().contains(words), "{problem}");
    assert_eq!(view["hasProblem"], true);
}
