use std::fmt::Display;
use std::format;
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};
use std::prelude::rust_2024::*;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::check::{Check, Refusal};
use crate::state::field::Identified;
use crate::{Id, State, StateId, Stateful};

/// An object that a [`SaveGame`](super::SaveGame) can hold.
///
/// Every class has it that has an `#[id]` field and whose state data is `Serialize` and `Deserialize`; it cannot be
/// implemented by hand. Use `dyn Saved` for objects of mixed classes, or make it a supertrait of a trait of your own.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be saved",
    note = "a class needs an `#[id]` field, and `Serialize` and `Deserialize` on the data of all its states",
    note = "an open class also needs `derive(Serialize, Deserialize)` in its `states` attribute"
)]
pub trait Saved {
    #[doc(hidden)]
    fn __id(&self) -> &dyn Display;

    #[doc(hidden)]
    fn __class(&self) -> &'static str;

    /// Appends the state as JSON.
    #[doc(hidden)]
    fn __save(&self, json: &mut Vec<u8>) -> Result<(), Refusal>;

    /// Reads a state, and leaves the object alone until the result is called.
    #[doc(hidden)]
    fn __load(&mut self, json: &str) -> Result<Box<dyn FnOnce() + '_>, String>;
}

impl<C: Stateful + Identified> Saved for C
where
    State<C>: Serialize + DeserializeOwned,
{
    fn __id(&self) -> &dyn Display {
        C::object_id(self)
    }

    fn __class(&self) -> &'static str {
        Id::<C>::__CATALOG.class
    }

    fn __save(&self, json: &mut Vec<u8>) -> Result<(), Refusal> {
        self.state().serialize(Check::STATE)?;
        serde_json::to_writer(json, self.state()).map_err(serde::ser::Error::custom)
    }

    fn __load(&mut self, json: &str) -> Result<Box<dyn FnOnce() + '_>, String> {
        let state = serde_json::from_str(json).map_err(|error| explain::<State<C>>(json, &error))?;
        Ok(Box::new(move || *C::__state_mut(self) = state))
    }
}

/// Swaps the error's line and column, which are not the file's, for the path of the field. Tracking that path is slow,
/// so it takes a second read.
#[cold]
fn explain<T: DeserializeOwned>(json: &str, error: &serde_json::Error) -> String {
    let message = error.to_string();
    let message = message.trim_end_matches(&format!(" at line {} column {}", error.line(), error.column()));
    match serde_path_to_error::deserialize::<_, T>(&mut serde_json::Deserializer::from_str(json)) {
        Err(tracked) if tracked.path().iter().len() > 1 => format!("in `{}`: {message}", tracked.path()),
        _ => message.into(),
    }
}

/// A [`Saved`] object, or any chain of pointers to one. `Via` spells out the chain, which keeps the impls apart.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be saved",
    note = "a class needs an `#[id]` field, and `Serialize` and `Deserialize` on the data of all its states",
    note = "an open class also needs `derive(Serialize, Deserialize)` in its `states` attribute"
)]
pub trait LeadsToSaved<Via> {
    type Object: Saved + ?Sized;
    fn object(this: &Self) -> &Self::Object;
}

#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be restored",
    note = "`restore` takes mutable references to objects that `capture` takes"
)]
pub trait LeadsToSavedMut<Via>: LeadsToSaved<Via> {
    fn object_mut(this: &mut Self) -> &mut Self::Object;
}

pub struct Itself;
pub struct Pointer<Via>(PhantomData<Via>);

impl<T: Saved + ?Sized> LeadsToSaved<Itself> for T {
    type Object = T;

    fn object(this: &T) -> &T {
        this
    }
}

impl<T: Saved + ?Sized> LeadsToSavedMut<Itself> for T {
    fn object_mut(this: &mut T) -> &mut T {
        this
    }
}

impl<P: Deref<Target: LeadsToSaved<Via>>, Via> LeadsToSaved<Pointer<Via>> for P {
    type Object = <P::Target as LeadsToSaved<Via>>::Object;

    fn object(this: &P) -> &Self::Object {
        LeadsToSaved::object(&**this)
    }
}

impl<P: DerefMut<Target: LeadsToSavedMut<Via>>, Via> LeadsToSavedMut<Pointer<Via>> for P {
    fn object_mut(this: &mut P) -> &mut Self::Object {
        LeadsToSavedMut::object_mut(&mut **this)
    }
}
