//! The names under which locals are saved.
//!
//! Of several locals with one name, the one that the code can see has it plain, and those that it hides are `name#2` and
//! so on. Loops are `for`, `for#2` and so on, from the outside in.

use core::fmt::{self, Display};

use serde::ser::{Serialize, Serializer};

use crate::storage::stored::{Filling, Local};

#[derive(Clone, Copy)]
pub struct NumberedName(pub &'static str, pub usize);

impl Display for NumberedName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.1 > 1 { write!(f, "{}#{}", self.0, self.1) } else { f.write_str(self.0) }
    }
}

impl Serialize for NumberedName {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.1 > 1 { serializer.collect_str(self) } else { serializer.serialize_str(self.0) }
    }
}

pub fn is_loop(saved: &str) -> bool {
    saved.split('#').next() == Some(Local::LOOP)
}

impl Filling {
    /// Those of the locals in this set.
    pub(crate) fn places(self, set: u128) -> impl DoubleEndedIterator<Item = usize> + Clone {
        (0..self.locals.len()).filter(move |place| set >> place & 1 == 1)
    }

    pub(crate) fn is_loop(self, place: usize) -> bool {
        self.locals[place].name == Local::LOOP
    }

    /// The places of the locals that have this name, in the order of their numbers.
    fn namesakes(self, name: &str) -> impl Iterator<Item = usize> {
        let mut places = self.places(self.all).filter(move |&place| self.locals[place].name == name);
        core::iter::from_fn(move || if name == Local::LOOP { places.next() } else { places.next_back() })
    }

    pub(crate) fn name(self, place: usize) -> NumberedName {
        let name = self.locals[place].name;
        NumberedName(name, 1 + self.namesakes(name).take_while(|&other| other != place).count())
    }

    /// If this saved local was hidden by more of its name than are left, any of them may be the one that is gone.
    pub(crate) fn doubtful_namesake(self, saved: &str) -> Option<&'static str> {
        let (name, _) = saved.rsplit_once('#').filter(|_| self.place(saved).is_none())?;
        self.namesakes(name).find(|place| self.needed >> place & 1 == 1).map(|place| self.locals[place].name)
    }

    pub(crate) fn place(self, saved: &str) -> Option<usize> {
        let numbered = saved.rsplit_once('#').and_then(|(name, number)| Some((name, number.parse::<usize>().ok()?)));
        let (name, number) = numbered.unwrap_or((saved, 1));
        self.namesakes(name).nth(number.checked_sub(1)?)
    }
}
