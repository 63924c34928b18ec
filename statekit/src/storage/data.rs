//! What a flat enum can do with its data and its scripts' locals.

use core::fmt::{Debug, DebugList};
use core::hash::Hash;

use super::layout::Layout;

/// Reaches one state's data in a flat enum, which a parent class cannot name.
pub trait Holds<D>: Layout {
    fn get(this: &Self) -> Option<&D>;
    fn get_mut(this: &mut Self) -> Option<&mut D>;
    fn in_datum(datum: &Self::Datum) -> Option<&D>;
    fn in_datum_mut(datum: &mut Self::Datum) -> Option<&mut D>;
    fn supply(data: D, inbox: &mut Self::Inbox);
}

/// The datum of a paused state if that is given, and else the one in the enum.
#[cfg(feature = "inspect")]
pub fn current_or_held<'a, L: Holds<D>, D>(flat: &'a L, held: Option<&'a L::Datum>) -> Option<&'a D> {
    held.map_or_else(|| L::get(flat), L::in_datum)
}

pub trait Initial: Layout {
    /// Supplies the data of the initial state, and gives its id.
    fn initial(inbox: &mut Self::Inbox) -> Self::Id;
}

pub fn list_datum<D: Debug>(list: &mut DebugList<'_, '_>, data: &D) {
    list.entry(data);
}

/// Here a type that is not `Debug` is reported as such, at that type.
pub fn as_debug<T: Debug>(value: &T) -> &dyn Debug {
    value
}

pub trait DebugData: Layout<Frames: Debug> {
    fn list(_this: &Self, _list: &mut DebugList<'_, '_>) {}
}

/// For `assemble`, whose callers have filled every slot.
#[inline(always)]
pub fn unwrap_datum<D>(data: Option<D>) -> D {
    data.expect("state data is prepared before a switch")
}

/// Stores the frame `F` of a script, in any room that it can come to.
pub trait Keeps<F>: Layout {
    fn put(frames: &mut Self::Frames, room: usize, frame: F);
    fn take(frames: &mut Self::Frames, room: usize) -> Option<F>;
}

macro_rules! of_data_and_frames {
    ($($Name:ident: $bound:path;)*) => {$(
        pub trait $Name: Layout<Frames: $bound, Regions: $bound, Stack: $bound> + $bound {}
        impl<L: Layout<Frames: $bound, Regions: $bound, Stack: $bound> + $bound> $Name for L {}
    )*};
}

of_data_and_frames! {
    CloneData: Clone;
    PartialEqData: PartialEq;
    EqData: Eq;
    HashData: Hash;
}

macro_rules! of_all_parts {
    ($($Name:ident: $bound:path;)*) => {$(
        pub trait $Name: Layout<Frames: $bound, Regions: $bound, Stack: $bound, Deferred: $bound> + $bound {}
        impl<L: Layout<Frames: $bound, Regions: $bound, Stack: $bound, Deferred: $bound> + $bound> $Name for L {}
    )*};
}

of_all_parts! {
    SendData: Send;
    SyncData: Sync;
}
