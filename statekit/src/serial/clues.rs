//! What a save records of a wait, and how well another wait fits that. The macro's `script/clues` makes them.

use core::fmt::{self, Display};

use serde::de::{Deserialize, Deserializer, Error, Unexpected, Visitor};
use serde::ser::{Serialize, Serializer};

use crate::meta::members::{CLUE_BYTES, Script};

/// Six numbers of three bytes. Each of the first five is a hash, and then four bits that count the places which have it.
#[derive(Clone, Copy, PartialEq)]
pub struct Clues([u8; CLUE_BYTES]);

/// The later of two fits is the better.
pub type Fit = (bool, u8, [bool; 7]);

impl Clues {
    pub fn of(script: &Script, position: u16) -> Self {
        let start = usize::from(position - script.start - 1) * CLUE_BYTES;
        Self(core::array::from_fn(|place| script.clues[start + place]))
    }

    fn numbers(self) -> [u32; 6] {
        core::array::from_fn(|place| self.0[3 * place..][..3].iter().fold(0, |sum, &byte| sum << 8 | u32::from(byte)))
    }

    /// `None` if nothing shows that today's wait is this one.
    pub fn fit(self, today: Self) -> Option<Fit> {
        let (saved, today) = (self.numbers(), today.numbers());
        // Where fewer places have a hash than did, the saved one may be the one that is gone.
        let holds = |clue: usize| saved[clue] >> 4 == today[clue] >> 4 && saved[clue] <= today[clue];
        // All but its arguments is as it was; its text and the code before it are; its text and the code after it; its
        // text and its two neighbours; its text and its place in the same list of waits.
        let [place, before, after, neighbours, list] = [0, 1, 2, 3, 4].map(holds);
        let in_same_branch = saved[5] >> 8 == today[5] >> 8;
        let has_same_rank = saved[5] as u8 == today[5] as u8;
        let has_side = before || after;
        // The code before it counts for more than the code after: a new game would have run the same to get there.
        let lesser = [list && has_side, before, neighbours, list, place, in_same_branch, has_same_rank];
        (place || has_side || neighbours || list).then_some((
            place && (has_side || in_same_branch),
            u8::from(before) + u8::from(after),
            lesser,
        ))
    }

    fn from_hex(text: &str) -> Option<Self> {
        let mut digits = text.chars().map(|digit| digit.to_digit(16));
        let mut bytes = [0; CLUE_BYTES];
        for byte in &mut bytes {
            *byte = (digits.next()?? << 4 | digits.next()??) as u8;
        }
        digits.next().is_none().then_some(Self(bytes))
    }
}

impl Display for Clues {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.numbers().iter().try_for_each(|number| write!(f, "{number:06x}"))
    }
}

impl Serialize for Clues {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() { serializer.collect_str(self) } else { serializer.serialize_bytes(&self.0) }
    }
}

impl<'de> Deserialize<'de> for Clues {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            deserializer.deserialize_str(CluesVisitor)
        } else {
            deserializer.deserialize_bytes(CluesVisitor)
        }
    }
}

struct CluesVisitor;

impl Visitor<'_> for CluesVisitor {
    type Value = Clues;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the hashes of a wait")
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Clues, E> {
        Clues::from_hex(text).ok_or_else(|| E::invalid_value(Unexpected::Str(text), &self))
    }

    fn visit_bytes<E: Error>(self, bytes: &[u8]) -> Result<Clues, E> {
        bytes.try_into().map(Clues).map_err(|_| E::invalid_length(bytes.len(), &self))
    }
}
