//! Shows every class in the inspector.

use std::cell::Cell;
use std::fmt::{self, Display};
use std::ops::{Deref, DerefMut};
use std::sync::{Mutex, PoisonError};

use bevy_app::{App, First, Plugin};
use bevy_ecs::prelude::*;
use bevy_time::{Time, TimeSystems, Virtual};
use statekit::live::Inspect;
use statekit_inspect::Inspector;

use crate::class::{Class, state_of};
use crate::context::{Fields, Item, OwnItem, Params, RunsWith};
use crate::own::OwnFields;

/// Serves statekit's inspector, and prints its address. It shows the objects of every [`ClassPlugin`] by entity.
///
/// A pause on the page stops `Time<Virtual>` and the updates of all classes. Other systems go on.
///
/// # Panics
///
/// As it is added, if the port is taken or the token is not valid.
///
/// [`ClassPlugin`]: crate::ClassPlugin
#[derive(Default)]
pub struct InspectorPlugin {
    /// A port of 127.0.0.1, or 0 for a free one.
    pub port: u16,
    /// With a token of your own and a fixed port, an open page picks up again after a restart.
    pub token: Option<String>,
}

impl Plugin for InspectorPlugin {
    fn build(&self, app: &mut App) {
        let inspector = match &self.token {
            Some(token) => Inspector::serve_with_token(self.port, token),
            None => Inspector::serve(self.port),
        };
        let inspector = inspector.unwrap_or_else(|error| panic!("{error}"));
        let url = inspector.url().to_owned();
        eprintln!("statekit's inspector is at {url}");
        app.insert_resource(StateInspector { inspector: inspector.into(), url, is_paused: false, holds_clock: false });
        app.add_systems(First, begin_frame.before(TimeSystems));
    }
}

/// The inspector that [`InspectorPlugin`] serves.
#[derive(Resource)]
pub struct StateInspector {
    /// Never locked. It only makes the resource `Sync`.
    inspector: Mutex<Inspector>,
    url: String,
    is_paused: bool,
    /// The clock ran when the page paused the game, so it is to run again afterwards.
    holds_clock: bool,
}

impl StateInspector {
    /// The page's address, with its token.
    pub fn url(&self) -> &str {
        &self.url
    }

    /// Whether the page has paused the game for this frame.
    pub fn is_paused(&self) -> bool {
        self.is_paused
    }

    pub(crate) fn inner(&mut self) -> &mut Inspector {
        self.inspector.get_mut().unwrap_or_else(PoisonError::into_inner)
    }
}

fn begin_frame(mut inspector: ResMut<StateInspector>, mut clock: ResMut<Time<Virtual>>) {
    inspector.is_paused = !inspector.inner().running();
    if inspector.is_paused && !clock.is_paused() {
        inspector.holds_clock = true;
        clock.pause();
    } else if !inspector.is_paused && std::mem::take(&mut inspector.holds_clock) {
        clock.unpause();
    }
}

pub(crate) fn is_running(inspector: Option<Res<StateInspector>>) -> bool {
    inspector.is_none_or(|inspector| !inspector.is_paused)
}

type Objects<'w, 's, C, F> =
    Query<'w, 's, (Entity, &'static mut C, <<F as Fields>::Own as OwnFields>::Data), <F as Fields>::Filter>;

pub(crate) fn watch<C: RunsWith<F::Context>, F: Fields>(
    mut inspector: If<ResMut<StateInspector>>,
    mut objects: Objects<C, F>,
    mut params: If<Params<F>>,
) {
    fn show<'w, C: Class + Inspect<Item<'w, F>>, F: Fields>(
        inspector: &mut Inspector,
        objects: &'w mut Objects<C, F>,
        params: &'w mut Params<F>,
    ) {
        let keyed =
            |(entity, object, own)| Some((Key(entity, Cell::new(Some(F::Own::fetched(own).ok()?))), Watched(object)));
        let mut objects = objects.iter_mut().filter_map(keyed).peekable();
        // A context cannot be made without some object's own components, and the first is also the first to need it.
        let Some((entity, own)) = objects.peek().and_then(|(Key(entity, own), _)| Some((*entity, own.take()?))) else {
            return inspector.watch_by::<(), ((),)>(std::iter::empty::<(Entity, &mut dyn Inspect<()>)>(), &mut ());
        };
        let turn = |Key(entity, own): &Key<OwnItem<'w, F>>, cx: &mut _| {
            own.take().into_iter().for_each(|own| F::turn_to(cx, *entity, own))
        };
        inspector.watch_with::<_, _, ((),)>(objects, &mut F::new(params.p0(), entity, own), turn);
    }
    show::<C, F>(inspector.inner(), &mut objects, &mut params);
}

/// An entity, with its own components until the context is turned to it.
struct Key<O>(Entity, Cell<Option<O>>);

impl<O> Display for Key<O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The inspector borrows every object mutably. This marks only one that it has moved as changed.
struct Watched<'a, C: Class>(Mut<'a, C>);

impl<C: Class> Deref for Watched<'_, C> {
    type Target = C;

    fn deref(&self) -> &C {
        &self.0
    }
}

impl<C: Class> DerefMut for Watched<'_, C> {
    fn deref_mut(&mut self) -> &mut C {
        self.0.bypass_change_detection()
    }
}

impl<C: Class> Drop for Watched<'_, C> {
    fn drop(&mut self) {
        if state_of(&*self.0).has_news() {
            self.0.set_changed();
        }
    }
}
