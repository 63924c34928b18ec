//! A value that counts how often it is made and dropped, and one that tells when it is dropped.

use std::cell::{Cell, RefCell};

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Census {
    pub made: u32,
    pub dropped: u32,
}

thread_local! {
    static MADE: Cell<u32> = const { Cell::new(0) };
    static DROPPED_GUARDS: RefCell<Vec<u32>> = const { RefCell::new(Vec::new()) };
    static DROPPED: Cell<u32> = const { Cell::new(0) };
}

impl Census {
    pub fn during(work: impl FnOnce()) -> Self {
        let (made, dropped) = (MADE.get(), DROPPED.get());
        work();
        Self { made: MADE.get() - made, dropped: DROPPED.get() - dropped }
    }
}

#[derive(Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "u32", into = "u32")]
pub struct Token(u32);

impl From<u32> for Token {
    fn from(name: u32) -> Self {
        MADE.set(MADE.get() + 1);
        Self(name)
    }
}

impl From<Token> for u32 {
    fn from(token: Token) -> Self {
        token.0
    }
}

impl Clone for Token {
    fn clone(&self) -> Self {
        Self::from(self.0)
    }
}

impl Drop for Token {
    fn drop(&mut self) {
        DROPPED.set(DROPPED.get() + 1);
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Guard(pub u32);

impl Guard {
    /// Those that have been dropped since the last call, in order.
    pub fn take_dropped() -> Vec<u32> {
        DROPPED_GUARDS.take()
    }
}

impl Drop for Guard {
    fn drop(&mut self) {
        DROPPED_GUARDS.with_borrow_mut(|dropped| dropped.push(self.0));
    }
}
