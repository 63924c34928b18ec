//! What a class is made of, as constant data.

pub(crate) mod raw;
