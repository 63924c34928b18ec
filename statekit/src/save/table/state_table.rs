use std::fmt::{self, Debug, Display};
use std::marker::PhantomData;
use std::ops::Index;
use std::path::Path;
use std::prelude::rust_2024::*;
use std::{format, fs, io};

use serde::de::{Deserialize, DeserializeOwned, Deserializer, Error};

use super::grid::{Grid, Place};
use super::load::{Loaded, load};
use super::objects::Objects;
use super::rules::TableRules;
use super::states::{Slot, States};
use crate::id::{Includes, StateId};
use crate::meta::catalog::Catalog;
use crate::save::error::{SaveError, SaveErrorKind};
use crate::save::text::{is_utf16, not_utf8, without_byte_order_mark};
use crate::state::class::{Id, Stateful};

/// A `P` for each state of the class `C`, read from a file that a designer edits.
///
/// It deserializes from any self-describing format, as a map from state names to entries. Abstract states and aliases
/// may have entries, and `"*"` is for all states. A field that a state's entry lacks comes from the nearest state that
/// it extends, and else from `"*"`. All of that is resolved on loading, so indexing by id is an array look-up.
///
/// The key `"@id"` holds a map of the same kind for one object, whose entries come before the class's. See
/// [`of`](Self::of).
///
/// With [`Rules`](super::Rules) as `R`, the file can also add states and say what leads where. See
/// [`rule`](Self::rule).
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
pub struct StateTable<C, P, R = ()> {
    pub(super) states: States,
    pub(super) objects: Objects,
    values: Grid<P>,
    pub(super) rules: R,
    class: PhantomData<fn() -> C>,
}

impl<C: Stateful, P, R> StateTable<C, P, R> {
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

    /// Each compiled state's id and the class's value for it, in the order of the id enum's `ALL`.
    pub fn iter(&self) -> impl Iterator<Item = (Id<C>, &P)> {
        Id::<C>::ALL.iter().map(|&id| (id, &self[id]))
    }

    /// The value for this object in its current state.
    ///
    /// A field comes from the object's own entries: the state's, those of the states that it extends, and its `"*"`.
    /// If none has it, it comes from the class's entries.
    ///
    /// An object in an authored state that the table does not have gets the value of its compiled state.
    pub fn of(&self, object: &C) -> &P {
        self.values.get(self.place_of(object)).expect(HAS_VALUE)
    }

    /// The name of the state whose entries apply to the object: its authored one, or else its compiled one.
    ///
    /// Unlike `state.authored()`, it gives today's name for a state that was saved under an `alias`.
    pub fn state_of(&self, object: &C) -> &str {
        self.states.name(self.place_of(object).slot)
    }

    /// The ids of the objects that have entries, sorted and without their `@`.
    ///
    /// A table does not know a game's objects, so this is how a game finds an id that is misspelt.
    pub fn objects(&self) -> impl Iterator<Item = &str> {
        self.objects.ids.iter().map(String::as_str)
    }

    /// Like indexing, but it also takes an id of a subclass, such as `self.state.id()` in an open class.
    ///
    /// A state that `C` lacks gets the value of the nearest state that it extends and `C` has, and with no such state
    /// that of `"*"`. This is `None` if the entries of that abstract state or of `"*"` make no complete value.
    ///
    /// An id of an unrelated class is an error when the program is built.
    pub fn get<I: StateId>(&self, id: I) -> Option<&P> {
        self.values.class[self.slot_of(id).0].as_ref()
    }

    /// Like [`of`](Self::of), but it also takes an object of a subclass, such as `self` in an open class.
    ///
    /// It is `None` where [`get`](Self::get) would be.
    pub fn get_of(&self, object: &impl Stateful) -> Option<&P> {
        self.values.get(self.place_of(object))
    }

    /// That of the nearest state that the table has.
    pub(super) fn slot_of<I: StateId>(&self, id: I) -> Slot {
        const {
            assert!(
                are_related(I::__CATALOG, Id::<C>::__CATALOG),
                "this id is not of the table's class, of a parent or of a subclass"
            )
        };
        let root = self.states.root();
        I::__CATALOG.lineage(I::__key(id)).map(Slot::from).find(|&slot| slot < root).unwrap_or(root)
    }

    /// That of the main line.
    pub(super) fn place_of<O: Stateful>(&self, object: &O) -> Place {
        let state = object.state();
        let authored = state.authored().and_then(|name| self.states.authored_names.get(name).copied());
        let slot = authored.unwrap_or_else(|| self.slot_of(state.id()));
        Place { object: self.objects.find(O::__id_field(object)), slot }
    }

    pub(super) fn of_loaded(loaded: Loaded<P, R>) -> Result<Self, String> {
        let Loaded { entries, values, rules, mistakes, .. } = loaded;
        if !mistakes.is_empty() {
            return Err(mistakes.to_string());
        }
        let objects = Objects::new(entries.objects.into_iter().map(|(id, _)| id).collect());
        Ok(Self { states: entries.states, objects, values, rules, class: PhantomData })
    }
}

const HAS_VALUE: &str = "a table has a value for each state that an object can be in";

/// Whether the states of one class start with those of the other, as a subclass's do. No bound can say "a parent or a
/// subclass", since a class is both to itself.
pub(super) const fn are_related(a: &Catalog, b: &Catalog) -> bool {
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
impl<C: Stateful, P, R, I: StateId> Index<I> for StateTable<C, P, R>
where
    Id<C>: Includes<I>,
{
    type Output = P;

    #[inline]
    fn index(&self, id: I) -> &P {
        self.values.class[usize::from(I::__key(id))].as_ref().expect(HAS_VALUE)
    }
}

impl<'de, C: Stateful, P: DeserializeOwned, R: TableRules> Deserialize<'de> for StateTable<C, P, R> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::of_loaded(load::<C, P, R, D>(deserializer)?).map_err(Error::custom)
    }
}

impl<C, P: Clone, R: Clone> Clone for StateTable<C, P, R> {
    fn clone(&self) -> Self {
        Self {
            states: self.states.clone(),
            objects: self.objects.clone(),
            values: self.values.clone(),
            rules: self.rules.clone(),
            class: PhantomData,
        }
    }
}

impl<C, P: PartialEq, R: PartialEq> PartialEq for StateTable<C, P, R> {
    fn eq(&self, other: &Self) -> bool {
        (&self.states, &self.objects, &self.values, &self.rules)
            == (&other.states, &other.objects, &other.values, &other.rules)
    }
}

impl<C, P: Eq, R: Eq> Eq for StateTable<C, P, R> {}

/// Shows the values, and not the rules.
impl<C: Stateful, P: Debug, R> Debug for StateTable<C, P, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut own = Vec::from_iter(self.values.objects.keys().copied());
        own.sort_by_key(|place| (place.slot, place.object));
        let all = self.states.slots().map(|slot| Place { object: None, slot }).chain(own);
        let mut map = f.debug_map();
        for place in all.filter(|place| self.states.is_concrete(place.slot)) {
            let object = place.object.map(|object| format!("@{}.", self.objects.ids[object])).unwrap_or_default();
            let value = self.values.get(place).expect(HAS_VALUE);
            map.entry(&format_args!("{object}{}", self.states.name(place.slot)), value);
        }
        map.finish()
    }
}
