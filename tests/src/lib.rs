//! Support for the tests in this package.

#[cfg(doctest)]
mod manual;
