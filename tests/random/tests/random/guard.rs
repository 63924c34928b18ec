//! A value that tells when it is dropped.

use std::cell::RefCell;

use serde::{Deserialize, Serialize};

thread_local!(static DROPPED: RefCell<Vec<u32>> = const { RefCell::new(Vec::new()) });

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Guard(pub u32);

impl Guard {
    /// Those that have been dropped since the last call, in order.
    pub fn take_dropped() -> Vec<u32> {
        DROPPED.take()
    }
}

impl Drop for Guard {
    fn drop(&mut self) {
        DROPPED.with_borrow_mut(|dropped| dropped.push(self.0));
    }
}
