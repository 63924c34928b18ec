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

    let is_on_main_line = to == object.state().id();
    let authored = object.state().authored().filter(|_| is_on_main_line);
    emit(Id::<C>::__CATALOG.class, C::__id(object), [from.name(), to.name()], authored, way, origin);
}

#[cfg(feature = "tracing")]
fn emit(
    class: &str,
    id: Option<&dyn core::fmt::Display>,
    [from, to]: [&str; 2],
    authored: Option<&str>,
    way: Way,
    origin: Origin,
) {
    use crate::meta::cause::Cause;

    let (cause, location, condition, verb) = match origin.cause {
        Cause::Goto => ("goto", Some(tracing::field::display(origin.location)), None, None),
        Cause::Condition(name) => ("condition", None, Some(*name), None),
        Cause::Timeout => ("timeout", None, None, None),
        Cause::Rule(verb) => ("rule", None, None, Some(*verb)),
    };
    let id = id.map(tracing::field::display);
    let stack = (way != Way::Goto).then(|| way.word());
    tracing::debug!(target: "statekit", class, id, from, to, authored, stack, cause, location, condition, verb, "transition");
}
