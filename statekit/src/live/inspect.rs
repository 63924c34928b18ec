use core::fmt::{self, Debug, Display};

use super::candidate::Candidate;
use super::candidates;
use super::view::Viewable;
use crate::engine::hooks::Hooks;
use crate::engine::transition::entry::goto;
use crate::id::{StateId, UnknownState};
use crate::meta::catalog::NONE;
use crate::state::class::{Id, Stateful};
use crate::state::target::{Supplies, Target};
use crate::storage::authored::Authored;

/// An object that can be viewed, explained and moved without knowing its class. Every class has this, for its context.
///
/// It can be `dyn`. `dyn` [`Machine`](crate::Machine) has it, and so has a `dyn` class trait such as `MonsterClass`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an object of a class with this context",
    note = "for a `Box` or another pointer, pass what it points to, as in `&*object`",
    note = "pass the context that the class's `update` takes, or `&mut ()` if it takes none"
)]
pub trait Inspect<Cx: ?Sized = ()>: Viewable {
    #[doc(hidden)]
    fn __fields(&self) -> Option<&dyn Debug>;

    #[doc(hidden)]
    fn __explain(&self, cx: &Cx, report: &mut dyn FnMut(Candidate));

    #[doc(hidden)]
    #[track_caller]
    fn __goto_named(&mut self, state: &str, authored: Option<&str>, cx: &mut Cx) -> Result<(), CannotEnter>;
}

#[diagnostic::do_not_recommend]
impl<C: Hooks<Cx>, Cx: ?Sized> Inspect<Cx> for C {
    fn __fields(&self) -> Option<&dyn Debug> {
        C::shown(self)
    }

    fn __explain(&self, cx: &Cx, report: &mut dyn FnMut(Candidate)) {
        candidates::each(self, cx, report);
    }

    fn __goto_named(&mut self, state: &str, authored: Option<&str>, cx: &mut Cx) -> Result<(), CannotEnter> {
        let catalog = Id::<C>::__CATALOG;
        let entered =
            catalog.find(state).and_then(|key| Id::<C>::ALL.get(usize::from(catalog.enters[usize::from(key)])));
        let id = entered.map_or_else(|| state.parse(), |&id| Ok(id)).map_err(CannotEnter::Unknown)?;
        if !self.state().can_enter::<Id<C>>(id) {
            return Err(CannotEnter::NeedsData(id.name()));
        }
        goto(self, Named { id, authored }, cx);
        Ok(())
    }
}

/// A compiled state, and perhaps an authored one that leads to it.
struct Named<'a, C: Stateful> {
    id: Id<C>,
    authored: Option<&'a str>,
}

#[diagnostic::do_not_recommend]
impl<C: Stateful> Target<C> for Named<'_, C> {
    fn __named(target: &Self) -> u16 {
        StateId::__key(target.id)
    }

    fn __aim(target: Self, supplies: &mut Supplies<C>) -> (Id<C>, u16) {
        supplies.authored = target.authored.map_or(Authored::NONE, Authored::named);
        (target.id, NONE)
    }
}

/// The whole object, if its struct is `Debug`.
pub fn fields<Cx: ?Sized>(object: &(impl Inspect<Cx> + ?Sized)) -> Option<&dyn Debug> {
    object.__fields()
}

/// Reports each automatic transition of the object's current states, in the order in which `update` tries them.
///
/// It asks their conditions, and takes none of them. See the [module](super) for an example.
pub fn explain<Cx: ?Sized>(object: &(impl Inspect<Cx> + ?Sized), cx: &Cx, mut report: impl FnMut(Candidate)) {
    object.__explain(cx, &mut report);
}

/// Does a `goto` to the state with this name or alias. For an abstract state, it goes to its `default`.
///
/// # Errors
///
/// If there is no such state, or where [`can_enter`](crate::State::can_enter) is `false`. Nothing has changed then.
#[track_caller]
pub fn goto_named<Cx: ?Sized>(
    object: &mut (impl Inspect<Cx> + ?Sized),
    state: &str,
    cx: &mut Cx,
) -> Result<(), CannotEnter> {
    object.__goto_named(state, None, cx)
}

/// Why [`goto_named`] refused.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CannotEnter {
    /// No state that can be entered has the name.
    Unknown(UnknownState),
    /// This state, a family of it, the host of its region or a region that it opens needs more than a name.
    NeedsData(&'static str),
}

impl Display for CannotEnter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unknown(error) => Display::fmt(error, f),
            Self::NeedsData(state) => write!(
                f,
                "`{state}` cannot be entered by name alone: it, a state around it or a region that it opens has data with no \
                 `Default` or is a host with no `default`"
            ),
        }
    }
}

impl core::error::Error for CannotEnter {}
