use crate::id::StateId;
use crate::meta::cause::Cause;

#[cfg(not(feature = "tracing"))]
#[inline(always)]
pub(crate) fn transition<I: StateId>(_from: I, _to: I, _cause: Cause) {}

#[cfg(feature = "tracing")]
#[inline]
#[track_caller]
pub(crate) fn transition<I: StateId>(from: I, to: I, cause: Cause) {
    emit(I::__CATALOG.class, from.name(), to.name(), cause);
}

#[cfg(feature = "tracing")]
#[track_caller]
fn emit(class: &str, from: &str, to: &str, cause: Cause) {
    let (cause, location, condition) = match cause {
        Cause::Goto => ("goto", Some(tracing::field::display(core::panic::Location::caller())), None),
        Cause::Condition(name) => ("condition", None, Some(*name)),
        Cause::Timeout => ("timeout", None, None),
    };
    tracing::debug!(target: "statekit", class, from, to, cause, location, condition, "transition");
}
