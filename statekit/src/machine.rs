#[cfg(feature = "inspect")]
use crate::live::Inspect;
use crate::meta::members::Script;
use crate::state::class::{Flat, Stateful};
use crate::state::target::Target;
use crate::storage::layout::{CodeLayout, Layout, StateLayout};
use crate::storage::line::at_rest;
use crate::storage::part::Part;

/// Stands in for `live::Inspect` while its feature is off.
#[cfg(not(feature = "inspect"))]
#[allow(unnameable_types, reason = "it asks for nothing")]
#[doc(hidden)]
pub trait Inspect<Cx: ?Sized> {}

#[cfg(not(feature = "inspect"))]
impl<C: Stateful, Cx: ?Sized> Inspect<Cx> for C {}

/// What every class can do, for code over unrelated classes that share the context `Cx`. Only the macro implements it.
///
/// ```
/// use statekit::{Machine, State, Stateful};
///
/// #[derive(Stateful, Default)]
/// struct Door {
///     #[state]
///     state: State<Self>,
/// }
///
/// #[statekit::states]
/// mod door {
///     #[state(initial, after(1.0, Closed))]
///     impl Opened for super::Door {}
///
///     #[state]
///     impl Closed for super::Door {}
/// }
///
/// fn main() {
///     let mut things: Vec<Box<dyn Machine>> = vec![Box::new(Door::default())];
///     for thing in things.iter_mut().filter(|thing| thing.needs_update()) {
///         thing.update(1.0, &mut ());
///     }
///     assert!(!things[0].needs_update());
/// }
/// ```
pub trait Machine<Cx: ?Sized = ()>: Inspect<Cx> {
    /// Runs the entry hooks of the current state. Call it once, when a new object joins the game.
    fn start(&mut self, cx: &mut Cx);

    /// Takes at most one automatic transition, then runs the `update` hook, state code and timer functions.
    fn update(&mut self, dt: f32, cx: &mut Cx);

    /// Moves to another state at once. Targets belong to a class, so `dyn Machine` lacks this.
    fn goto(&mut self, target: impl Target<Self>, cx: &mut Cx)
    where
        Self: Stateful;

    /// Whether an `update` could do anything. It could not in a state with no automatic transition and no `update`
    /// hook, once its code has finished and no timer function is running.
    fn needs_update(&self) -> bool;
}

#[inline]
pub fn needs_update<C: Stateful>(object: &C) -> bool {
    has_work(object, true)
}

#[cfg(feature = "host")]
#[inline]
pub fn update_writes<C: Stateful>(object: &C) -> bool {
    has_work(object, false)
}

#[inline(always)]
fn has_work<C: Stateful>(object: &C, counts_conditions: bool) -> bool {
    let state = object.state();
    let has_work = |line: usize| {
        let is_in_script = |position| Script::at(Flat::<C>::SCRIPTS, at_rest(position)).is_some();
        let has_scripts = const { !Flat::<C>::SCRIPTS.is_empty() };
        let has_code = || has_scripts && state.line(line).is_some_and(|it| is_in_script(it.position.get()));
        let is_on = |switch| !state.is_off(switch);
        state.live_id(line).is_some_and(|id| Flat::<C>::has_work(id, counts_conditions, is_on) || has_code())
    };
    (0..=Flat::<C>::REGIONS.len()).any(has_work) || state.running_alarms().next().is_some()
}
