use core::fmt::Display;

use crate::State;
use crate::layout::Layout;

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
}

/// The id enum of the class `C`, such as `DoorState` for `Door`. In an open class it is the real class's.
pub type Id<C> = <<C as Stateful>::__Layout as Layout>::Id;

#[diagnostic::on_unimplemented(
    message = "`{Self}` has no id to be saved under",
    note = "mark one of its fields `#[id]`; any type that is `Display` will do"
)]
pub trait Identified {
    fn object_id(this: &Self) -> &dyn Display;
}

/// Here an id that is not `Display` is reported as such, at its type.
pub fn as_id<T: Display>(id: &T) -> &dyn Display {
    id
}
