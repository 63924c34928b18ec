use std::fmt::Display;
use std::format;
use std::marker::PhantomData;
use std::prelude::rust_2024::*;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::fields;
use super::json::{self, Misfit, Reading};
use super::level::Entry;
use crate::id::StateId;
use crate::meta::catalog::Catalog;
use crate::meta::notice::Notice;
use crate::state::class::{Id, State, Stateful};
use crate::state::saved::{SavedById, SavedFields};
#[cfg(feature = "host")]
use crate::storage::references::References;

/// An object that a [`SaveGame`](crate::save::SaveGame) can hold.
///
/// Every class has it that has an `#[id]` field and whose state data and `#[saved]` fields are `Serialize` and
/// `Deserialize`; it cannot be implemented by hand. So has the `dyn` class trait of an open class that promises both. Use
/// `dyn Saved` for objects of mixed classes, or make it a supertrait of a trait of your own.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be saved",
    note = "a class needs an `#[id]` field, and `Serialize` and `Deserialize` on the data of all its states and on the lasting locals of its scripts",
    note = "an open class also needs `derive(Serialize, Deserialize)` in its `states` attribute"
)]
pub trait Saved {
    #[doc(hidden)]
    fn __id(&self) -> &dyn Display;

    #[doc(hidden)]
    fn __contents(&self) -> &dyn Contents;

    #[doc(hidden)]
    fn __contents_mut(&mut self) -> &mut dyn Contents;
}

impl<C: Stateful + SavedById> Saved for C
where
    State<C>: Serialize + DeserializeOwned,
{
    fn __id(&self) -> &dyn Display {
        C::object_id(self)
    }

    #[inline]
    fn __contents(&self) -> &dyn Contents {
        self
    }

    #[inline]
    fn __contents_mut(&mut self) -> &mut dyn Contents {
        self
    }
}

/// What a save keeps of an object, apart from its id.
pub trait Contents {
    fn catalog(&self) -> &'static Catalog;

    /// Appends the state and then the fields as JSON, and tells where the fields start. Fails if they would not load.
    fn append_to(&self, text: &mut Vec<u8>) -> Result<usize, String>;

    /// Reads what was saved, and leaves the object alone until the result is called.
    fn read_entry(&mut self, entry: Entry<'_>, reading: &mut Reading) -> Result<Box<dyn FnOnce() + '_>, String>;

    #[cfg(feature = "host")]
    fn map_saved_references(&mut self, _references: &mut References<'_>) {}

    #[cfg(feature = "host")]
    fn check_numbers(&self, _check: json::NumberCheck) -> Result<(), String> {
        Ok(())
    }
}

impl<C: Stateful + SavedFields> Contents for C
where
    State<C>: Serialize + DeserializeOwned,
{
    fn catalog(&self) -> &'static Catalog {
        Id::<C>::__CATALOG
    }

    fn append_to(&self, text: &mut Vec<u8>) -> Result<usize, String> {
        let state_start = text.len();
        json::append(text, self.state()).map_err(explain)?;
        let fields_start = text.len();
        fields::append(text, self)?;

        // A bare name holds nothing of the user's own.
        if text[state_start] != b'"' || fields_start < text.len() {
            let json = str::from_utf8(&text[state_start..]).map_err(|error| error.to_string())?;
            let (state, fields) = json.split_at(fields_start - state_start);
            let reading = &mut Reading::default();
            let read_back = read_state::<C>(state, reading).and_then(|_| fields::read::<C>(fields, reading));
            let reason = read_back.err().or_else(|| reading.adjustments.pop());
            reason.map_or(Ok(()), |reason| Err(format!("it would not load: {reason}")))?;
        }
        Ok(fields_start)
    }

    fn read_entry(&mut self, entry: Entry<'_>, reading: &mut Reading) -> Result<Box<dyn FnOnce() + '_>, String> {
        check_class::<C>(entry.class)?;
        let state = read_state::<C>(entry.state, reading)?;
        let assignments = fields::read::<C>(entry.fields, reading)?;
        Ok(Box::new(move || {
            *C::__state_mut(self) = state;
            C::__notify(self, Notice::Restored);
            assignments.into_iter().for_each(|assign| assign(self));
        }))
    }

    #[cfg(feature = "host")]
    fn map_saved_references(&mut self, references: &mut References<'_>) {
        crate::state::references::map_references(C::__state_mut(self), references);
        SavedFields::map_references(self, references);
    }

    #[cfg(feature = "host")]
    fn check_numbers(&self, check: json::NumberCheck) -> Result<(), String> {
        json::survey(self.state(), check).map_err(explain)?;
        fields::check_numbers(self, check)
    }
}

/// Stands for an object behind a `dyn` class trait whose real class has a `#[saved]` field that cannot be saved.
pub struct Unsavable<C>(PhantomData<C>);

impl<C: Stateful> Unsavable<C> {
    pub fn of<'a>() -> &'a mut dyn Contents
    where
        C: 'a,
    {
        // It has no size, so nothing leaks.
        Box::leak(Box::new(Self(PhantomData)))
    }

    fn reason() -> String {
        format!("a `#[saved]` field of `{}` lacks `Serialize` or `Deserialize`", Id::<C>::__CATALOG.class)
    }
}

impl<C: Stateful> Contents for Unsavable<C> {
    fn catalog(&self) -> &'static Catalog {
        Id::<C>::__CATALOG
    }

    fn append_to(&self, _: &mut Vec<u8>) -> Result<usize, String> {
        Err(Self::reason())
    }

    fn read_entry(&mut self, _: Entry<'_>, _: &mut Reading) -> Result<Box<dyn FnOnce() + '_>, String> {
        Err(Self::reason())
    }
}

/// Fails unless `C` opens objects that were saved under this class name.
pub fn check_class<C: Stateful>(saved: &str) -> Result<(), String> {
    let catalog = Id::<C>::__CATALOG;
    if catalog.is_class(saved) {
        return Ok(());
    }
    Err(format!("its class is `{}`, but it was saved as `{saved}`", catalog.class))
}

pub fn read_state<C: Stateful>(state: &str, reading: &mut Reading) -> Result<State<C>, String>
where
    State<C>: DeserializeOwned,
{
    reading.parse(state).map_err(explain)
}

fn explain(misfit: Misfit) -> String {
    if misfit.path.iter().len() <= 1 { misfit.reason } else { misfit.message("") }
}
