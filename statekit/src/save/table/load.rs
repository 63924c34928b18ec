//! The steps from a format to a table.

use std::prelude::rust_2024::*;

use serde::de::{DeserializeOwned, Deserializer, Error};

use super::authoring::add_states;
use super::entries::Entries;
use super::grid::Grid;
use super::mistakes::Mistakes;
use super::rules::TableRules;
use super::shape::Shape;
use super::values::values;
use super::written::Form;
use crate::describe::Class;
use crate::state::class::Stateful;

/// A table, which may have mistakes.
pub struct Loaded<P, R> {
    pub shape: Shape,
    pub entries: Entries,
    pub values: Grid<P>,
    pub rules: R,
    pub mistakes: Mistakes,
}

/// Fails only for a fault of syntax, or past a limit.
pub fn load<'de, C: Stateful, P: DeserializeOwned, R: TableRules, D: Deserializer<'de>>(
    format: D,
) -> Result<Loaded<P, R>, D::Error> {
    let (class, shape) = (Class::of::<C>(), Shape::of::<P>());
    let mut mistakes = Mistakes::new(class.name());
    let form = Form { catalog: class.catalog(), shape: &shape, has_rules: R::HAS_RULES };
    let written = form.read(format, &mut mistakes)?;
    let states = add_states(class, &written.entries, &mut mistakes);
    let states = states.ok_or_else(|| Error::custom(&mistakes))?;
    let entries = Entries::place(written, states, R::HAS_RULES, &mut mistakes);
    let values = values(&entries, &shape, &mut mistakes);
    let rules = R::load::<C>(&entries, &mut mistakes);
    Ok(Loaded { shape, entries, values, rules, mistakes })
}
