use super::states::StateLayout;
use crate::storage::many::Many;
use crate::storage::references::HoldsReferences;

/// The data of a class's states.
pub trait DataLayout: StateLayout + HoldsReferences {
    /// The data of any one state.
    type Datum: HoldsReferences;
    /// Data on its way into or out of the enum, by slot.
    type Inbox: Many<Self::Datum>;

    /// The inbox must hold all the data of `id`.
    fn assemble(id: Self::Id, inbox: &mut Self::Inbox) -> Self;

    /// What stands for the enum in a line that is paused in the state `id`.
    fn placeholder(id: Self::Id) -> Self;

    /// Takes the data out and leaves a placeholder.
    #[inline(always)]
    fn dismantle(_this: &mut Self) -> Self::Inbox {
        Self::Inbox::EMPTY
    }

    /// The key of the state whose data is in `slot` while `id` is current.
    #[inline(always)]
    fn datum_at(_id: Self::Id, _slot: usize) -> Option<u16> {
        None
    }

    #[inline(always)]
    fn has_default(_key: u16) -> bool {
        false
    }

    #[inline(always)]
    fn default_datum(_key: u16) -> Option<Self::Datum> {
        None
    }

    /// The data of the state `key`, if it is `Debug`: `held` if that is given, and else what is in the enum.
    #[cfg(feature = "inspect")]
    fn shown_datum<'a>(this: &'a Self, held: Option<&'a Self::Datum>, key: u16) -> Option<&'a dyn core::fmt::Debug>;
}
