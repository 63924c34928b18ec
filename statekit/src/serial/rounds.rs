//! The progress of a `for` loop, as it is saved, and as it goes on in a loop whose bounds have been patched.

use serde::de::{Deserialize, Deserializer};
use serde::ser::{Serialize, Serializer};

use crate::storage::counter::{Countable, Counter, width};
use crate::storage::stored::Local;

/// At full width, so that a patch may change how wide the frame's counter is.
#[derive(Clone, Copy)]
#[expect(unnameable_types, reason = "generated code only passes it on")]
pub struct Rounds {
    /// The present one, if the loop's start is not a constant.
    pub first: i64,
    pub present: i64,
    pub last: i64,
}

impl<T: Countable> Counter<T> {
    #[doc(hidden)]
    pub fn saved(&self, first: Option<i64>) -> Rounds {
        let present = self.current.to_bits();
        Rounds { first: first.unwrap_or(present), present, last: self.last.to_bits() }
    }
}

impl Rounds {
    /// Constant bounds are today's. A loop whose two bounds have moved together has been renumbered, and so is its round.
    /// `None` if the round is before the start, or is past an end for which the counter may be too narrow.
    pub(crate) fn patched(self, today: &Local) -> Option<Self> {
        let (first, last) = (today.first.unwrap_or(self.first), today.last.unwrap_or(self.last));
        let shift = first.wrapping_sub(self.first);
        let present = self.present.wrapping_add(if shift == last.wrapping_sub(self.last) { shift } else { 0 });
        let is_early = present < first && self.present >= self.first;
        let is_too_wide = today.first.and(today.last).is_some()
            && width(first.into(), present.into()) > width(first.into(), last.into());
        (!is_early && !is_too_wide).then_some(Self { first, present, last })
    }

    pub(crate) fn is_past_end(self) -> bool {
        self.present > self.last
    }
}

impl Serialize for Rounds {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        [self.present, self.last, self.first].serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Rounds {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        <[i64; 3]>::deserialize(deserializer).map(|[present, last, first]| Self { first, present, last })
    }
}
