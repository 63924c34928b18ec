//! What a class stores in its `State`. A part that the class does not use has the type `()`.

use core::fmt::{Debug, DebugList};

use crate::describe::raw::RawClass;
use crate::guard::Trail;
use crate::script::Label;
use crate::{StateId, Stateful};

/// A class's flat enum: one variant for each state, holding the data of that state and of all it extends.
///
/// Data and timers sit in *slots*. A state's slot is the number of states above it that have the same kind of part, so
/// it is the same throughout its family.
pub trait Layout: Sized {
    type Id: StateId;
    /// The data of any one state.
    type Datum;
    /// Data on its way into or out of the enum, by slot.
    type Inbox: Slots<Self::Datum>;
    type Timers: Timers;
    type Position: Part<u16>;
    type Clock: Part<f32>;
    type Guard: Part<u8>;

    const DESCRIPTION: &'static RawClass;
    /// Whether the class is small enough for each `goto` to get its own copy of the transition.
    const INLINES_GOTO: bool;
    /// By label number. Number 0 is `begin`.
    const LABEL_NAMES: &'static [&'static str] = &[];
    const LABELS: &'static [Label] = &[];

    fn id(this: &Self) -> Self::Id;

    /// The inbox must hold all the data of `id`.
    fn assemble(id: Self::Id, inbox: &mut Self::Inbox) -> Self;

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
    fn default_datum(_key: u16) -> Option<Self::Datum> {
        None
    }

    /// The key of the state whose timer is in `slot` while `id` is current.
    #[inline(always)]
    fn timer_at(_id: Self::Id, _slot: usize) -> Option<u16> {
        None
    }

    /// The position at which the label starts in the state `id`, or 0 if the state has no such label.
    #[inline(always)]
    fn label_start(_id: Self::Id, _label: u16) -> u16 {
        0
    }

    /// `Some` in a class that has a guard.
    fn trail() -> Option<&'static Trail> {
        None
    }
}

pub type Inbox<C> = <<C as Stateful>::__Layout as Layout>::Inbox;

/// Reaches one state's data in a flat enum, which a parent class cannot name.
pub trait Holds<D>: Layout {
    fn get(this: &Self) -> Option<&D>;
    fn get_mut(this: &mut Self) -> Option<&mut D>;
    fn supply(data: D, inbox: &mut Self::Inbox);
}

pub trait Initial: Layout {
    /// Supplies the data of the initial state, and gives its id.
    fn initial(inbox: &mut Self::Inbox) -> Self::Id;
}

pub fn list_datum<D: Debug>(list: &mut DebugList<'_, '_>, data: &D) {
    list.entry(data);
}

pub trait DebugData: Layout {
    fn list(_this: &Self, _list: &mut DebugList<'_, '_>) {}
}

/// For `assemble`, whose callers have filled every slot.
#[inline(always)]
pub fn unwrap_datum<D>(data: Option<D>) -> D {
    data.expect("state data is prepared before a switch")
}

pub trait Slots<D> {
    const EMPTY: Self;
    const LEN: usize;
    fn slot(&mut self, slot: usize) -> &mut Option<D>;
}

impl<D, const N: usize> Slots<D> for [Option<D>; N] {
    const EMPTY: Self = [const { None }; N];
    const LEN: usize = N;

    #[inline(always)]
    fn slot(&mut self, slot: usize) -> &mut Option<D> {
        &mut self[slot]
    }
}

pub trait Timers: Copy + PartialEq + Send + Sync + Unpin {
    const ZERO: Self;
    const LEN: usize;
    fn all(&self) -> &[f32];
    fn all_mut(&mut self) -> &mut [f32];
}

// Not `[f32; 0]`, which would give every `State` the alignment of a float.
impl Timers for () {
    const ZERO: Self = ();
    const LEN: usize = 0;

    fn all(&self) -> &[f32] {
        &[]
    }

    fn all_mut(&mut self) -> &mut [f32] {
        &mut []
    }
}

impl<const N: usize> Timers for [f32; N] {
    const ZERO: Self = [0.0; N];
    const LEN: usize = N;

    #[inline(always)]
    fn all(&self) -> &[f32] {
        self
    }

    #[inline(always)]
    fn all_mut(&mut self) -> &mut [f32] {
        self
    }
}

/// A number, or `()`, which always reads as zero.
pub trait Part<T>: Copy + Send + Sync + Unpin {
    const USED: bool;
    fn new(value: T) -> Self;
    fn get(self) -> T;
}

macro_rules! parts {
    ($($number:ty),*) => {$(
        impl Part<$number> for () {
            const USED: bool = false;

            #[inline(always)]
            fn new(_: $number) {}

            #[inline(always)]
            fn get(self) -> $number {
                0 as $number
            }
        }

        impl Part<$number> for $number {
            const USED: bool = true;

            #[inline(always)]
            fn new(value: $number) -> Self {
                value
            }

            #[inline(always)]
            fn get(self) -> $number {
                self
            }
        }
    )*};
}

parts!(u8, u16, f32);
