//! A `#[state]` field of an engine's own type, which hears what happens to the `State` in it.

use core::fmt::Display;

use super::class::{Id, State, Stateful};
use super::field::StateField;
use crate::meta::notice::Notice;

/// A type that holds a class's `State`, and stands in its place as the `#[state]` field.
///
/// It is told of each [`Notice`], whoever calls the object. It can also have traits that `State` cannot, such as an
/// engine's. Let it `Deref` to the `State`, so that handlers read `self.state` as usual.
pub trait StateWrapper {
    /// The class whose field this is.
    type Class: Stateful;

    /// The `State` inside.
    fn state(this: &Self) -> &State<Self::Class>;

    /// The same `State`.
    fn state_mut(this: &mut Self) -> &mut State<Self::Class>;

    /// What tracing events and live views call the object, in place of its `#[id]`.
    fn name(_this: &Self) -> Option<&dyn Display> {
        None
    }

    /// If this is `false`, a transition starts the object first.
    fn has_started(_this: &Self) -> bool {
        true
    }

    /// Hears of something that has happened to the object.
    fn notice(this: &mut Self, notice: Notice<Id<Self::Class>>);
}

#[diagnostic::do_not_recommend]
impl<C: Stateful, W: StateWrapper<Class = C>> StateField<C> for W {
    #[inline(always)]
    fn get(&self) -> &State<C> {
        W::state(self)
    }

    #[inline(always)]
    fn get_mut(&mut self) -> &mut State<C> {
        W::state_mut(self)
    }

    #[inline(always)]
    fn name(&self) -> Option<&dyn Display> {
        W::name(self)
    }

    #[inline(always)]
    fn has_started(&self) -> bool {
        W::has_started(self)
    }

    #[inline(always)]
    fn notice(&mut self, notice: Notice<Id<C>>) {
        W::notice(self, notice);
    }
}
