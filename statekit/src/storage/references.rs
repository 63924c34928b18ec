//! Values by which an object names others, which an engine may have to change all at once, as it does its entities.

use core::convert::Infallible;

use super::frames::Stacked;

/// Gives, for the bits of each reference, those of the one that is to take its place.
pub type References<'a> = dyn FnMut(u64) -> u64 + 'a;

/// The data of a state, a frame, or an enum of either.
pub trait HoldsReferences {
    fn map_references(_this: &mut Self, _references: &mut References<'_>) {}
}

impl HoldsReferences for () {}

impl HoldsReferences for Infallible {}

impl<F: HoldsReferences, Deeper: HoldsReferences> HoldsReferences for Stacked<F, Deeper> {
    fn map_references(this: &mut Self, references: &mut References<'_>) {
        this.frame.iter_mut().for_each(|frame| F::map_references(frame, references));
        Deeper::map_references(&mut this.deeper, references);
    }
}
