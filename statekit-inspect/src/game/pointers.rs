use std::ops::DerefMut;

use statekit::live::Inspect;

/// An object of a class with the context `Cx`, or any chain of mutable pointers to one, such as `&mut Box<dyn Machine>`.
///
/// `Via` counts the pointers, which keeps the impls apart. The compiler infers it.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be watched with the context `{Cx}`",
    note = "`watch` takes mutable references to objects, and the context of their `update`, or `&mut ()` if it has none"
)]
pub trait LeadsToObject<Cx: ?Sized, Via> {
    /// What is at the end of the chain.
    type Object: Inspect<Cx> + ?Sized;

    /// Follows the chain.
    fn object(this: &mut Self) -> &mut Self::Object;
}

#[diagnostic::do_not_recommend]
impl<T: Inspect<Cx> + ?Sized, Cx: ?Sized> LeadsToObject<Cx, ()> for T {
    type Object = T;

    fn object(this: &mut T) -> &mut T {
        this
    }
}

#[diagnostic::do_not_recommend]
impl<P: DerefMut<Target: LeadsToObject<Cx, Via>>, Cx: ?Sized, Via> LeadsToObject<Cx, (Via,)> for P {
    type Object = <P::Target as LeadsToObject<Cx, Via>>::Object;

    fn object(this: &mut P) -> &mut Self::Object {
        LeadsToObject::object(&mut **this)
    }
}
