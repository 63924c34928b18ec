//! Support for the tests in this package.
