use std::collections::BTreeMap;
use std::fmt::Display;
use std::format;
use std::prelude::rust_2024::*;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::value::{RawValue, to_raw_value};

use super::{fields, json};
use crate::id::StateId;
use crate::meta::catalog::Catalog;
use crate::meta::notice::Notice;
use crate::serial::keys::chain_label;
use crate::state::class::State;
use crate::state::class::{Id, Stateful};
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
    fn __class(&self) -> &'static str;

    /// Appends the state and then the fields as JSON, and tells where the fields start.
    #[doc(hidden)]
    fn __save(&self, text: &mut Vec<u8>) -> Result<usize, String>;

    /// Reads what was saved, and leaves the object alone until the result is called.
    #[doc(hidden)]
    fn __load(&mut self, class: &str, state: &str, fields: &str) -> Result<Box<dyn FnOnce() + '_>, String>;
}

impl<C: Stateful + SavedFields> Saved for C
where
    State<C>: Serialize + DeserializeOwned,
{
    fn __id(&self) -> &dyn Display {
        C::object_id(self)
    }

    fn __class(&self) -> &'static str {
        Id::<C>::__CATALOG.class
    }

    fn __save(&self, text: &mut Vec<u8>) -> Result<usize, String> {
        json::append(text, self.state())?;
        let fields_start = text.len();
        fields::append(text, self).map(|()| fields_start)
    }

    fn __load(&mut self, class: &str, state: &str, fields: &str) -> Result<Box<dyn FnOnce() + '_>, String> {
        check_class::<C>(class)?;
        let (state, assignments) = (read_state::<C>(state)?, fields::read::<C>(fields)?);
        Ok(Box::new(move || {
            *C::__state_mut(self) = state;
            C::__notify(self, Notice::Restored);
            assignments.into_iter().for_each(|assign| assign(self));
        }))
    }
}

/// Fails unless `C` opens objects that were saved under this class name.
pub fn check_class<C: Stateful>(saved: &str) -> Result<(), String> {
    let Catalog { class, class_aliases, .. } = Id::<C>::__CATALOG;
    if *class == saved || class_aliases.contains(&saved) {
        return Ok(());
    }
    Err(format!("its class is `{class}`, but it was saved as `{saved}`"))
}

pub fn read_state<C: Stateful>(state: &str) -> Result<State<C>, String>
where
    State<C>: DeserializeOwned,
{
    let again = |misfit| without_locals(state).and_then(|state| json::parse(&state).ok()).ok_or(misfit);
    json::parse(state).or_else(again).map_err(|misfit| match misfit.path.iter().len() {
        0 | 1 => misfit.reason,
        _ => format!("in `{}`: {}", misfit.path, misfit.reason),
    })
}

/// For locals whose types have changed so that they no longer read. With none, their label starts again.
#[cold]
fn without_locals(state: &str) -> Option<String> {
    let mut parts: BTreeMap<String, Box<RawValue>> = serde_json::from_str(state).ok()?;
    let mut data: BTreeMap<String, Box<RawValue>> = serde_json::from_str(parts.get("data")?.get()).ok()?;
    data.retain(|key, _| chain_label(key).is_none());
    for (_, member) in data.iter_mut().filter(|(key, _)| key.starts_with('@')) {
        *member = without_locals(member.get()).and_then(|it| RawValue::from_string(it).ok()).unwrap_or(member.clone());
    }
    parts.insert("data".into(), to_raw_value(&data).ok()?);
    serde_json::to_string(&parts).ok()
}
