//! Objects whose class is known only at run time, and the casts that find it again.
//!
//! `Any` gives back only a sized type. So each class also has, for each class trait in its chain, a [`Cast`] from
//! itself to that trait. The type of a `Cast` does not name the class, and so can be asked for.

use core::any::{Any, TypeId};

use crate::id::StateId;
use crate::state::class::{Id, Stateful};

/// An object of any class that borrows nothing.
pub trait AnyObject: Any {
    /// The name of its real class.
    fn class_name(&self) -> &'static str;

    /// The [`Cast`] to the class trait of the class at this level of its chain, where the root's is 0.
    #[doc(hidden)]
    fn class_trait(&self, level: usize) -> &'static dyn Any;
}

impl<C: Stateful + 'static> AnyObject for C {
    fn class_name(&self) -> &'static str {
        class_name::<C>()
    }

    #[inline]
    fn class_trait(&self, level: usize) -> &'static dyn Any {
        C::__class_trait(level)
    }
}

pub fn class_name<C: Stateful>() -> &'static str {
    Id::<C>::__CATALOG.class
}

pub fn is_in<C: Stateful>(object: &C, family: u16) -> bool {
    object.state().is_in(family)
}

/// Leads from the objects of one class to its `dyn` class trait `T`.
pub struct Cast<T: ?Sized> {
    pub shared: fn(&dyn Any) -> Option<&T>,
    pub exclusive: fn(&mut dyn Any) -> Option<&mut T>,
}

impl<T: ?Sized + 'static> Cast<T> {
    /// `level` is that of the class whose trait `T` is.
    #[inline]
    pub fn of(object: &dyn AnyObject, level: usize) -> Option<&'static Self> {
        object.class_trait(level).downcast_ref()
    }
}

/// [`AnyObject::class_trait`] for one class.
pub type ClassTraits = fn(usize) -> &'static dyn Any;

/// What an object can be asked for as: a class, or a `dyn` class trait. Only the macro implements this.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is neither a class nor a `dyn` class trait",
    note = "name a class, as in `Door`, or the trait of an open class or a subclass, as in `dyn MonsterClass`"
)]
pub trait Object: 'static {
    #[doc(hidden)]
    fn __includes(class: TypeId, traits: ClassTraits) -> bool;

    #[doc(hidden)]
    fn __erased(this: &mut Self) -> &mut dyn AnyObject;

    #[doc(hidden)]
    fn __cast(object: &dyn AnyObject) -> Option<&Self>;

    #[doc(hidden)]
    fn __cast_mut(object: &mut dyn AnyObject) -> Option<&mut Self>;
}

#[diagnostic::do_not_recommend]
impl<C: Stateful + 'static> Object for C {
    fn __includes(class: TypeId, _: ClassTraits) -> bool {
        class == TypeId::of::<C>()
    }

    #[inline]
    fn __erased(this: &mut Self) -> &mut dyn AnyObject {
        this
    }

    #[inline]
    fn __cast(object: &dyn AnyObject) -> Option<&Self> {
        <dyn Any>::downcast_ref(object)
    }

    #[inline]
    fn __cast_mut(object: &mut dyn AnyObject) -> Option<&mut Self> {
        <dyn Any>::downcast_mut(object)
    }
}

/// What the hidden methods of a class trait do in a mock.
#[cold]
#[track_caller]
pub fn implemented_by_hand() -> ! {
    panic!("this needs an object of a class, and the class trait is implemented by hand here")
}
