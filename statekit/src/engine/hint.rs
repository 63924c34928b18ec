/// Tells the optimizer that the path is seldom taken, as `hint::cold_path` does in Rust 1.95.
#[cold]
#[inline]
pub(crate) fn rarely() {}
