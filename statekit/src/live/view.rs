use core::fmt::{self, Debug, Display};

use super::member::Member;
use super::parts::{Parts, Timer};
use crate::describe::{Class, StateInfo};
use crate::id::StateId;
use crate::state::class::Stateful;

/// An object that a [`View`] can show, which that of every class is. It can be `dyn`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an object of a class",
    note = "for a `Box` or another pointer, pass what it points to, as in `&*object`"
)]
pub trait Viewable {
    #[doc(hidden)]
    fn __view(&self) -> View<'_>;
}

#[diagnostic::do_not_recommend]
impl<C: Stateful> Viewable for C {
    #[inline]
    fn __view(&self) -> View<'_> {
        let state = Class::of::<C>().state_at(StateId::__key(self.state().id()));
        View {
            state,
            id: C::__id(self),
            #[cfg(feature = "inspector")]
            id_field: C::__id_field(self),
            parts: self.state(),
        }
    }
}

/// A read-only view of an object, whatever its class. See the [module](super) for an example.
#[derive(Clone, Copy)]
pub struct View<'a> {
    state: StateInfo,
    id: Option<&'a dyn Display>,
    #[cfg(feature = "inspector")]
    id_field: Option<&'a dyn Display>,
    parts: &'a dyn Parts,
}

impl<'a> View<'a> {
    /// Looks at an object. For a `Box`, pass `&*object`.
    #[inline]
    pub fn of(object: &'a (impl Viewable + ?Sized)) -> Self {
        object.__view()
    }

    /// The object's real class.
    #[inline]
    pub fn class(self) -> Class {
        self.state.class
    }

    /// Its `#[id]` field, if it has one.
    #[inline]
    pub fn id(self) -> Option<&'a dyn Display> {
        self.id
    }

    /// What a table knows it by, whatever a wrapper calls it.
    #[cfg(feature = "inspector")]
    #[doc(hidden)]
    #[inline]
    pub fn __id_field(self) -> Option<&'a dyn Display> {
        self.id_field
    }

    /// That of its `State`.
    #[cfg(feature = "inspector")]
    #[doc(hidden)]
    #[inline]
    pub fn __address(self) -> usize {
        core::ptr::from_ref(self.parts).addr()
    }

    /// Its current state. With regions, that of the main line.
    #[inline]
    pub fn state(self) -> StateInfo {
        self.state
    }

    /// The main line's current state, then the stack from its top, then the state of each region that is open.
    #[inline]
    pub fn members(self) -> impl Iterator<Item = Member<'a>> {
        (0..).map_while(move |place| self.parts.seat(place)).filter_map(move |seat| {
            let (key, is_paused) = self.parts.occupant(seat)?;
            Some(Member { state: self.class().state_at(key), is_paused, seat, parts: self.parts })
        })
    }

    /// The timer functions that are running.
    pub fn timers(self) -> impl Iterator<Item = Timer> {
        (0..).map_while(move |place| self.parts.timer(place))
    }

    /// The switchable functions that are off.
    pub fn disabled(self) -> impl Iterator<Item = &'static str> {
        (0..).map_while(move |place| self.parts.disabled(place))
    }

    /// The name of each family whose history remembers a state, with the name of that state.
    pub fn histories(self) -> impl Iterator<Item = (&'static str, &'static str)> {
        (0..).map_while(move |place| self.parts.history(place))
    }
}

impl Debug for View<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "View({}.{})", self.class().name(), self.state.name())
    }
}
