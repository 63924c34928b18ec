//! The rules of parts.
//!
//! The blocks of a class's *own* part are the class's, and merge with its others. A *shared* part has blocks of its
//! own, which come after the class's in the lookup order. Either belongs to the class's level of the shape.

pub mod listing;
pub mod needs;
pub mod privacy;
pub mod settling;
