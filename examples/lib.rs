//! The classes that several examples share.

pub mod adventure {
    pub mod classes;
    pub mod properties;
}
pub mod classes {
    pub mod doors;
    pub mod enemies;
    pub mod monsters;
}
pub mod point;
