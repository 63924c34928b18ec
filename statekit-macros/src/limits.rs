//! The sizes past which a class is refused. `docs/reference/limits.md` states them.

pub const STATES: usize = 4096;
/// Levels of `extends` between states.
pub const STATE_DEPTH: usize = 128;
/// Classes from the root down, the root included.
pub const CLASSES: usize = 32;
/// Those that one class lists. Each takes one level of the compiler's `recursion_limit`.
pub const PARTS: usize = 64;
pub const FUNCTIONS: usize = 8192;
/// Versions of labels and latent functions, plus their waits. The runtime keeps a position in 15 bits.
pub const POSITIONS: usize = 30_000;
/// `super` and `global` calls, and blocks: both are numbered in 16 bits.
pub const NUMBERED: usize = 65_000;
pub const REGIONS: usize = 31;
/// The most that `stack` can be.
pub const STACK: usize = 64;
/// Latent calls, one inside the other.
pub const CALL_DEPTH: usize = 32;
/// The locals that a script keeps at one wait.
pub const FRAME: usize = 64;

// syn parses, prints and drops by recursion, so these keep it off the end of the stack.
pub const BRACKETS: usize = 128;
/// Operators that can nest with no brackets, such as `&` and `<`, in one type or expression.
pub const NESTING_OPERATORS: usize = 256;
/// Tokens in one type or expression, not counting those in brackets, and `else`s in one statement.
pub const CHAIN: usize = 2048;

pub fn exceeded(size: usize, what: &str, limit: usize) -> String {
    format!("this class has {size} {what}, counting its parents, and the limit is {limit}; split it up")
}
