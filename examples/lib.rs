//! The classes that several examples share.
