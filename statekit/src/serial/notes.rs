//! What passes between a `SaveGame` or a table and the load of a `State`, beside the value.
//!
//! `Deserialize` takes no arguments, and a `State` may lie deep inside a user's own type, so the thread holds these. In
//! plain serde there are none: nothing is reported, and no label starts again that is not marked so.

use core::fmt::Arguments;

#[cfg(feature = "save")]
pub use self::kept::{Notes, taking};

/// The load has dropped something, or started it again.
pub fn adjusted(_reason: Arguments<'_>) {
    #[cfg(feature = "save")]
    kept::with(|notes| notes.adjustments.push(std::fmt::format(_reason)));
}

pub fn may_restart_any_label() -> bool {
    #[cfg(feature = "save")]
    return kept::with(|notes| notes.restarts_any_label).unwrap_or(false);
    #[cfg(not(feature = "save"))]
    false
}

/// There a label that is not found is a typo, and not one that a patch has removed.
pub fn is_in_a_table() -> bool {
    #[cfg(feature = "save")]
    return kept::with(|notes| notes.is_in_a_table).unwrap_or(false);
    #[cfg(not(feature = "save"))]
    false
}

/// One local of all that a load comes to.
pub struct Attempt(#[cfg(feature = "save")] usize);

impl Attempt {
    /// `None` if an earlier try of this load could not read it. A format cannot go on after an error.
    pub fn next() -> Option<Self> {
        #[cfg(feature = "save")]
        return kept::with(Notes::next_local).unwrap_or(Some(0)).map(Self);
        #[cfg(not(feature = "save"))]
        Some(Self())
    }

    pub fn failed(self) {
        // The innermost one is at fault, if a local holds a `State`.
        #[cfg(feature = "save")]
        kept::with(|notes| _ = notes.failed_local.get_or_insert(self.0));
    }
}

#[cfg(feature = "save")]
mod kept {
    use std::cell::RefCell;
    use std::prelude::rust_2024::*;

    #[derive(Default)]
    pub struct Notes {
        pub restarts_any_label: bool,
        pub is_in_a_table: bool,
        /// By their place among all locals of the load.
        pub unreadable_locals: Vec<usize>,
        pub failed_local: Option<usize>,
        pub adjustments: Vec<String>,
        pub locals_met: usize,
    }

    impl Notes {
        pub(super) fn next_local(&mut self) -> Option<usize> {
            self.locals_met += 1;
            Some(self.locals_met).filter(|local| !self.unreadable_locals.contains(local))
        }
    }

    std::thread_local! {
        static NOTES: RefCell<Option<Notes>> = const { RefCell::new(None) };
    }

    pub(super) fn with<T>(use_notes: impl FnOnce(&mut Notes) -> T) -> Option<T> {
        NOTES.with_borrow_mut(|notes| notes.as_mut().map(use_notes))
    }

    /// Has every load inside `load` use these notes.
    pub fn taking<T>(notes: Notes, load: impl FnOnce() -> T) -> (T, Notes) {
        /// Also after a panic.
        struct PutBack(Option<Notes>);

        impl Drop for PutBack {
            fn drop(&mut self) {
                NOTES.set(self.0.take());
            }
        }

        let _outer = PutBack(NOTES.replace(Some(notes)));
        (load(), NOTES.take().unwrap_or_default())
    }
}
