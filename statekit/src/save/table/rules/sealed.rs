use std::prelude::rust_2024::*;

use serde::de::DeserializeOwned;

use super::lists::Rules;
use super::reading::read;
use crate::save::table::entries::Entries;
use crate::save::table::grid::Place;
use crate::save::table::mistakes::Mistakes;
use crate::state::class::Stateful;

/// The third type of a [`StateTable`](crate::save::StateTable): [`Rules`], or `()` for a table of properties alone.
///
/// It cannot be implemented for another type.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be the rules of a table",
    note = "write `Rules<Verb, Test, Effect>`, where all three derive `Deserialize` and `Verb` derives `PartialEq`"
)]
#[expect(private_bounds, reason = "which is what seals it")]
pub trait TableRules: Load {}

impl TableRules for () {}

#[diagnostic::do_not_recommend]
impl<V: DeserializeOwned + PartialEq, T: DeserializeOwned, E: DeserializeOwned> TableRules for Rules<V, T, E> {}

pub(crate) trait Load: Sized {
    const HAS_RULES: bool;

    fn load<C: Stateful>(entries: &Entries, mistakes: &mut Mistakes) -> Self;

    /// For each list that applies: the name of its verb, that name in its entry, and the place of that entry.
    fn verbs_at(&self, place: Place) -> Vec<(&str, &str, Place)>;
}

impl Load for () {
    const HAS_RULES: bool = false;

    fn load<C: Stateful>(_: &Entries, _: &mut Mistakes) {}

    fn verbs_at(&self, _: Place) -> Vec<(&str, &str, Place)> {
        Vec::new()
    }
}

impl<V: DeserializeOwned + PartialEq, T: DeserializeOwned, E: DeserializeOwned> Load for Rules<V, T, E> {
    const HAS_RULES: bool = true;

    fn load<C: Stateful>(entries: &Entries, mistakes: &mut Mistakes) -> Self {
        read::<C, V, T, E>(entries, mistakes)
    }

    fn verbs_at(&self, place: Place) -> Vec<(&str, &str, Place)> {
        self.lists_at(place).map(|list| (&*self.verbs[list.verb].1, &*list.written_verb, list.place)).collect()
    }
}
