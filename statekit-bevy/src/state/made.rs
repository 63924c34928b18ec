//! The classes of which a state has been made. Bevy has no way to list the components that are classes, and without
//! this a forgotten plugin would show only as objects that never move. Release builds keep no list.

use std::any::{TypeId, type_name};
use std::sync::{PoisonError, RwLock};

static CLASSES: RwLock<Vec<(TypeId, &'static str)>> = RwLock::new(Vec::new());

#[inline]
pub fn note<C>() {
    if cfg!(debug_assertions) && find_class(|class| class == typeid::of::<C>()).is_none() {
        CLASSES.write().unwrap_or_else(PoisonError::into_inner).push((typeid::of::<C>(), type_name::<C>()));
    }
}

/// The name of the first that passes the test.
pub fn find_class(test: impl Fn(TypeId) -> bool) -> Option<&'static str> {
    let classes = CLASSES.read().unwrap_or_else(PoisonError::into_inner);
    classes.iter().find(|(class, _)| test(*class)).map(|(_, name)| *name)
}
