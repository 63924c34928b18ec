//! Runs the code samples of the pages that use the inspector as doctests.
#![cfg(doctest)]

#[doc = include_str!("../../docs/guide/inspector.md")]
mod guide {}

#[doc = include_str!("../../docs/reference/inspector.md")]
mod reference {}
