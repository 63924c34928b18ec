//! All classes and their history.

use std::sync::Arc;

use statekit::describe::Class;

use super::history::History;
use super::roster::Roster;
use crate::authoring::Authoring;

/// Tells what its table adds to a class.
pub type AuthoringOf<'a> = &'a dyn Fn(Class) -> Arc<Authoring>;

#[derive(Default)]
pub struct World {
    /// In the order of [`Report::classes`](crate::report::Report::classes).
    pub rosters: Vec<Roster>,
    pub history: History,
}

impl World {
    pub fn roster(&self, class: &str) -> Result<&Roster, String> {
        let roster = self.rosters.iter().find(|roster| *roster.name == *class);
        roster.ok_or_else(|| format!("the game watches no class `{class}`"))
    }

    /// That of the class, and then those of its subclasses.
    pub fn family(&self, class: &str) -> Vec<&Roster> {
        let mut family: Vec<_> = self.rosters.iter().filter(|roster| roster.is_a(class)).collect();
        family.sort_by_key(|roster| *roster.name != *class);
        family
    }

    pub fn enrol(&mut self, class: Class) {
        let name = match self.rosters.iter().filter(|roster| roster.class.name() == class.name()).count() {
            0 => class.name().to_owned(),
            namesakes => format!("{} ({})", class.name(), namesakes + 1),
        };
        self.rosters.push(Roster::new(name.into(), class));
    }
}
