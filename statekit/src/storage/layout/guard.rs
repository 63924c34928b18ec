use super::states::StateLayout;
use crate::storage::part::Part;
use crate::storage::trail::Trail;

/// What a class needs because its hooks can make transitions.
pub trait GuardLayout: StateLayout {
    type Guard: Part<u8>;
    /// In a class whose `exit` or `pause` could redirect a transition.
    type Leaving: Part<u8>;

    /// `Some` in a class that has a guard.
    fn trail() -> Option<&'static Trail> {
        None
    }
}
