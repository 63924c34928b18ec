use crate::meta::cause::Origin;
use crate::meta::way::Way;
use crate::state::class::{Id, Stateful};

#[cfg(not(feature = "tracing"))]
#[inline(always)]
pub fn transition<C: Stateful>(_object: &C, _from: Id<C>, _to: Id<C>, _way: Way, _origin: Origin) {}

#[cfg(feature = "tracing")]
#[inline]
pub fn transition<C: Stateful>(object: &C, from: Id<C>, to: Id<C>, way: Way, origin: Origin) {
    use crate::id::StateId;

    emit(Id::<C>::__CATALOG.class, C::__id(object), from.name(), to.name(), way, origin);
}

#[cfg(feature = "tracing")]
fn emit(class: &str, id: Option<&dyn core::fmt::Display>, from: &str, to: &str, way: Way, origin: Origin) {
    use crate::meta::cause::Cause;

    let (cause, location, condition) = match origin.cause {
        Cause::Goto => ("goto", Some(tracing::field::display(origin.location)), None),
        Cause::Condition(name) => ("condition", None, Some(*name)),
        Cause::Timeout => ("timeout", None, None),
    };
    let id = id.map(tracing::field::display);
    let stack = (way != Way::Goto).then(|| way.word());
    tracing::debug!(target: "statekit", class, id, from, to, stack, cause, location, condition, "transition");
}
