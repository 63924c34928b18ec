//! Reads the locals of one script, by name.

use core::fmt;
use core::marker::PhantomData;

use serde::de::value::SeqDeserializer;
use serde::de::{Deserialize, DeserializeSeed, Deserializer, Error, IgnoredAny, SeqAccess, Visitor};

use crate::serial::find::Loss;
use crate::serial::local_names::is_loop;
use crate::serial::notes::{self, Attempt};
use crate::serial::nothing::Nothing;
use crate::serial::record::{Style, element};
use crate::serial::rounds::Rounds;
use crate::serial::text::{EachEntry, EachName, Entries, Name, skip};
use crate::storage::counter::{Countable, Counter};
use crate::storage::stored::{Filling, Locals, Source};

/// The form that the locals were saved in.
#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    Present(Style),
    Released,
}

/// Takes a map of locals from a list, and then the names of those that are `None`.
pub struct Reader<'a, S, E> {
    list: &'a mut S,
    form: Form,
    script: &'static str,
    /// Whether the code can go on with no frame.
    is_optional: bool,
    pub outcome: Result<Option<Loss<Name>>, E>,
}

impl<'a, S, E> Reader<'a, S, E> {
    pub fn new(list: &'a mut S, form: Form, script: &'static str, is_optional: bool) -> Self {
        Self { list, form, script, is_optional, outcome: Ok(None) }
    }
}

impl<'de, S: SeqAccess<'de>> Source<'de> for Reader<'_, S, S::Error> {
    fn read(&mut self, filling: Filling, locals: impl Locals<'de>) -> Option<()> {
        let mut frame = Frame {
            filling,
            locals,
            form: self.form,
            script: self.script,
            read: 0,
            unreadable: 0,
            misfit: None,
            overrun: None,
        };
        let is_saved = frame.read_from(self.list);
        let is_wanted = is_saved.as_ref().is_ok_and(|&is_saved| is_saved || !self.is_optional);
        self.outcome = is_saved.map(|_| frame.loss());
        (is_wanted && matches!(self.outcome, Ok(None))).then_some(())?;
        if let Some([round, last]) = frame.overrun {
            notes::adjusted(format_args!(
                "a loop was in round {round} and now ends at {last}, so this round is its last"
            ));
        }
        Some(())
    }
}

/// For a wait that keeps no locals any more.
pub struct NoLocals;

impl<'de> Locals<'de> for NoLocals {
    const COUNT: usize = 0;

    fn read<D: Deserializer<'de>>(&mut self, _: usize, deserializer: D) -> Result<(), D::Error> {
        IgnoredAny::deserialize(deserializer).map(drop)
    }
}

struct Frame<L> {
    filling: Filling,
    locals: L,
    form: Form,
    script: &'static str,
    /// A bit for each local.
    read: u128,
    unreadable: u128,
    /// Why something that was saved has no place.
    misfit: Option<Loss<Name>>,
    /// The round of a loop that is past its patched end, and that end.
    overrun: Option<[i64; 2]>,
}

impl<'de, L: Locals<'de>> Frame<L> {
    /// Tells whether the list had any.
    fn read_from<S: SeqAccess<'de>>(&mut self, list: &mut S) -> Result<bool, S::Error> {
        if list.next_element_seed(EachEntry(&mut *self))?.is_none() {
            return Ok(false);
        }
        let mut nones = 0;
        if self.form == Form::Released {
            // TOML has left them out.
            nones = self.filling.needed & !self.read & !self.unreadable;
        } else {
            list.next_element_seed(EachName(&mut |name: &str| {
                nones |= self.filling.place(name).map_or(0, |it| 1 << it)
            }))?;
        }
        for place in self.filling.places(nones) {
            let is_read = self.locals.read(place, Nothing::<S::Error>(PhantomData)).is_ok();
            *if is_read { &mut self.read } else { &mut self.unreadable } |= 1 << place;
        }
        Ok(true)
    }

    fn loss(&self) -> Option<Loss<Name>> {
        let lacking = self.filling.places(self.filling.needed & !self.read);
        let lacks_loop = lacking.clone().any(|place| self.filling.is_loop(place));
        if lacks_loop || self.misfit.is_some() {
            return self.misfit.or(Some(Loss::Loops(self.script)));
        }
        let loss =
            |place: usize| if self.unreadable >> place & 1 == 1 { Loss::UnreadableLocal } else { Loss::MissingLocal };
        lacking.map(|place| loss(place)(self.filling.locals[place].name)).next()
    }

    fn read_loop<D: Deserializer<'de>>(&mut self, place: usize, deserializer: D) -> Result<(), D::Error> {
        let local = &self.filling.locals[place];
        let (saved, patched) = if self.form == Form::Released {
            let [present, last] = <[i64; 2]>::deserialize(deserializer)?;
            let saved = Rounds { first: present, present, last };
            (saved, Some(Rounds { last: local.last.unwrap_or(last), ..saved }))
        } else {
            let saved = Rounds::deserialize(deserializer)?;
            (saved, saved.patched(local))
        };
        let Some(rounds) = patched else {
            self.misfit = Some(Loss::Round(self.script));
            return Ok(());
        };
        if rounds.is_past_end() && !saved.is_past_end() {
            self.overrun = Some([rounds.present, rounds.last]);
        }
        self.locals.read(place, SeqDeserializer::new([rounds.present, rounds.last].into_iter()))
    }
}

impl<'de, L: Locals<'de>> Entries<'de> for &mut Frame<L> {
    type Key = Result<usize, Name>;

    fn key(&mut self, name: &str) -> Self::Key {
        let Filling { locals, all, .. } = self.filling;
        let place = match self.form {
            Form::Present(_) => self.filling.place(name),
            Form::Released => self.filling.places(all).find(|&place| locals[place].outlined_name == name),
        };
        if place.is_none() && is_loop(name) {
            self.misfit = Some(Loss::Loops(self.script));
        } else if self.form != Form::Released {
            self.misfit = self.misfit.or(self.filling.doubtful_namesake(name).map(Loss::Namesakes));
        }
        place.ok_or_else(|| Name::new(name))
    }

    fn value<D: Deserializer<'de>>(&mut self, key: Self::Key, deserializer: D) -> Result<(), D::Error> {
        let place = match key {
            Ok(place) => place,
            Err(name) => {
                return skip(deserializer, format_args!("the local `{name}`, which its script no longer keeps"));
            }
        };
        let local = &self.filling.locals[place];
        if self.read >> place & 1 == 1 {
            return Err(Error::duplicate_field(local.name));
        }
        let Some(attempt) = Attempt::next() else {
            self.unreadable |= 1 << place;
            return skip(deserializer, local.name);
        };
        self.read |= 1 << place;
        let outcome = match self.form {
            _ if self.filling.is_loop(place) => self.read_loop(place, deserializer),
            Form::Present(Style::Binary) => deserializer.deserialize_tuple(3, Typed(self, place)),
            _ => self.locals.read(place, deserializer),
        };
        outcome.inspect_err(|_| attempt.failed())
    }
}

/// A local in a binary format, after a hash of its written type and a unit.
struct Typed<'a, L>(&'a mut Frame<L>, usize);

impl<'de, L: Locals<'de>> Visitor<'de> for Typed<'_, L> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a local after the hash of its type")
    }

    fn visit_seq<S: SeqAccess<'de>>(self, mut parts: S) -> Result<(), S::Error> {
        let local = &self.0.filling.locals[self.1];
        if element(&mut parts, PhantomData::<u8>)? == local.type_digest {
            element(&mut parts, PhantomData::<()>)?;
        } else {
            // A format that cannot skip the unit does not describe its values, and would take the old bytes for the new type.
            let refusal =
                |_| Error::custom(format_args!("this format cannot read the local `{}` as its new type", local.name));
            element(&mut parts, PhantomData::<IgnoredAny>).map_err(refusal)?;
        }
        element(&mut parts, self)
    }
}

impl<'de, L: Locals<'de>> DeserializeSeed<'de> for Typed<'_, L> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        self.0.locals.read(self.1, deserializer)
    }
}

impl<'de, T: Countable> Deserialize<'de> for Counter<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        // A patch may have lowered constant bounds so far that the saved round no longer fits.
        let most = i64::MAX >> (64 - 8 * size_of::<T>());
        let [current, last] = <[i64; 2]>::deserialize(deserializer)?;
        Ok(Counter { current: current.clamp(!most, most), last }.cast())
    }
}
