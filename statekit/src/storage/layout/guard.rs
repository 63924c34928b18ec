use super::states::StateLayout;
use crate::storage::part::Part;
use crate::storage::trail::Trail;

/// What a class needs because its hooks can make transitions.
pub trait GuardLayout: StateLayout {
    type Guard: Part<u8>;

    /// Whether an `exit` hook could redirect a transition.
    const EXIT_REACHES_GOTO: bool = false;

    /// `Some` in a class that has a guard.
    fn trail() -> Option<&'static Trail> {
        None
    }
}
