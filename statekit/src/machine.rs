#[cfg(feature = "inspect")]
use crate::live::Inspect;
use crate::state::class::Stateful;
use crate::state::target::Target;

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

    /// Runs `exit` and `exit_family` for all that is live or paused, in the order of a transition that leaves it all.
    ///
    /// Call it once, as a started object leaves the game. Each `exit` gets the main line's state as its `to`. If one
    /// calls `goto`, the state that this enters is left in turn, unless it is the same one. The regions stay closed, so
    /// give the object a new `State` before you start it again.
    fn stop(&mut self, cx: &mut Cx);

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
