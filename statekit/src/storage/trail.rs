use core::sync::atomic::AtomicU16;

pub(crate) const MAX_NESTING: u8 = 64;
/// Below this value a `goto` has nothing to look into, so the usual case costs one comparison.
pub(crate) const WATCHED: u8 = 32;

/// The targets of the deepest transitions, kept only to name them in a panic. The object has no room for them, so
/// each class has one trail: two of its objects that run away at the same instant may mix their messages.
pub struct Trail(pub(crate) [AtomicU16; (MAX_NESTING - WATCHED) as usize]);

impl Trail {
    #[expect(clippy::new_without_default, reason = "only ever made in a static")]
    pub const fn new() -> Self {
        Self([const { AtomicU16::new(0) }; (MAX_NESTING - WATCHED) as usize])
    }
}
