use crate::meta::cause::Cause;
use crate::state::class::{Id, Stateful};

/// What a transition does to the stack. Without the feature it has no size, so passing it on costs nothing.
#[derive(Clone, Copy)]
pub(crate) struct Stacking(#[cfg(feature = "tracing")] Option<&'static str>);

impl Stacking {
    pub const NONE: Self = Self::named(None);
    pub const PUSH: Self = Self::named(Some("push"));
    pub const REPLACE: Self = Self::named(Some("replace"));
    pub const POP: Self = Self::named(Some("pop"));

    const fn named(_name: Option<&'static str>) -> Self {
        Self(
            #[cfg(feature = "tracing")]
            _name,
        )
    }
}

#[cfg(not(feature = "tracing"))]
#[inline(always)]
pub(crate) fn transition<C: Stateful>(_object: &C, _from: Id<C>, _to: Id<C>, _cause: Cause, _stacking: Stacking) {}

#[cfg(feature = "tracing")]
#[inline]
#[track_caller]
pub(crate) fn transition<C: Stateful>(object: &C, from: Id<C>, to: Id<C>, cause: Cause, stacking: Stacking) {
    use crate::id::StateId;

    emit(Id::<C>::__CATALOG.class, C::__id(object), from.name(), to.name(), cause, stacking.0);
}

#[cfg(feature = "tracing")]
#[track_caller]
fn emit(class: &str, id: Option<&dyn core::fmt::Display>, from: &str, to: &str, cause: Cause, stack: Option<&str>) {
    let (cause, location, condition) = match cause {
        Cause::Goto => ("goto", Some(tracing::field::display(core::panic::Location::caller())), None),
        Cause::Condition(name) => ("condition", None, Some(*name)),
        Cause::Timeout => ("timeout", None, None),
    };
    let id = id.map(tracing::field::display);
    tracing::debug!(target: "statekit", class, id, from, to, stack, cause, location, condition, "transition");
}
