//! What a handler can do with the world, and how an object is run.

use alloc::boxed::Box;
use alloc::collections::{BTreeSet, VecDeque};
use core::any::{Any, TypeId};
use core::fmt::{self, Debug};
use core::mem::{self, ManuallyDrop};
use core::ops::{Deref, DerefMut};

use super::callers::{Caller, Callers};
use super::handle::Handle;
use super::slots::{ClassId, Slots};
use crate::machine::Machine;
use crate::meta::catalog::Names;
use crate::object::{AnyObject, Object};

const MAX_NESTED_CALLS: u8 = 64;

/// A class whose objects can live in a `World<Data>`: its context is `Scope<'_, Data>`, and it borrows nothing.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot live in a `World<{Data}>`",
    note = "give its class `context = Scope<'_, {Data}>`"
)]
pub trait Resident<Data>: AnyObject + for<'a> Machine<Scope<'a, Data>> {}

#[diagnostic::do_not_recommend]
impl<C: AnyObject + for<'a> Machine<Scope<'a, Data>>, Data> Resident<Data> for C {}

/// The context of the objects in a [`World`](super::World). It dereferences to the game's `Data`.
pub struct Scope<'a, Data> {
    store: &'a mut Store<Data>,
    /// That of the object that is running.
    place: usize,
    callers: &'a mut dyn Callers,
    /// How many calls of [`Scope::call`] are in progress.
    depth: u8,
}

/// All that a world holds.
pub(crate) struct Store<Data> {
    pub data: Data,
    pub slots: Slots<Box<dyn Resident<Data>>>,
    /// What waits for the outermost call to end, from the oldest.
    pub pending: VecDeque<Pending>,
    /// Those that have been despawned, and are still there.
    pub going: BTreeSet<Handle>,
}

#[derive(Clone, Copy)]
pub(crate) enum Pending {
    Start(Handle),
    Despawn(Handle),
}

impl<Data: 'static> Scope<'_, Data> {
    /// The handle of the object that is running.
    #[inline]
    pub fn me(&self) -> Handle {
        self.store.slots.record(self.place).handle
    }

    /// Adds an object. It starts when the outermost call ends, or sooner if it is called.
    pub fn spawn(&mut self, object: impl Resident<Data>) -> Handle {
        self.store.spawn(object)
    }

    /// Has an object run its exit hooks and go, when the outermost call ends. Gives `false` if it is gone, or going
    /// already, so each object counts once.
    pub fn despawn(&mut self, handle: Handle) -> bool {
        self.store.despawn(handle)
    }

    /// Whether the object is in the world.
    pub fn contains(&self, handle: Handle) -> bool {
        self.store.slots.contains(handle)
    }

    /// Those of all objects, from the oldest on.
    pub fn handles(&self) -> impl Iterator<Item = Handle> {
        self.store.slots.handles()
    }

    /// Looks at another object, as a class or a `dyn` class trait. `None` if it is gone or is no `T`, and for
    /// [`me`](Self::me), which is `self`.
    pub fn get<T: Object + ?Sized>(&self, handle: Handle) -> Option<&T> {
        let slots = &self.store.slots;
        let place = slots.place(handle)?;
        T::__cast(match slots.get(place) {
            Some(object) => &**object,
            None => lent_as(slots.record(place).class, self.callers.iter().find(|(caller, _)| *caller == place)?.1),
        })
    }

    /// Runs `action` on an object at once, and gives its result. `None` if the object is gone or is no `T`.
    ///
    /// `this` is the running object, `self`. It is lent to the call, which can so reach any object: also this one, and
    /// those further up the calls.
    ///
    /// # Panics
    ///
    /// Past 64 nested calls, and if the call comes back to a `this` that is of another class than the running object.
    #[inline]
    #[track_caller]
    pub fn call<T: Object + ?Sized, R>(
        &mut self,
        this: &mut (impl Object + ?Sized),
        handle: Handle,
        action: impl FnOnce(&mut T, &mut Scope<'_, Data>) -> R,
    ) -> Option<R> {
        self.call_at(this, self.store.slots.place(handle)?, action)
    }

    /// [Calls](Self::call) each object that is a `T`, from the oldest on: also this one, but none that these calls spawn.
    #[track_caller]
    pub fn call_each<T: Object + ?Sized>(
        &mut self,
        this: &mut (impl Object + ?Sized),
        mut action: impl FnMut(&mut T, &mut Scope<'_, Data>),
    ) {
        for place in 0..self.store.slots.places() {
            self.call_at(this, place, &mut action);
        }
    }

    #[inline]
    #[track_caller]
    fn call_at<T: Object + ?Sized, R>(
        &mut self,
        this: &mut (impl Object + ?Sized),
        place: usize,
        action: impl FnOnce(&mut T, &mut Scope<'_, Data>) -> R,
    ) -> Option<R> {
        let this = Object::__erased(this);
        if self.depth == MAX_NESTED_CALLS {
            nested_too_deeply(this, self.callers);
        }
        let callers = Caller { place: self.place, object: this, above: self.callers };
        self.store.call(place, callers, self.depth + 1, action)
    }
}

#[cold]
#[track_caller]
fn nested_too_deeply(this: &dyn AnyObject, callers: &dyn Callers) -> ! {
    let classes = Names([this].into_iter().chain(callers.iter().map(|(_, object)| object)).map(AnyObject::class_name));
    panic!("more than {MAX_NESTED_CALLS} nested calls between objects, through {classes}")
}

/// Checks that a caller has lent itself. If it had lent some other thing, calls of it would be lost unseen.
fn lent_as(class: ClassId, lent: &dyn AnyObject) -> &dyn AnyObject {
    assert!(
        <dyn Any>::type_id(lent) == class(),
        "`cx.call` was given a `{}` as `self`, and the object that was running is of another class",
        lent.class_name()
    );
    lent
}

impl<Data: 'static> Store<Data> {
    pub fn spawn<C: Resident<Data>>(&mut self, object: C) -> Handle {
        let handle = self.slots.insert(Box::new(object), TypeId::of::<C>);
        self.pending.push_back(Pending::Start(handle));
        handle
    }

    pub fn despawn(&mut self, handle: Handle) -> bool {
        let is_there = self.slots.contains(handle);
        // Also if it is going already, since its `exit` may have panicked.
        self.pending.extend(is_there.then_some(Pending::Despawn(handle)));
        is_there && self.going.insert(handle)
    }

    /// Runs `action` on an object, if that has started and is not running.
    #[inline]
    pub fn visit<R>(
        &mut self,
        place: usize,
        callers: &mut dyn Callers,
        depth: u8,
        action: impl FnOnce(&mut dyn Resident<Data>, &mut Scope<'_, Data>) -> R,
    ) -> Option<R> {
        let object = self.slots.take(place)?;
        Running::new(self, place, object).run(callers, depth, action)
    }

    /// Does nothing if the object has started.
    pub fn start(&mut self, place: usize, callers: &mut dyn Callers, depth: u8) {
        if self.slots.make_ready(place) {
            self.visit(place, callers, depth, |object, cx| object.start(cx));
        }
    }

    #[inline]
    pub fn call<T: Object + ?Sized, R>(
        &mut self,
        place: usize,
        callers: impl Callers,
        depth: u8,
        action: impl FnOnce(&mut T, &mut Scope<'_, Data>) -> R,
    ) -> Option<R> {
        let Some(object) = self.slots.take(place) else { return self.call_elsewhere(place, callers, depth, action) };
        // Moved here, they are written to memory only on the path that needs them there.
        let callers = &mut { callers };
        Running::new(self, place, object).run(callers, depth, as_class(action))?
    }

    /// For an object that has yet to start, or is one of the callers, or is gone.
    #[cold]
    fn call_elsewhere<T: Object + ?Sized, R>(
        &mut self,
        place: usize,
        mut callers: impl Callers,
        depth: u8,
        action: impl FnOnce(&mut T, &mut Scope<'_, Data>) -> R,
    ) -> Option<R> {
        if let Some(unstarted) = self.slots.get(place) {
            T::__cast(&**unstarted)?;
            self.start(place, &mut callers, depth);
            return self.visit(place, &mut callers, depth, as_class(action))?;
        }
        let class = self.slots.record(place).class;
        let mut action = Some(action);
        let mut result = None;
        callers.lend(place, &mut |object, callers| {
            lent_as(class, object);
            let cx = &mut Scope { store: self, place, callers, depth };
            let _span = span_of(cx);
            result = T::__cast_mut(object).zip(action.take()).map(|(object, action)| action(object, cx));
        });
        result
    }
}

/// An action for any object, which gives `None` for one that is no `T`.
#[inline]
fn as_class<T: Object + ?Sized, Data: 'static, R>(
    action: impl FnOnce(&mut T, &mut Scope<'_, Data>) -> R,
) -> impl FnOnce(&mut dyn Resident<Data>, &mut Scope<'_, Data>) -> Option<R> {
    |object, cx| Some(action(T::__cast_mut(object)?, cx))
}

/// An object that is out of its place. It is dropped only if a handler panics, and then puts the object back.
struct Running<'a, Data> {
    store: &'a mut Store<Data>,
    place: usize,
    object: ManuallyDrop<Option<Box<dyn Resident<Data>>>>,
}

impl<'a, Data: 'static> Running<'a, Data> {
    #[inline]
    fn new(store: &'a mut Store<Data>, place: usize, object: Box<dyn Resident<Data>>) -> Self {
        Self { store, place, object: ManuallyDrop::new(Some(object)) }
    }

    #[inline]
    fn run<R>(
        mut self,
        callers: &mut dyn Callers,
        depth: u8,
        action: impl FnOnce(&mut dyn Resident<Data>, &mut Scope<'_, Data>) -> R,
    ) -> Option<R> {
        let cx = &mut Scope { store: self.store, place: self.place, callers, depth };
        let _span = span_of(cx);
        let result = self.object.as_deref_mut().map(|object| action(object, cx));
        self.store.slots.put_back(self.place, self.object.take());
        mem::forget(self);
        result
    }
}

impl<Data> Drop for Running<'_, Data> {
    #[inline(always)]
    fn drop(&mut self) {
        // It takes the fields by value, so that they can stay in registers while nothing panics.
        #[cold]
        #[inline(never)]
        fn rescue<T>(slots: &mut Slots<T>, place: usize, object: Option<T>) {
            slots.put_back(place, object);
        }
        rescue(&mut self.store.slots, self.place, self.object.take());
    }
}

/// Names the object in the events of its transitions.
#[cfg(feature = "tracing")]
#[inline]
fn span_of<Data: 'static>(cx: &Scope<'_, Data>) -> impl Sized + use<Data> {
    tracing::debug_span!(target: "statekit", "world", object = %cx.me()).entered()
}

#[cfg(not(feature = "tracing"))]
#[inline]
fn span_of<Data>(_: &Scope<'_, Data>) -> impl Sized + use<Data> {}

impl<Data> Deref for Scope<'_, Data> {
    type Target = Data;

    #[inline]
    fn deref(&self) -> &Data {
        &self.store.data
    }
}

impl<Data> DerefMut for Scope<'_, Data> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Data {
        &mut self.store.data
    }
}

impl<Data: Debug + 'static> Debug for Scope<'_, Data> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Scope").field("me", &self.me()).field("data", &self.store.data).finish_non_exhaustive()
    }
}
