//! The lasting locals of the scripts that are waiting.
//!
//! A *frame* is the locals that one script keeps at one wait. Each depth of calls has room for one frame, so all that
//! can stand at that depth share it.

pub trait Frames {
    const EMPTY: Self;
    const USED: bool;
    fn has_frame(&self, depth: usize) -> bool;
}

impl Frames for () {
    const EMPTY: Self = ();
    const USED: bool = false;

    fn has_frame(&self, _: usize) -> bool {
        false
    }
}

/// The frame at one depth, which is an enum of those that can be there, and the frames of what it calls.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Stacked<F, Deeper> {
    // First, so that a callee's locals are dropped before its caller's.
    pub deeper: Deeper,
    pub frame: Option<F>,
}

impl<F, Deeper: Frames> Frames for Stacked<F, Deeper> {
    const EMPTY: Self = Self { deeper: Deeper::EMPTY, frame: None };
    const USED: bool = true;

    fn has_frame(&self, depth: usize) -> bool {
        depth.checked_sub(1).map_or(self.frame.is_some(), |depth| self.deeper.has_frame(depth))
    }
}

impl<F: core::fmt::Debug, Deeper: core::fmt::Debug + Frames> core::fmt::Debug for Stacked<F, Deeper> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        match &self.frame {
            Some(frame) => frame.fmt(f)?,
            None => f.write_str("{}")?,
        }
        if Deeper::USED {
            f.write_str(" > ")?;
            self.deeper.fmt(f)?;
        }
        Ok(())
    }
}
