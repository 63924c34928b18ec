pub(super) use crate::meta::description::{RawBlock, RawClass, RawEdge, RawState};
use crate::state::class::Stateful;
use crate::storage::layout::StateLayout;

/// A class that [`Class::of`](super::Class::of) can describe, which every class is. Only the macro implements this.
pub trait Described: Stateful {
    #[doc(hidden)]
    const DESCRIPTION: &'static RawClass;
}

impl<C: Stateful> Described for C {
    const DESCRIPTION: &'static RawClass = <C::__Layout as StateLayout>::DESCRIPTION;
}
