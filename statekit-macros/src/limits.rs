//! The sizes past which a class is refused. `docs/reference.md` states them.

pub const STATES: usize = 4096;
/// Levels of `extends` between states.
pub const STATE_DEPTH: usize = 128;
/// Classes from the root down, the root included.
pub const CLASSES: usize = 32;
pub const FUNCTIONS: usize = 8192;
/// Versions of labels, plus their waits. The runtime keeps a position in 15 bits.
pub const POSITIONS: usize = 30_000;
/// `super` and `global` calls, and blocks: both are numbered in 16 bits.
pub const NUMBERED: usize = 65_000;
pub const BRACKETS: usize = 128;
