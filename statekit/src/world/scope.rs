//! What a handler can do with the world, and how an object is run.

use alloc::boxed::Box;
use alloc::collections::VecDeque;
use core::any::{Any, TypeId};
use core::fmt::{self, Debug};
use core::ops::{Deref, DerefMut};

use super::callers::{Caller, Callers};
use super::handle::Handle;
use super::slots::{Life, Slots};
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
    contents: &'a mut Contents<Data>,
    me: Handle,
    callers: &'a mut dyn Callers,
    /// How many calls of [`Scope::call`] are in progress.
    depth: u8,
}

/// All that a world holds.
pub(super) struct Contents<Data> {
    pub data: Data,
    pub slots: Slots<Box<dyn Resident<Data>>>,
    /// What waits for the outermost call to end, from the oldest.
    pub pending: VecDeque<Pending>,
}

#[derive(Clone, Copy)]
pub(super) enum Pending {
    Start(Handle),
    Despawn(Handle),
}

impl<Data: 'static> Scope<'_, Data> {
    /// The handle of the object that is running.
    #[inline]
    pub fn me(&self) -> Handle {
        self.me
    }

    /// Adds an object. It starts when the outermost call ends, or sooner if it is called.
    pub fn spawn(&mut self, object: impl Resident<Data>) -> Handle {
        self.contents.spawn(object)
    }

    /// Has an object run its exit hooks and go, when the outermost call ends. Tells whether it is there.
    pub fn despawn(&mut self, handle: Handle) -> bool {
        self.contents.despawn(handle)
    }

    /// Whether the object is in the world.
    pub fn contains(&self, handle: Handle) -> bool {
        self.contents.slots.get(handle).is_some()
    }

    /// Those of all objects, from the oldest on.
    pub fn handles(&self) -> impl Iterator<Item = Handle> {
        self.contents.slots.handles()
    }

    /// Looks at another object, as a class or a `dyn` class trait. `None` if it is gone or is no `T`, and for
    /// [`me`](Self::me), which is `self`.
    pub fn get<T: Object + ?Sized>(&self, handle: Handle) -> Option<&T> {
        let slot = self.contents.slots.get(handle)?;
        T::__cast(match &slot.object {
            Some(object) => &**object,
            None => lent_as(slot.class, self.callers.iter().find(|(caller, _)| *caller == handle)?.1),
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
        let mut callers = Caller { handle: self.me, object: Object::__erased(this), above: self.callers };
        if self.depth == MAX_NESTED_CALLS {
            nested_too_deeply(&callers);
        }
        self.contents.call(handle, &mut callers, self.depth + 1, action)
    }

    /// [Calls](Self::call) each object that is a `T`, from the oldest on: also this one, but none that these calls spawn.
    #[track_caller]
    pub fn call_each<T: Object + ?Sized>(
        &mut self,
        this: &mut (impl Object + ?Sized),
        mut action: impl FnMut(&mut T, &mut Scope<'_, Data>),
    ) {
        for place in 0..self.contents.slots.order().len() {
            self.call(this, self.contents.slots.order()[place], &mut action);
        }
    }
}

#[cold]
#[track_caller]
fn nested_too_deeply(callers: &dyn Callers) -> ! {
    let classes = Names(callers.iter().map(|(_, object)| object.class_name()));
    panic!("more than {MAX_NESTED_CALLS} nested calls between objects, through {classes}")
}

/// Checks that a caller has lent itself. If it had lent some other thing, calls of it would be lost unseen.
fn lent_as(class: fn() -> TypeId, lent: &dyn AnyObject) -> &dyn AnyObject {
    assert!(
        <dyn Any>::type_id(lent) == class(),
        "`cx.call` was given a `{}` as `self`, and the object that was running is of another class",
        lent.class_name()
    );
    lent
}

impl<Data: 'static> Contents<Data> {
    pub fn spawn<C: Resident<Data>>(&mut self, object: C) -> Handle {
        let handle = self.slots.insert(Box::new(object), TypeId::of::<C>);
        self.pending.push_back(Pending::Start(handle));
        handle
    }

    pub fn despawn(&mut self, handle: Handle) -> bool {
        let is_there = self.slots.get(handle).is_some();
        self.pending.extend(is_there.then_some(Pending::Despawn(handle)));
        is_there
    }

    /// Runs `action` on an object, if that has started and is not running.
    #[inline]
    pub fn run<R>(
        &mut self,
        handle: Handle,
        callers: &mut dyn Callers,
        depth: u8,
        action: impl FnOnce(&mut dyn Resident<Data>, &mut Scope<'_, Data>) -> R,
    ) -> Option<R> {
        let object = self.slots.take(handle)?;
        Running { contents: self, handle, object: Some(object) }.run(callers, depth, action)
    }

    /// Does nothing if the object has started.
    pub fn start(&mut self, handle: Handle, callers: &mut dyn Callers, depth: u8) {
        if let Some(slot) = self.slots.get_mut(handle).filter(|slot| slot.life == Life::Unstarted) {
            slot.life = Life::Started;
            self.run(handle, callers, depth, |object, cx| object.start(cx));
        }
    }

    #[inline]
    pub fn call<T: Object + ?Sized, R>(
        &mut self,
        handle: Handle,
        callers: &mut dyn Callers,
        depth: u8,
        action: impl FnOnce(&mut T, &mut Scope<'_, Data>) -> R,
    ) -> Option<R> {
        let Some(object) = self.slots.take(handle) else { return self.call_elsewhere(handle, callers, depth, action) };
        let running = Running { contents: self, handle, object: Some(object) };
        running.run(callers, depth, |object, cx| Some(action(T::__cast_mut(object)?, cx)))?
    }

    /// For an object that is gone, has yet to start, or is one of the callers.
    #[cold]
    fn call_elsewhere<T: Object + ?Sized, R>(
        &mut self,
        handle: Handle,
        callers: &mut dyn Callers,
        depth: u8,
        action: impl FnOnce(&mut T, &mut Scope<'_, Data>) -> R,
    ) -> Option<R> {
        let slot = self.slots.get(handle)?;
        if let Some(unstarted) = &slot.object {
            T::__cast(&**unstarted)?;
            self.start(handle, callers, depth);
            return self.call(handle, callers, depth, action);
        }
        let class = slot.class;
        let mut action = Some(action);
        let mut result = None;
        callers.lend(handle, &mut |object, callers| {
            lent_as(class, object);
            let _span = span_of(handle);
            let cx = &mut Scope { contents: self, me: handle, callers, depth };
            result = T::__cast_mut(object).zip(action.take()).map(|(object, action)| action(object, cx));
        });
        result
    }
}

/// An object that is out of its slot. It goes back when this is dropped, and so also after a panic.
struct Running<'a, Data> {
    contents: &'a mut Contents<Data>,
    handle: Handle,
    object: Option<Box<dyn Resident<Data>>>,
}

impl<Data> Running<'_, Data> {
    #[inline]
    fn run<R>(
        mut self,
        callers: &mut dyn Callers,
        depth: u8,
        action: impl FnOnce(&mut dyn Resident<Data>, &mut Scope<'_, Data>) -> R,
    ) -> Option<R> {
        let _span = span_of(self.handle);
        let cx = &mut Scope { contents: self.contents, me: self.handle, callers, depth };
        self.object.as_deref_mut().map(|object| action(object, cx))
    }
}

impl<Data> Drop for Running<'_, Data> {
    #[inline]
    fn drop(&mut self) {
        self.contents.slots.put_back(self.handle, self.object.take());
    }
}

/// Names the object in the events of its transitions.
#[cfg(feature = "tracing")]
#[inline]
fn span_of(handle: Handle) -> impl Sized {
    tracing::debug_span!(target: "statekit", "world", object = %handle).entered()
}

#[cfg(not(feature = "tracing"))]
#[inline]
fn span_of(_: Handle) -> impl Sized {}

impl<Data> Deref for Scope<'_, Data> {
    type Target = Data;

    #[inline]
    fn deref(&self) -> &Data {
        &self.contents.data
    }
}

impl<Data> DerefMut for Scope<'_, Data> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Data {
        &mut self.contents.data
    }
}

impl<Data: Debug> Debug for Scope<'_, Data> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Scope").field("me", &self.me).field("data", &self.contents.data).finish_non_exhaustive()
    }
}
