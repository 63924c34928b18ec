use core::any::Any;

use crate::meta::notice::Notice;
use crate::storage::layout::{DataLayout, Layout, Line, StateLayout, TimerLayout};

/// A class: a struct with a `#[state]` field and a [`states`](crate::states) module.
///
/// Derive it; it cannot be implemented by hand.
///
/// ```
/// use statekit::{State, Stateful};
///
/// fn report(object: &impl Stateful) -> String {
///     format!("now {}", object.state().name())
/// }
///
/// #[derive(Stateful, Default)]
/// struct Lamp {
///     #[state]
///     state: State<Self>,
/// }
///
/// #[statekit::states]
/// mod lamp {
///     #[state(initial)]
///     impl Off for super::Lamp {}
/// }
///
/// fn main() {
///     assert_eq!(report(&Lamp::default()), "now Off");
/// }
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no states",
    label = "not a class",
    note = "put its `impl` blocks in a module marked `#[statekit::states]`"
)]
pub trait Stateful: Sized {
    #[doc(hidden)]
    type __Layout: Layout;

    /// The object's `#[state]` field.
    fn state(&self) -> &State<Self>;

    #[doc(hidden)]
    fn __state_mut(this: &mut Self) -> &mut State<Self>;

    #[doc(hidden)]
    fn __id(this: &Self) -> Option<&dyn core::fmt::Display>;

    /// The `#[id]` field alone, while `__id` prefers the name that a wrapper gives.
    #[doc(hidden)]
    fn __id_field(this: &Self) -> Option<&dyn core::fmt::Display>;

    #[doc(hidden)]
    fn __has_started(this: &Self) -> bool;

    #[doc(hidden)]
    fn __notify(this: &mut Self, notice: Notice<Id<Self>>);

    #[doc(hidden)]
    fn __field(this: &Self) -> &dyn Any
    where
        Self: 'static;

    #[doc(hidden)]
    fn __field_mut(this: &mut Self) -> &mut dyn Any
    where
        Self: 'static;

    #[doc(hidden)]
    #[inline]
    fn __class_trait(_level: usize) -> &'static dyn Any
    where
        Self: 'static,
    {
        &()
    }
}

/// The id enum of the class `C`, such as `DoorState` for `Door`. In an open class it is the real class's.
pub type Id<C> = <<C as Stateful>::__Layout as StateLayout>::Id;

pub(crate) type Flat<C> = <C as Stateful>::__Layout;
/// The data that a transition brings, by slot.
pub type Inbox<C> = <Flat<C> as DataLayout>::Inbox;

/// The state of an object of class `C`, with its data, its timers and the position of its code.
///
/// It is plain data, and it is `Debug`, `Clone`, `PartialEq`, `Eq`, `Hash`, `Serialize` and `Deserialize` whenever the
/// data of all its states and the lasting locals of its scripts are. Making, cloning or loading one runs no hook.
///
/// ```
/// use statekit::{State, Stateful};
///
/// #[derive(Stateful)]
/// struct Bot {
///     #[state]
///     state: State<Self>,
/// }
///
/// #[statekit::states]
/// mod bot {
///     use super::*;
///
///     pub struct Charging {
///         pub speed: f32,
///     }
///
///     #[state(initial)]
///     impl Combat for Bot {}
///
///     #[state(extends = Combat)]
///     impl Charging for Bot {}
/// }
///
/// fn main() {
///     let state = State::<Bot>::new(bot::Charging { speed: 2.0 });
///     assert_eq!(state.id(), bot::BotState::Charging);
///     assert!(state.is::<bot::Combat>());
///     assert_eq!(state.data::<bot::Charging>().speed, 2.0);
/// }
/// ```
pub struct State<C: Stateful> {
    #[doc(hidden)]
    pub __main: Line<Flat<C>>,
    pub(crate) regions: <Flat<C> as Layout>::Regions,
    pub(crate) stack: <Flat<C> as Layout>::Stack,
    pub(crate) marks: <Flat<C> as Layout>::Marks,
    pub(crate) deferred: <Flat<C> as Layout>::Deferred,
    pub(crate) alarms: <Flat<C> as TimerLayout>::Alarms,
    pub(crate) memories: <Flat<C> as Layout>::Memories,
    // The compiler looks at the last field to see if a struct is sized. Were that one to depend on `C`, a bound that
    // `C` lacks would be reported twice.
    pub(super) _sized: (),
}
