use std::fmt::{self, Debug, Display};
use std::marker::PhantomData;
use std::ops::Index;
use std::path::Path;
use std::prelude::rust_2024::*;
use std::{fs, io};

use serde::de::{Deserialize, DeserializeOwned, Deserializer};

use super::rows::Rows;
use crate::id::{Includes, StateId};
use crate::meta::catalog::Catalog;
use crate::save::error::{SaveError, SaveErrorKind};
use crate::save::text::{is_utf16, not_utf8, without_byte_order_mark};
use crate::state::class::{Id, Stateful};
use crate::state::field::Identified;

/// A `P` for each state of the class `C`, read from a file that a designer edits.
///
/// It deserializes from any self-describing format, as a map from state names to entries. Abstract states and aliases
/// may have entries, and `"*"` is for all states. A field that a state's entry lacks comes from the nearest state that
/// it extends, and else from `"*"`. All of that is resolved on loading, so indexing by id is an array look-up.
///
/// The key `"@id"` holds a map of the same kind for one object, whose entries come before the class's. See
/// [`of`](Self::of).
///
/// ```
/// use statekit::save::StateTable;
/// use statekit::{State, Stateful};
///
/// #[derive(Stateful)]
/// struct Door {
///     #[state]
///     state: State<Self>,
/// }
///
/// #[statekit::states]
/// mod door {
///     use super::*;
///
///     #[state(initial)]
///     impl Closed for Door {}
///
///     #[state]
///     impl Opened for Door {}
///
///     #[state(extends = Opened)]
///     impl Jammed for Door {}
/// }
///
/// #[derive(serde::Deserialize)]
/// struct Look {
///     colour: String,
///     solid: bool,
/// }
///
/// fn main() -> serde_json::Result<()> {
///     let looks: StateTable<Door, Look> = serde_json::from_str(
///         r#"{"*": {"colour": "brown", "solid": true}, "Opened": {"solid": false}, "Jammed": {"colour": "red"}}"#,
///     )?;
///     let jammed = &looks[door::DoorState::Jammed];
///     assert_eq!((jammed.colour.as_str(), jammed.solid), ("red", false));
///     Ok(())
/// }
/// ```
pub struct StateTable<C, P> {
    rows: Rows<P>,
    class: PhantomData<fn() -> C>,
}

impl<C: Stateful, P> StateTable<C, P> {
    /// Reads a table from a UTF-8 file. `parse` chooses the format, as in `|text| toml::from_str(text)`.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, or `parse` fails. The message names the path.
    pub fn read<E: Display>(
        path: impl AsRef<Path>,
        parse: impl FnOnce(&str) -> Result<Self, E>,
    ) -> Result<Self, SaveError> {
        let path = path.as_ref();
        let bytes = fs::read(path).map_err(|error| SaveError::unreadable(path, &error))?;
        Self::from_bytes(path, &bytes, parse)
    }

    /// Like [`read`](Self::read), for a file whose bytes an engine has fetched. `path` only names it in errors.
    ///
    /// # Errors
    ///
    /// If the bytes are not UTF-8, or `parse` fails.
    pub fn from_bytes<E: Display>(
        path: impl AsRef<Path>,
        bytes: &[u8],
        parse: impl FnOnce(&str) -> Result<Self, E>,
    ) -> Result<Self, SaveError> {
        let (path, bytes) = (path.as_ref(), without_byte_order_mark(bytes));
        let misencoded =
            |valid| SaveError::reading(path, SaveErrorKind::Io(io::ErrorKind::InvalidData), not_utf8(valid));
        let text = str::from_utf8(bytes).map_err(|error| misencoded(&bytes[..error.valid_up_to()]))?;
        if is_utf16(text) {
            return Err(misencoded(&[]));
        }
        parse(text).map_err(|error| SaveError::reading(path, SaveErrorKind::BadTable, error))
    }

    /// Replaces the table with the one in the file.
    ///
    /// # Errors
    ///
    /// As for [`read`](Self::read). The table is then left as it was.
    pub fn reload<E: Display>(
        &mut self,
        path: impl AsRef<Path>,
        parse: impl FnOnce(&str) -> Result<Self, E>,
    ) -> Result<(), SaveError> {
        *self = Self::read(path, parse)?;
        Ok(())
    }

    /// Each state's id and the class's value for it, in the order of the id enum's `ALL`.
    pub fn iter(&self) -> impl Iterator<Item = (Id<C>, &P)> {
        Id::<C>::ALL.iter().copied().zip(&self.rows.states)
    }

    /// The value for this object in its current state.
    ///
    /// A field comes from the object's own entries: the state's, those of the states that it extends, and its `"*"`.
    /// If none has it, it comes from the class's entries.
    pub fn of(&self, object: &C) -> &P
    where
        C: Identified,
    {
        let index = Id::<C>::__index(object.state().id());
        let own = &self.rows.objects_by_state[index];
        let own = if own.is_empty() { None } else { own.get(&C::object_id(object).to_string()) };
        own.unwrap_or(&self.rows.states[index])
    }

    /// The ids of the objects that have entries, sorted and without their `@`.
    ///
    /// A table does not know a game's objects, so this is how a game finds an id that is misspelt.
    pub fn objects(&self) -> impl Iterator<Item = &str> {
        self.rows.object_ids.iter().map(String::as_str)
    }

    /// Like indexing, but it also takes an id of a subclass, such as `self.state.id()` in an open class.
    ///
    /// A state that `C` lacks gets the value of the nearest state that it extends and `C` has, and with no such state
    /// that of `"*"`. This is `None` if the entries of that abstract state or of `"*"` make no complete value.
    ///
    /// An id of an unrelated class is an error when the program is built.
    pub fn get<I: StateId>(&self, id: I) -> Option<&P> {
        const {
            assert!(
                are_related(I::__CATALOG, Id::<C>::__CATALOG),
                "this id is not of the table's class, of a parent or of a subclass"
            )
        };
        let catalog = Id::<C>::__CATALOG;
        let known = I::__CATALOG.lineage(I::__key(id)).find(|&key| usize::from(key) < catalog.names.len());
        match known.map(|key| (key, catalog.index(key))) {
            Some((_, Some(index))) => Some(&self.rows.states[index]),
            Some((key, None)) => self.rows.abstract_states.get(&key),
            None => self.rows.all_states.as_deref(),
        }
    }
}

/// Whether the states of one class start with those of the other, as a subclass's do. No bound can say "a parent or a
/// subclass", since a class is both to itself.
const fn are_related(a: &Catalog, b: &Catalog) -> bool {
    let (mut a, mut b) = (a.names, b.names);
    while let ([a_name, a_rest @ ..], [b_name, b_rest @ ..]) = (a, b) {
        if !is_same_text(a_name.as_bytes(), b_name.as_bytes()) {
            return false;
        }
        (a, b) = (a_rest, b_rest);
    }
    true
}

/// `==` cannot be called in a constant.
const fn is_same_text(mut a: &[u8], mut b: &[u8]) -> bool {
    while let ([a_byte, a_rest @ ..], [b_byte, b_rest @ ..]) = (a, b)
        && *a_byte == *b_byte
    {
        (a, b) = (a_rest, b_rest);
    }
    a.is_empty() && b.is_empty()
}

/// Takes an id of the class, or of a parent class.
impl<C: Stateful, P, I: StateId> Index<I> for StateTable<C, P>
where
    Id<C>: Includes<I>,
{
    type Output = P;

    #[inline]
    fn index(&self, id: I) -> &P {
        &self.rows.states[Id::<C>::__index(id.into())]
    }
}

impl<'de, C: Stateful, P: DeserializeOwned> Deserialize<'de> for StateTable<C, P> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Self { rows: Rows::load(Id::<C>::__CATALOG, deserializer)?, class: PhantomData })
    }
}

impl<C, P: Clone> Clone for StateTable<C, P> {
    fn clone(&self) -> Self {
        Self { rows: self.rows.clone(), class: PhantomData }
    }
}

impl<C, P: PartialEq> PartialEq for StateTable<C, P> {
    fn eq(&self, other: &Self) -> bool {
        self.rows == other.rows
    }
}

impl<C, P: Eq> Eq for StateTable<C, P> {}

impl<C: Stateful, P: Debug> Debug for StateTable<C, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut map = f.debug_map();
        map.entries(self.iter());
        for (state, objects) in Id::<C>::ALL.iter().zip(&self.rows.objects_by_state) {
            for (id, value) in objects {
                map.entry(&format_args!("@{id}.{state}"), value);
            }
        }
        map.finish()
    }
}
