use core::fmt::{self, Display};

/// What a transition does to the stack. It displays as `goto`, `push`, `replace` or `pop`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Way {
    /// Leaves the current state, and every paused one unless it stays in the family that was pushed.
    Goto,
    /// Pauses the current state.
    Push,
    /// Leaves the current state, and keeps the paused ones.
    Replace,
    /// Leaves the current state and resumes the last paused one.
    Pop,
}

impl Way {
    #[inline]
    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::Goto => "goto",
            Self::Push => "push",
            Self::Replace => "replace",
            Self::Pop => "pop",
        }
    }
}

impl Display for Way {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.word())
    }
}
