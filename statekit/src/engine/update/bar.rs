//! What keeps an automatic transition from being taken.

/// Why a candidate is not taken, whether it holds or not. A `u16` is the key of a state unless it says otherwise.
#[derive(Clone, Copy, PartialEq)]
#[cfg_attr(not(feature = "inspect"), allow(dead_code, reason = "only `explain` reads the numbers"))]
pub enum Bar {
    AlreadyIn(u16),
    PausedIn(u16),
    /// It is global, and this region is not live.
    RegionNotLive(u16),
    Uninterruptible(u16),
    /// By this block.
    Ignored(u16),
    /// It is no candidate in this state.
    Replaced,
    Disabled,
    NothingPaused,
    TargetPaused,
    StackFull,
    /// The line that it would move has made its transition in this update.
    LineHasMoved,
    /// The `after` of this family goes first.
    Overdue(u16),
    /// So does this one's, which fell due earlier and is asked on this line.
    Earlier {
        family: u16,
        line: usize,
    },
    /// The condition with this number would undo it.
    Undone(usize),
    /// This region has answered the same test.
    Answered(u16),
}
