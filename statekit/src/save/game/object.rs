use std::fmt::Display;
use std::format;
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
use crate::state::saved::SavedFields;

/// An object that a [`SaveGame`](crate::save::SaveGame) can hold.
///
/// Every class has it that has an `#[id]` field and whose state data and `#[saved]` fields are `Serialize` and
/// `Deserialize`; it cannot be implemented by hand. Use `dyn Saved` for objects of mixed classes, or make it a
/// supertrait of a trait of your own.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be saved",
    note = "a class needs an `#[id]` field, and `Serialize` and `Deserialize` on the data of all its states and on the lasting locals of its scripts",
    note = "an open class also needs `derive(Serialize, Deserialize)` in its `states` attribute"
)]
pub trait Saved {
    #[doc(hidden)]
    fn __id(&self) -> &dyn Display;

    #[doc(hidden)]
    fn __catalog(&self) -> &'static Catalog;

    /// Appends the state and then the fields as JSON, and tells where the fields start. Fails if they would not load.
    #[doc(hidden)]
    fn __save(&self, text: &mut Vec<u8>) -> Result<usize, String>;

    /// Reads what was saved, and leaves the object alone until the result is called.
    #[doc(hidden)]
    fn __load(&mut self, entry: Entry<'_>, reading: &mut Reading) -> Result<Box<dyn FnOnce() + '_>, String>;
}

impl<C: Stateful + SavedFields> Saved for C
where
    State<C>: Serialize + DeserializeOwned,
{
    fn __id(&self) -> &dyn Display {
        C::object_id(self)
    }

    fn __catalog(&self) -> &'static Catalog {
        Id::<C>::__CATALOG
    }

    fn __save(&self, text: &mut Vec<u8>) -> Result<usize, String> {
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

    fn __load(&mut self, entry: Entry<'_>, reading: &mut Reading) -> Result<Box<dyn FnOnce() + '_>, String> {
        check_class::<C>(entry.class)?;
        let state = read_state::<C>(entry.state, reading)?;
        let assignments = fields::read::<C>(entry.fields, reading)?;
        Ok(Box::new(move || {
            *C::__state_mut(self) = state;
            C::__notify(self, Notice::Restored);
            assignments.into_iter().for_each(|assign| assign(self));
        }))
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
    if misfit.path.iter().len() <= 1 { misfit.reason } else { format!("in {}", misfit.message("")) }
}
