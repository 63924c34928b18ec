//! What a class stores in its `State`. A part that the class does not use has the type `()`.

pub mod alarm;
pub mod authored;
pub(crate) mod bits;
pub mod clock;
pub mod code;
pub mod counter;
pub mod data;
mod deferred;
pub mod frames;
pub mod layout;
pub mod line;
pub mod manner;
pub mod many;
pub mod marks;
pub(crate) mod members;
pub mod part;
pub mod pool;
#[cfg(feature = "host")]
pub mod references;
/// With no engine, nothing is asked of a class's types.
#[cfg(not(feature = "host"))]
pub mod references {
    #[allow(unnameable_types, reason = "it asks for nothing")]
    pub trait HoldsReferences {}

    impl<T> HoldsReferences for T {}
}
#[cfg(feature = "serde")]
pub mod stored;
pub mod trail;
pub mod tree;
