//! The world as the game sees it. Each of its calls is an outermost one.

use alloc::collections::{BTreeSet, VecDeque};
use core::fmt::{self, Debug};
use core::ops::{Deref, DerefMut};

use super::callers::Nobody;
use super::handle::Handle;
use super::scope::{Pending, Resident, Scope, Store};
use super::slots::Slots;
#[cfg(feature = "inspect")]
use crate::live::Inspect;
use crate::object::Object;

/// Owns objects of any classes whose context is [`Scope<'_, Data>`](Scope). It dereferences to the game's `Data`.
///
/// After a panic in a handler every object is still in it. Dropping it runs no hook. See the [module](super) for an
/// example.
pub struct World<Data> {
    pub(crate) store: Store<Data>,
}

impl<Data: 'static> World<Data> {
    /// A world with no objects.
    pub fn new(data: Data) -> Self {
        Self { store: Store { data, slots: Slots::new(), pending: VecDeque::new(), going: BTreeSet::new() } }
    }

    /// Adds an object, and starts it.
    pub fn spawn(&mut self, object: impl Resident<Data>) -> Handle {
        let handle = self.store.spawn(object);
        self.end_call();
        handle
    }

    /// Runs an object's exit hooks, and drops it. Tells whether it was there.
    pub fn despawn(&mut self, handle: Handle) -> bool {
        let was_there = self.store.slots.contains(handle);
        self.store.despawn(handle);
        self.end_call();
        was_there
    }

    /// Updates each object, from the oldest on. One that is spawned meanwhile waits for the next update.
    ///
    /// Each object's update is an outermost call, so what it despawns is gone before the next object's.
    pub fn update(&mut self, dt: f32) {
        self.for_each(|store, place| store.visit(place, &mut Nobody, 0, |object, cx| object.update(dt, cx)));
    }

    /// Whether the object is in the world.
    pub fn contains(&self, handle: Handle) -> bool {
        self.store.slots.contains(handle)
    }

    /// Those of all objects, from the oldest on.
    pub fn handles(&self) -> impl Iterator<Item = Handle> {
        self.store.slots.handles()
    }

    /// Looks at an object, as a class or a `dyn` class trait. `None` if it is gone or is no `T`.
    pub fn get<T: Object + ?Sized>(&self, handle: Handle) -> Option<&T> {
        let slots = &self.store.slots;
        T::__cast(&**slots.get(slots.place(handle)?)?)
    }

    /// Runs `action` on an object, and gives its result. `None` if the object is gone or is no `T`.
    #[inline]
    pub fn call<T: Object + ?Sized, R>(
        &mut self,
        handle: Handle,
        action: impl FnOnce(&mut T, &mut Scope<'_, Data>) -> R,
    ) -> Option<R> {
        let result = self.store.call(self.store.slots.place(handle)?, Nobody, 0, action);
        self.end_call();
        result
    }

    /// [Calls](Self::call) each object that is a `T`, from the oldest on, but none that these calls spawn.
    pub fn call_each<T: Object + ?Sized>(&mut self, mut action: impl FnMut(&mut T, &mut Scope<'_, Data>)) {
        self.for_each(|store, place| store.call(place, Nobody, 0, &mut action));
    }

    /// Hands over each object with its context, for a [live view](crate::live) or the inspector.
    #[cfg(feature = "inspect")]
    pub fn inspect(&mut self, mut action: impl for<'a> FnMut(&mut dyn Inspect<Scope<'a, Data>>, &mut Scope<'a, Data>)) {
        self.for_each(|store, place| store.visit(place, &mut Nobody, 0, |object, cx| action(object, cx)));
    }

    #[inline]
    fn for_each(&mut self, mut call: impl FnMut(&mut Store<Data>, usize) -> Option<()>) {
        // A panic may have left some behind.
        self.end_call();
        let store = &mut self.store;
        for place in 0..store.slots.places() {
            call(store, place);
            if !store.pending.is_empty() {
                settle(store);
            }
        }
        self.store.slots.tidy();
    }

    #[inline]
    fn end_call(&mut self) {
        if !self.store.pending.is_empty() {
            settle(&mut self.store);
            self.store.slots.tidy();
        }
    }
}

/// Starts and despawns what has had to wait, and then what those hooks ask for.
#[cold]
fn settle<Data: 'static>(store: &mut Store<Data>) {
    while let Some(pending) = store.pending.pop_front() {
        let (Pending::Start(handle) | Pending::Despawn(handle)) = pending;
        let Some(place) = store.slots.place(handle) else { continue };
        match pending {
            Pending::Start(_) => store.start(place, &mut Nobody, 0),
            Pending::Despawn(_) => {
                store.visit(place, &mut Nobody, 0, |object, cx| object.stop(cx));
                store.going.remove(&handle);
                store.slots.remove(place);
            }
        }
    }
}

impl<Data: Default + 'static> Default for World<Data> {
    fn default() -> Self {
        Self::new(Data::default())
    }
}

impl<Data> Deref for World<Data> {
    type Target = Data;

    #[inline]
    fn deref(&self) -> &Data {
        &self.store.data
    }
}

impl<Data> DerefMut for World<Data> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Data {
        &mut self.store.data
    }
}

impl<Data: Debug> Debug for World<Data> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let objects = self.store.slots.handles().count();
        f.debug_struct("World").field("data", &self.store.data).field("objects", &objects).finish()
    }
}
