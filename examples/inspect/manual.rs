//! Runs the code samples of the pages that use the inspector as doctests.
#![cfg(doctest)]

#[doc = include_str!("../../docs/inspector.md")]
mod inspector {}

#[doc = include_str!("../../docs/tutorial.md")]
mod tutorial {}
