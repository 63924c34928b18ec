use std::fmt::{self, Debug, Display};
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;
use std::sync::mpsc::sync_channel;
use std::{io, thread};

use parking_lot::Mutex;
use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use statekit::Stateful;
use statekit::live::View;
use statekit::save::StateTable;

use crate::control::Control;
use crate::game::pointers::LeadsToObject;
use crate::game::watcher::Watcher;
use crate::limits;
use crate::server::calls::Calls;
use crate::server::connections::Server;
use crate::server::gate::{Gate, check_token, random_token};
use crate::table::{EditableRules, TableFile, Tables};
use crate::world::keeper::keep;
use crate::world::rosters::World;

/// Serves the page for as long as it lives. See the [crate](crate) for an example.
///
/// The game's objects and tables are touched only inside its methods, on the thread that calls them.
pub struct Inspector {
    url: String,
    watcher: Watcher,
    tables: Arc<Tables>,
    _server: Server,
}

impl Inspector {
    /// Listens on this port of 127.0.0.1, or on a free one for 0, with a random token.
    ///
    /// # Errors
    ///
    /// If the port is taken.
    pub fn serve(port: u16) -> io::Result<Self> {
        Self::start(port, &random_token()?, false)
    }

    /// The same with a token of your own. With a fixed port too, an open page picks up again when the game restarts.
    ///
    /// # Errors
    ///
    /// If the port is taken, or the token is anything but at least 8 ASCII letters, digits, `-` and `_`.
    pub fn serve_with_token(port: u16, token: &str) -> io::Result<Self> {
        check_token(token)?;
        Self::start(port, token, port != 0)
    }

    fn start(port: u16, token: &str, keeps_address: bool) -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(|error| {
            io::Error::new(error.kind(), format!("the inspector cannot listen on port {port}: {error}"))
        })?;
        let gate = Gate::new(listener.local_addr()?.port(), token);
        let (control, world, tables) = <(Arc<Mutex<Control>>, Arc<Mutex<World>>, Arc<Tables>)>::default();
        let calls = Calls {
            run: random_token()?,
            keeps_address,
            control: control.clone(),
            world: world.clone(),
            tables: tables.clone(),
        };
        let (url, _server) = (gate.url(), Server::start(listener, gate, calls)?);

        let (sender, reports) = sync_channel(limits::TICKS_IN_FLIGHT);
        let watcher = Watcher::new(control.clone(), sender);
        let shared = tables.clone();
        let keeper = move || keep(&reports, &world, &control, &|class| shared.authoring(class));
        thread::Builder::new().name("inspector history".into()).spawn(keeper)?;
        Ok(Self { url, watcher, tables, _server })
    }

    /// The page's address, with the token in it. Whoever has it can change the game and its tables.
    pub fn url(&self) -> &str {
        &self.url
    }

    /// Whether the game is to run this frame's tick: `false` while the page has paused it.
    ///
    /// A game that watches objects calls this once in every frame, since it is also what tells one tick from the next.
    pub fn running(&mut self) -> bool {
        self.watcher.turn()
    }

    /// Shows objects on the page, each known by its `#[id]`, or else by its place among those of its class.
    ///
    /// Call it in every frame, also while the game is paused, once for each collection. It takes `&mut objects`,
    /// `map.values_mut()`, `[&mut player]` or `&mut Vec<Box<dyn Machine>>`, and the context of their `update`, or
    /// `&mut ()`. In most frames it returns at once.
    pub fn watch<Cx: ?Sized, Via>(&mut self, objects: impl IntoIterator<Item: LeadsToObject<Cx, Via>>, cx: &mut Cx) {
        self.watcher.watch(objects.into_iter().map(|object| (None::<&str>, object)), cx, |_, _| {});
    }

    /// The same for pairs of a key and an object, such as a map's `iter_mut()`.
    pub fn watch_by<Cx: ?Sized, Via>(
        &mut self,
        objects: impl IntoIterator<Item = (impl Display, impl LeadsToObject<Cx, Via>)>,
        cx: &mut Cx,
    ) {
        self.watch_with(objects, cx, |_, _| {});
    }

    /// The same for a context that differs from object to object. `prepare` is called with an object's key before any
    /// of that object's code runs.
    pub fn watch_with<K: Display, Cx: ?Sized, Via>(
        &mut self,
        objects: impl IntoIterator<Item = (K, impl LeadsToObject<Cx, Via>)>,
        cx: &mut Cx,
        prepare: impl FnMut(&K, &mut Cx),
    ) {
        self.watcher.watch(objects.into_iter().map(|(key, object)| (Some(key), object)), cx, prepare);
    }

    /// The same for all objects of a [`World`](statekit::world::World), each known by its `#[id]`, or else by its handle.
    pub fn watch_world<Data: 'static>(&mut self, world: &mut statekit::world::World<Data>) {
        self.watcher.pass(0, |pass| {
            world.inspect(|object, cx| {
                let handle = View::of(object).id().is_none().then(|| cx.me());
                pass.visit(handle, object, cx, |_, _| {});
            });
        });
    }

    /// Lets the page edit a table and its file, and follows that file on disk. Call it in every frame.
    ///
    /// It tells whether it has replaced `table`.
    pub fn table<'a, C, P, R>(
        &mut self,
        name: &str,
        file: impl Into<TableFile<'a>>,
        table: &mut StateTable<C, P, R>,
    ) -> bool
    where
        C: Stateful + 'static,
        P: DeserializeOwned + JsonSchema + Send + 'static,
        R: EditableRules,
    {
        self.tables.sync(name, file.into(), table)
    }
}

impl Debug for Inspector {
    /// Leaves out the token.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Inspector").finish_non_exhaustive()
    }
}
