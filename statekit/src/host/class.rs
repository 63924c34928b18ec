//! Classes and objects, for code that does not know which they are.

use core::any::TypeId;
use core::hash::{Hash, Hasher};

use crate::object::{AnyObject, ClassTraits, Object};
use crate::state::class::Stateful;

/// A class as a value.
#[derive(Clone, Copy, Debug)]
pub struct ClassInfo {
    id: TypeId,
    traits: ClassTraits,
}

impl ClassInfo {
    /// That of the class `C`.
    pub fn of<C: Stateful + 'static>() -> Self {
        Self { id: TypeId::of::<C>(), traits: C::__class_trait }
    }

    /// Whether `T` is the class, or the `dyn` class trait of the class or of a parent.
    pub fn is<T: Object + ?Sized>(self) -> bool {
        T::__includes(self.id, self.traits)
    }
}

impl PartialEq for ClassInfo {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl Eq for ClassInfo {}

impl Hash for ClassInfo {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.id.hash(hasher);
    }
}

/// The object as a `T`, if its class [is](ClassInfo::is) one.
pub fn cast<T: Object + ?Sized>(object: &dyn AnyObject) -> Option<&T> {
    T::__cast(object)
}

/// Like [`cast`], but mutable.
pub fn cast_mut<T: Object + ?Sized>(object: &mut dyn AnyObject) -> Option<&mut T> {
    T::__cast_mut(object)
}
