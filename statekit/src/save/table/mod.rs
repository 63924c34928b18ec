mod entries;
mod inherit;
mod reader;
mod value;

use std::fmt::{self, Debug, Display};
use std::fs;
use std::marker::PhantomData;
use std::ops::Index;
use std::path::Path;
use std::prelude::rust_2024::*;

use serde::de::{Deserialize, DeserializeOwned, DeserializeSeed, Deserializer, Error};

use self::entries::Entries;
use super::{SaveError, SaveErrorKind};
use crate::id::Includes;
use crate::{Id, StateId, Stateful};

/// A `P` for each state of the class `C`, read from a file that a designer edits.
///
/// It deserializes from any self-describing format, as a map from state names to entries. Abstract states and aliases
/// may have entries, and `"*"` is for all states. A field that a state's entry lacks comes from the nearest state that
/// it extends, and else from `"*"`. All of that is resolved on loading, so indexing by id is an array look-up.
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
    /// By the index of the state's id.
    rows: Box<[P]>,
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
        let text = fs::read_to_string(path).map_err(|error| SaveError::unreadable(path, &error))?;
        parse(text.strip_prefix('\u{feff}').unwrap_or(&text))
            .map_err(|error| SaveError::reading(path, SaveErrorKind::BadTable, error))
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

    /// Each state's id and value, in the order of the id enum's `ALL`.
    pub fn iter(&self) -> impl Iterator<Item = (Id<C>, &P)> {
        Id::<C>::ALL.iter().copied().zip(&self.rows)
    }
}

/// Takes an id of the class, or of a parent class.
impl<C: Stateful, P, I: StateId> Index<I> for StateTable<C, P>
where
    Id<C>: Includes<I>,
{
    type Output = P;

    #[inline]
    fn index(&self, id: I) -> &P {
        &self.rows[Id::<C>::__index(id.into())]
    }
}

impl<'de, C: Stateful, P: DeserializeOwned> Deserialize<'de> for StateTable<C, P> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let catalog = Id::<C>::__CATALOG;
        let entries = Entries::new(catalog).deserialize(deserializer)?;
        let rows = catalog.keys.iter().map(|&key| inherit::resolve(catalog.name(key), &entries.inherited_by(key)));
        Ok(Self { rows: rows.collect::<Result<_, _>>().map_err(D::Error::custom)?, class: PhantomData })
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
        f.debug_map().entries(self.iter()).finish()
    }
}

/// The end of a message about a name that is not among `known`: the nearest one if any is near, or else all of them.
fn suggest(name: &str, known: impl Iterator<Item = &'static str> + Clone) -> String {
    let typed = name.to_lowercase();
    let likeness = |known: &str| strsim::normalized_damerau_levenshtein(&typed, &known.to_lowercase());
    match known.clone().map(|known| (likeness(known), known)).max_by(|a, b| a.0.total_cmp(&b.0)) {
        Some((0.5.., nearest)) => std::format!("did you mean `{nearest}`?"),
        Some(_) => std::format!("expected one of {}", crate::catalog::Names(known)),
        None => "there are none".into(),
    }
}
