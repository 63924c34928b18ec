use super::states::StateLayout;
use crate::meta::members::{NO_CODE, Script};
use crate::storage::clock::Limit;
use crate::storage::frames::Frames;
use crate::storage::part::{Part, Row};
use crate::storage::references::HoldsReferences;
use crate::time::Length;

pub enum PlainWait {
    Sleep,
    Call,
}

/// A class's scripts.
pub trait CodeLayout: StateLayout {
    type Position: Part<u16>;
    /// What the innermost wait has counted.
    type Clock: Part<f64>;
    /// That wait's length, in a class that computes any.
    type WaitLength: Part<Length>;
    /// The position in each latent function that the label is waiting for, outermost first.
    type Calls: Row<Self::Call>;
    /// One of those, in as few bytes as the positions need.
    type Call: Part<u16> + core::hash::Hash;
    type Frames: Frames + HoldsReferences;
    /// By the depth of the caller: the `.within(…)` of its call.
    type Limits: Row<Limit>;
    /// The event that the innermost wait listens for, and whether that has come.
    type Signal: Part<u16>;

    /// Whether each call has its own copy of the latent function.
    const INLINES_CALLS: bool = false;
    /// By label number. Number 0 is `begin`.
    const LABEL_NAMES: &'static [&'static str] = &[];
    /// In the order of their positions.
    const SCRIPTS: &'static [Script] = &[];
    /// For each class from the root down, those of its own scripts.
    #[cfg(feature = "inspect")]
    const SOURCES: &'static [&'static [crate::meta::members::Source]];

    /// The position at which the label starts in the state `id`, if the state has that label.
    #[inline(always)]
    fn label_start(_id: Self::Id, _label: u16) -> u16 {
        NO_CODE
    }

    /// The position at which the script starts that the call at `position` runs in the state `id`.
    fn callee(_id: Self::Id, _position: u16) -> u16 {
        NO_CODE
    }

    /// The seconds of the wait at `position`, if they are a constant.
    #[inline(always)]
    fn constant_wait(_position: u16) -> Option<f32> {
        None
    }

    /// Whether the wait at `position` is a sleep, or a call with no limit and no condition. Neither runs any code of its own
    /// until it is over.
    #[inline(always)]
    fn plain_wait(_position: u16) -> Option<PlainWait> {
        None
    }

    #[cfg(feature = "inspect")]
    fn shown_frames(frames: &Self::Frames) -> Option<&dyn core::fmt::Debug>;
}
