//! The lasting locals of the scripts that are waiting.
//!
//! A *frame* is the locals that one script keeps at one wait. The frames of a chain of calls fill *rooms* from
//! the first on, and a script that keeps nothing takes none. All that can stand in one room share its bytes.

pub trait Frames {
    const EMPTY: Self;
    const USED: bool;
    /// How many rooms are filled.
    fn count(&self) -> usize;
    fn is_filled(&self, room: usize) -> bool;
    /// Swaps the frames in this room and in all deeper ones.
    fn swap_from(&mut self, room: usize, other: &mut Self);
}

impl Frames for () {
    const EMPTY: Self = ();
    const USED: bool = false;

    fn count(&self) -> usize {
        0
    }

    fn is_filled(&self, _: usize) -> bool {
        false
    }

    #[inline(always)]
    fn swap_from(&mut self, _: usize, _: &mut Self) {}
}

/// The frame in one room, which is an enum of those that can be there, and the frames of what it calls.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Stacked<F, Deeper> {
    // First, so that a callee's locals are dropped before its caller's.
    pub deeper: Deeper,
    pub frame: Option<F>,
}

impl<F, Deeper: Frames> Frames for Stacked<F, Deeper> {
    const EMPTY: Self = Self { deeper: Deeper::EMPTY, frame: None };
    const USED: bool = true;

    fn count(&self) -> usize {
        usize::from(self.frame.is_some()) + self.deeper.count()
    }

    fn is_filled(&self, room: usize) -> bool {
        room.checked_sub(1).map_or(self.frame.is_some(), |room| self.deeper.is_filled(room))
    }

    #[inline]
    fn swap_from(&mut self, room: usize, other: &mut Self) {
        match room.checked_sub(1) {
            Some(room) => self.deeper.swap_from(room, &mut other.deeper),
            None => core::mem::swap(self, other),
        }
    }
}

impl<F: core::fmt::Debug, Deeper: core::fmt::Debug + Frames> core::fmt::Debug for Stacked<F, Deeper> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        self.frame.iter().try_for_each(|frame| frame.fmt(f))?;
        if self.deeper.count() > 0 {
            f.write_str(if self.frame.is_some() { " > " } else { "" })?;
            self.deeper.fmt(f)?;
        }
        Ok(())
    }
}

/// The last field of a frame. Its byte fits in padding where there is any, and its unused values serve as the tag of
/// the enums around the frame. `P` names the frame's generic parameters.
#[repr(u8)]
pub enum Tag<P> {
    New(core::marker::PhantomData<P>),
}

impl<P> Tag<P> {
    pub const IT: Self = Self::New(core::marker::PhantomData);
}

/// Where a running script stands among its callers.
#[derive(Clone, Copy)]
pub struct Depth {
    pub(crate) calls: usize,
    /// How many of the callers keep a frame.
    pub(crate) room: usize,
}

impl Depth {
    pub const LABEL: Self = Self { calls: 0, room: 0 };

    /// That of a function which is called at a wait.
    #[inline(always)]
    pub const fn below(self, wait_has_frame: bool) -> Self {
        Self { calls: self.calls + 1, room: self.room + wait_has_frame as usize }
    }
}
