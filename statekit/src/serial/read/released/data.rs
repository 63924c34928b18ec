//! Reads what `data` holds beside the data of states.

use core::fmt;

use serde::de::{Deserializer, SeqAccess, Visitor};

use super::keys::{self, PAUSED, REGION};
use crate::serial::find;
use crate::serial::read::loaded::Loaded;
use crate::serial::read::locals::{Form, Reader};
use crate::serial::read::released_parts::Chain;
use crate::serial::text::{Name, skip};
use crate::state::class::{Flat, Stateful};
use crate::storage::frames::Frames;
use crate::storage::layout::CodeLayout;
use crate::storage::stored::{LoadData, LoadFrames};

pub enum DataKey<C: Stateful> {
    /// With the label, and the chain unless a patch has changed that.
    Locals(Name, Option<Chain<C>>),
    /// By its place on the stack.
    Paused(usize),
    /// With its line, if the class still has a region of that name.
    Region(Name, Option<usize>),
}

impl<C: Stateful> DataKey<C> {
    /// `None` for the name of a state.
    pub fn parse(key: &str) -> Option<Self> {
        if let Some(label) = keys::chain_label(key) {
            return Some(Self::Locals(Name::new(label), keys::chain(key)));
        }
        let paused = key.strip_prefix(PAUSED).map(|place| Self::Paused(place.parse().unwrap_or(usize::MAX)));
        paused.or_else(|| {
            key.strip_prefix(REGION).map(|name| Self::Region(Name::new(name), find::region::<Flat<C>>(name)))
        })
    }
}

pub fn read_locals<'de, C: Stateful<__Layout: LoadData<'de>>, D: Deserializer<'de>>(
    loaded: &mut Loaded<C>,
    label: Name,
    chain: Option<Chain<C>>,
    deserializer: D,
) -> Result<(), D::Error> {
    let Some(chain) = chain else {
        return skip(
            deserializer,
            format_args!("the locals of the label `{label}`, which has changed since it was saved"),
        );
    };
    let frames = deserializer.deserialize_seq(FramesVisitor(&chain))?;
    loaded.released.inner = Some((chain, frames));
    Ok(())
}

struct FramesVisitor<'a, C: Stateful>(&'a Chain<C>);

impl<'de, C: Stateful<__Layout: LoadData<'de>>> Visitor<'de> for FramesVisitor<'_, C> {
    type Value = <Flat<C> as CodeLayout>::Frames;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list with the locals of each script that keeps any")
    }

    fn visit_seq<S: SeqAccess<'de>>(self, mut list: S) -> Result<Self::Value, S::Error> {
        let mut frames = <Self::Value as Frames>::EMPTY;
        let keeping = self.0.waits().enumerate().filter(|(_, (script, position))| script.keeps_locals(*position));
        for (room, (depth, (script, position))) in keeping.enumerate() {
            if !script.unoutlined.contains(&position) || self.0.holding >> depth & 1 == 1 {
                let mut locals = Reader::new(&mut list, Form::Released, script.name, false);
                frames.load(room, position, &mut locals);
                locals.outcome?;
            }
        }
        Ok(frames)
    }
}
