//! For those who write an engine's plugin. A game needs none of this.

mod class;
#[allow(missing_docs, reason = "the rest is public only through `__private`")]
pub(crate) mod reach;

use core::any::TypeId;
use core::fmt::Display;

pub use self::class::{ClassInfo, cast, cast_mut};
pub use self::reach::{Engines, Maps};
use crate::engine::hooks::Hooks;
pub use crate::engine::update::work::has_update_hook;
use crate::engine::update::{steps, work};
use crate::id::{StateId, StateType};
use crate::machine::Machine;
pub use crate::meta::notice::Notice;
pub use crate::object::AnyObject;
#[cfg(feature = "save")]
#[doc(hidden)]
pub use crate::save::hosting::{ExtraFields, Hosting, duplicate_id, unsavable};
#[cfg(feature = "serde")]
pub use crate::serial::{deserialize, serialize};
use crate::state::class::{Id, State, Stateful};
pub use crate::state::references::map_references;
pub use crate::state::wrapper::StateWrapper;
pub use crate::storage::references::References;

/// The object's `#[id]` field, if it has one.
pub fn id<C: Stateful>(object: &C) -> Option<&dyn Display> {
    C::__id_field(object)
}

/// The object's `#[state]` field, if that is a `W`. An optimized build decides this at compile time.
#[inline(always)]
pub fn wrapper<W: StateWrapper<Class: 'static> + 'static>(object: &W::Class) -> Option<&W> {
    Stateful::__field(object).downcast_ref()
}

/// Like [`wrapper`], but mutable.
#[inline(always)]
pub fn wrapper_mut<W: StateWrapper<Class: 'static> + 'static>(object: &mut W::Class) -> Option<&mut W> {
    Stateful::__field_mut(object).downcast_mut()
}

/// What a plugin asks of a class beyond [`Machine`]. Every class has it.
pub trait Hosted<Cx: ?Sized = ()>: Machine<Cx> + Stateful {
    /// Whether an `update` could change the object without making a transition. It could not where it only tries
    /// conditions, or has nothing to do.
    fn update_writes(this: &Self) -> bool;

    /// [`Machine::update`], always inlined, for the one loop that updates all objects of the class.
    fn update_inline(this: &mut Self, dt: f32, cx: &mut Cx);
}

#[diagnostic::do_not_recommend]
impl<C: Machine<Cx> + Hooks<Cx>, Cx: ?Sized> Hosted<Cx> for C {
    #[inline]
    fn update_writes(this: &Self) -> bool {
        work::update_writes(this)
    }

    #[inline(always)]
    fn update_inline(this: &mut Self, dt: f32, cx: &mut Cx) {
        steps::update(this, dt, cx);
    }
}

/// A class whose context is `Cx`, or the `dyn` class trait of one. Through it the compiler infers a context.
pub trait TakesContext<Cx: ?Sized> {}

#[diagnostic::do_not_recommend]
impl<C: Stateful + Machine<Cx>, Cx: ?Sized> TakesContext<Cx> for C {}

/// A state and all that extend it, as a value. Unlike [`State::is`], it can be put to any class.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Family {
    /// The id enum of the class that declares the state.
    ids: TypeId,
    key: u16,
}

impl Family {
    /// The family of `S`.
    pub fn of<S: StateType<Ids: 'static>>() -> Self {
        Self { ids: TypeId::of::<S::Ids>(), key: S::__KEY }
    }

    /// Whether the class `C` declares or inherits the state.
    pub fn belongs_to<C: Stateful>(self) -> bool {
        Id::<C>::__includes(self.ids)
    }

    /// Whether the current state, or that of a live region, is in the family.
    #[inline]
    pub fn contains<C: Stateful>(self, state: &State<C>) -> bool {
        self.belongs_to::<C>() && state.is_in(self.key)
    }
}
