//! A value that counts how often it is made and dropped.

use std::cell::Cell;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Census {
    pub made: u32,
    pub dropped: u32,
}

thread_local! {
    static MADE: Cell<u32> = const { Cell::new(0) };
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
