use std::ops::{Deref, DerefMut};

use super::object::Saved;

/// A [`Saved`] object, or any chain of pointers to one.
///
/// It is the bound of [`capture`](crate::save::SaveGame::capture).
///
/// `Via` counts the pointers, which keeps the impls apart: `()` for none, `((),)` for one, and so on. The compiler
/// infers it, so a function that passes objects on only needs a type parameter for it.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be saved",
    note = "a class needs an `#[id]` field, and `Serialize` and `Deserialize` on the data of all its states and on the lasting locals of its scripts",
    note = "an open class also needs `derive(Serialize, Deserialize)` in its `states` attribute"
)]
pub trait LeadsToSaved<Via> {
    /// What is at the end of the chain.
    type Object: Saved + ?Sized;

    /// Follows the chain.
    fn object(this: &Self) -> &Self::Object;
}

/// A [`LeadsToSaved`] whose pointers are all mutable. It is the bound of [`restore`](crate::save::SaveGame::restore).
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be restored",
    note = "`restore` takes mutable references to objects that `capture` takes"
)]
pub trait LeadsToSavedMut<Via>: LeadsToSaved<Via> {
    /// Follows the chain.
    fn object_mut(this: &mut Self) -> &mut Self::Object;
}

impl<T: Saved + ?Sized> LeadsToSaved<()> for T {
    type Object = T;

    fn object(this: &T) -> &T {
        this
    }
}

impl<T: Saved + ?Sized> LeadsToSavedMut<()> for T {
    fn object_mut(this: &mut T) -> &mut T {
        this
    }
}

impl<P: Deref<Target: LeadsToSaved<Via>>, Via> LeadsToSaved<(Via,)> for P {
    type Object = <P::Target as LeadsToSaved<Via>>::Object;

    fn object(this: &P) -> &Self::Object {
        LeadsToSaved::object(&**this)
    }
}

impl<P: DerefMut<Target: LeadsToSavedMut<Via>>, Via> LeadsToSavedMut<(Via,)> for P {
    fn object_mut(this: &mut P) -> &mut Self::Object {
        LeadsToSavedMut::object_mut(&mut **this)
    }
}
