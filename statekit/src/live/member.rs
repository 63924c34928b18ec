use core::fmt::{self, Debug};

use super::parts::{Parts, Position, Seat};
use crate::describe::StateInfo;

/// A state that an object is in, or has paused, with its data and its code.
#[derive(Clone, Copy)]
pub struct Member<'a> {
    pub(super) state: StateInfo,
    pub(super) is_paused: bool,
    pub(super) seat: Seat,
    pub(super) parts: &'a dyn Parts,
}

impl<'a> Member<'a> {
    /// The state. Its [`region`](StateInfo::region) tells which line it is on.
    #[inline]
    pub fn state(self) -> StateInfo {
        self.state
    }

    /// The name of the state that a designer's table has added, if it is in one.
    #[inline]
    pub fn authored(self) -> Option<&'a str> {
        self.parts.authored(self.seat)
    }

    /// Whether it is on the stack, or in a region whose host is.
    #[inline]
    pub fn is_paused(self) -> bool {
        self.is_paused
    }

    /// The data of its families, outermost first, or `None` for data that is not `Debug`.
    ///
    /// Where several states on a stack share a family, the highest has its data.
    pub fn data(self) -> impl Iterator<Item = (StateInfo, Option<&'a dyn Debug>)> {
        let data = (0..).map_while(move |place| self.parts.datum(self.seat, place));
        data.map(move |(key, data)| (self.state.class.state_at(key), data))
    }

    /// The seconds that the `after` of each of its families has counted, outermost first.
    pub fn afters(self) -> impl Iterator<Item = (StateInfo, f32)> {
        let afters = (0..).map_while(move |slot| self.parts.after(self.seat, slot));
        afters.map(move |(key, elapsed)| (self.state.class.state_at(key), elapsed))
    }

    /// Where its label waits, and then each latent function that the one before is waiting for. There are none if it
    /// has no code left to run.
    pub fn code(self) -> impl Iterator<Item = Wait> {
        let positions = (0..).map_while(move |depth| self.parts.position(self.seat, depth));
        positions.map(|Position { script, position, elapsed, event, source: (file, line) }| Wait {
            script: script.name,
            number: position - script.start,
            elapsed,
            event: event.map(|(name, _)| name),
            is_called: event.is_some_and(|(_, is_called)| is_called),
            file,
            line,
        })
    }

    /// The lasting locals of its code, if there are any now and all of the class's are `Debug`.
    pub fn locals(self) -> Option<&'a dyn Debug> {
        self.parts.locals(self.seat)
    }
}

impl Debug for Member<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Member({})", self.state.name())
    }
}

/// Where a label or a latent function stands.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Wait {
    /// The name of the label or function.
    pub script: &'static str,
    /// Which of its waits, counted from 1 in source order. 0 is its start.
    pub number: u16,
    /// The seconds that a `sleep` or a `within` has counted.
    pub elapsed: Option<f32>,
    /// The function that a `called!` waits for.
    pub event: Option<&'static str>,
    /// Whether that has been called, so that the wait ends when the code next runs.
    pub is_called: bool,
    /// The source file, as `file!` gives it.
    pub file: &'static str,
    /// The line of the `await`, or of the function.
    pub line: u32,
}
