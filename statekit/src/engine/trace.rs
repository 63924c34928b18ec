use crate::id::StateId;
use crate::meta::cause::Cause;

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
pub(crate) fn transition<I: StateId>(_from: I, _to: I, _cause: Cause, _stacking: Stacking) {}

#[cfg(feature = "tracing")]
#[inline]
#[track_caller]
pub(crate) fn transition<I: StateId>(from: I, to: I, cause: Cause, stacking: Stacking) {
    emit(I::__CATALOG.class, from.name(), to.name(), cause, stacking.0);
}

#[cfg(feature = "tracing")]
#[track_caller]
fn emit(class: &str, from: &str, to: &str, cause: Cause, stack: Option<&str>) {
    let (cause, location, condition) = match cause {
        Cause::Goto => ("goto", Some(tracing::field::display(core::panic::Location::caller())), None),
        Cause::Condition(name) => ("condition", None, Some(*name)),
        Cause::Timeout => ("timeout", None, None),
    };
    tracing::debug!(target: "statekit", class, from, to, stack, cause, location, condition, "transition");
}
