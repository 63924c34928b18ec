//! What a save records of a wait, and how well another wait fits that. The macro's `script/clues` makes them.

use core::fmt::{self, Display};

use serde::de::{Deserialize, Deserializer, Error, Unexpected, Visitor};
use serde::ser::{Serialize, Serializer};

use crate::meta::members::{CLUE_BYTES, Script};

/// Numbers of three bytes. Each of the first five is a hash, and then four bits that count the places which have it. The
/// sixth has its branch and its rank. Two more have the neighbours of its *rivals*, the nearest waits with its text.
#[derive(Clone, Copy, PartialEq)]
pub struct Clues([u8; SAVED]);

/// A wait of today's has one number more, with its own neighbours.
const SAVED: usize = CLUE_BYTES - 3;
const WITHOUT_RIVALS: usize = SAVED - 6;

/// The later of two fits is the better.
pub type Fit = [bool; 13];

fn of_today(script: &Script, position: u16) -> &'static [u8] {
    &script.clues[usize::from(position - script.start - 1) * CLUE_BYTES..][..CLUE_BYTES]
}

fn numbers<const N: usize>(bytes: &[u8]) -> [u32; N] {
    core::array::from_fn(|place| bytes[3 * place..][..3].iter().fold(0, |sum, &byte| sum << 8 | u32::from(byte)))
}

impl Clues {
    pub fn of(script: &Script, position: u16) -> Self {
        let today = of_today(script, position);
        Self(core::array::from_fn(|place| today[place]))
    }

    /// Whether nothing around the wait has changed.
    pub fn is_at(self, script: &Script, position: u16) -> bool {
        self.0[..WITHOUT_RIVALS] == of_today(script, position)[..WITHOUT_RIVALS]
    }

    /// `None` if nothing shows that today's wait is this one.
    pub fn fit(self, script: &Script, position: u16) -> Option<Fit> {
        let (saved, today) = (numbers::<8>(&self.0), numbers::<9>(of_today(script, position)));
        // Where fewer places have a hash than did, the saved one may be the one that is gone.
        let holds = |clue: usize| saved[clue] >> 4 == today[clue] >> 4 && saved[clue] <= today[clue];
        // All but its arguments is as it was; its text and the code before it are; its text and the code after it; its
        // text and its two neighbours; its text and its place in the same list of waits.
        let [place, before, after, neighbours, list] = [0, 1, 2, 3, 4].map(holds);
        let in_same_branch = saved[5] >> 8 == today[5] >> 8;
        let has_same_rank = saved[5] as u8 == today[5] as u8;
        let is_like_rival =
            saved[6..].iter().any(|rival| [0xfff000, 0xfff].iter().any(|side| (rival ^ today[8]) & side == 0));
        let has_side = before || after;
        (place || has_side || neighbours || list && !is_like_rival).then_some([
            place && (has_side || in_same_branch),
            before && after,
            before && after && list,
            has_side && in_same_branch,
            place,
            has_side,
            // Branches that have changed may have been swapped, and then a place in the list says nothing.
            list && has_side && in_same_branch,
            // The code before it counts for more than the code after: a new game would have run the same to get there.
            before,
            neighbours,
            !is_like_rival,
            list && (in_same_branch || !has_side),
            in_same_branch,
            has_same_rank,
        ])
    }

    /// Most waits have no rival.
    fn bytes(&self) -> &[u8] {
        if self.0[WITHOUT_RIVALS..].iter().all(|&byte| byte == 0) { &self.0[..WITHOUT_RIVALS] } else { &self.0 }
    }

    fn from_bytes(count: usize, mut bytes: impl Iterator<Item = Option<u8>>) -> Option<Self> {
        let mut clues = [0; SAVED];
        for byte in clues.get_mut(..count).filter(|_| [WITHOUT_RIVALS, SAVED].contains(&count))? {
            *byte = bytes.next()??;
        }
        bytes.next().is_none().then_some(Self(clues))
    }

    fn from_hex(text: &str) -> Option<Self> {
        let digit = |byte: u8| char::from(byte).to_digit(16);
        let bytes = text.as_bytes().chunks(2).map(|pair| Some((digit(pair[0])? << 4 | digit(*pair.get(1)?)?) as u8));
        Self::from_bytes(text.len() / 2, bytes)
    }
}

impl Display for Clues {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.bytes().chunks(3).try_for_each(|number| write!(f, "{:06x}", numbers::<1>(number)[0]))
    }
}

impl Serialize for Clues {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            serializer.collect_str(self)
        } else {
            serializer.serialize_bytes(self.bytes())
        }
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
        Clues::from_bytes(bytes.len(), bytes.iter().copied().map(Some))
            .ok_or_else(|| E::invalid_length(bytes.len(), &self))
    }
}
