//! Tells before a release what its changes would do to the saves of the last one.

mod compare;
mod describe;
mod file;
mod findings;
mod scripts;

use std::io::Write;
use std::path::Path;
use std::prelude::rust_2024::*;
use std::{fmt, format, fs};

use self::file::{Class, File};
pub use self::findings::Change;
use self::findings::Findings;
use super::replace::replacement;
use crate::id::StateId;
use crate::meta::catalog::Catalog;
use crate::save::error::{SaveError, SaveErrorKind};
use crate::save::text::without_byte_order_mark;
use crate::state::abilities::DataIsSerialize;
use crate::state::class::Id;
use crate::state::saved::SavedFields;

/// The shape of a game's saves: its classes with their states, names and waits.
///
/// [`write`](Self::write) it to a file at each release, and have a test [`check`](Self::check) today's classes against
/// that. It does not see inside serde types, such as the fields of a state's data.
///
/// ```
/// use statekit::save::SaveShape;
/// use statekit::{State, Stateful};
///
/// #[derive(Stateful)]
/// struct Door {
///     #[id]
///     id: u32,
///     #[state]
///     state: State<Self>,
/// }
///
/// #[statekit::states]
/// mod door {
///     #[state(initial)]
///     impl Closed for super::Door {}
/// }
///
/// fn main() -> Result<(), statekit::save::SaveError> {
///     let path = std::env::temp_dir().join(format!("door-shape-{}.json", std::process::id()));
///     let shape = SaveShape::new().class::<Door>();
///     shape.write(&path)?;
///     shape.check(&path)?;
///     # std::fs::remove_file(path).unwrap();
///     Ok(())
/// }
/// ```
#[derive(Default)]
pub struct SaveShape {
    classes: Vec<Known>,
}

struct Known {
    catalog: &'static Catalog,
    describe: fn() -> Class,
    compare: fn(&Class, &mut Findings),
}

impl SaveShape {
    /// A shape with no classes.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a class that the game saves. A subclass is a class of its own.
    #[must_use]
    pub fn class<C: DataIsSerialize + SavedFields>(mut self) -> Self {
        let catalog = Id::<C>::__CATALOG;
        self.classes.push(Known { catalog, describe: describe::class::<C>, compare: compare::class::<C> });
        self
    }

    /// Writes the shape as JSON, in the place of any file at `path`.
    ///
    /// # Errors
    ///
    /// If two of the classes have one name, or the file cannot be written.
    pub fn write(&self, path: impl AsRef<Path>) -> Result<(), SaveError> {
        let path = path.as_ref();
        let mut shape = File::new();
        for Known { catalog: Catalog { class, .. }, describe, .. } in &self.classes {
            if shape.classes.insert((*class).into(), describe()).is_some_and(|other| other != describe()) {
                let reason = format!("two classes are named `{class}`, which a save cannot tell apart");
                return Err(SaveError::writing(path, SaveErrorKind::DuplicateId, reason));
            }
        }
        let written = replacement(path).and_then(|mut file| {
            writeln!(file, "{}", serde_json::to_string_pretty(&shape)?)?;
            file.commit()
        });
        written.map_err(|error| SaveError::writing(path, SaveErrorKind::Io(error.kind()), error))
    }

    /// Each change since that file was written after which some save of then would be a mismatch, or be adjusted.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, or is not a shape.
    pub fn changes(&self, path: impl AsRef<Path>) -> Result<Vec<Change>, SaveError> {
        let path = path.as_ref();
        let bytes = fs::read(path).map_err(|error| SaveError::unreadable(path, &error))?;
        let released: File = serde_json::from_slice(without_byte_order_mark(&bytes)).map_err(|error| {
            SaveError::reading(
                path,
                SaveErrorKind::Damaged,
                format_args!("it is not what `SaveShape::write` writes: {error}"),
            )
        })?;
        let mut changes = Vec::new();
        for (name, class) in &released.classes {
            let mut findings = Findings { class: name, changes: &mut changes };
            let own = self.classes.iter().find(|known| known.catalog.class == name);
            match own.or_else(|| self.classes.iter().find(|known| known.catalog.is_class(name))) {
                Some(known) => (known.compare)(class, &mut findings),
                None => findings.mismatch(
                    "no class has this name",
                    format_args!("add it to the shape, or give the one in its place `#[states(alias = \"{name}\")]`"),
                ),
            }
        }
        Ok(changes)
    }

    /// Succeeds if there are no [`changes`](Self::changes).
    ///
    /// # Errors
    ///
    /// A [`Mismatch`](SaveErrorKind::Mismatch) that lists them, or any error of `changes`.
    pub fn check(&self, path: impl AsRef<Path>) -> Result<(), SaveError> {
        let changes = self.changes(&path)?;
        if changes.is_empty() { Ok(()) } else { Err(SaveError::changed_shape(path.as_ref(), &changes)) }
    }
}

impl fmt::Debug for SaveShape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.classes.iter().map(|known| known.catalog.class)).finish()
    }
}
