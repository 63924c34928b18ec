use core::fmt::{self, Debug, Display};
use core::num::NonZeroU32;

/// Names one object of a [`World`](super::World). Once that object is gone it names none, and never another.
///
/// Its default names no object. It is shown, and saved in text formats, as `3v1`: the first object to have slot 3.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Handle {
    pub(super) slot: u32,
    pub(super) generation: NonZeroU32,
}

impl Handle {
    /// The slot of the handle that names nothing.
    pub(super) const NO_SLOT: u32 = u32::MAX;
}

impl Default for Handle {
    fn default() -> Self {
        Self { slot: Self::NO_SLOT, generation: NonZeroU32::MIN }
    }
}

impl Display for Handle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.slot == Self::NO_SLOT { f.write_str("none") } else { write!(f, "{}v{}", self.slot, self.generation) }
    }
}

impl Debug for Handle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}

#[cfg(feature = "serde")]
mod serial {
    use serde::de::{DeserializeSeed, Error, Unexpected};
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use super::Handle;
    use crate::serial::text::Text;

    /// A string in text formats, so that it can be the key of a map.
    impl Serialize for Handle {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            if serializer.is_human_readable() {
                serializer.collect_str(self)
            } else {
                (self.slot, self.generation).serialize(serializer)
            }
        }
    }

    impl<'de> Deserialize<'de> for Handle {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            if deserializer.is_human_readable() {
                const EXPECTED: &str = "a handle, such as `3v1` or `none`";
                let read =
                    |text: &str| parse(text).ok_or_else(|| Error::invalid_value(Unexpected::Str(text), &EXPECTED));
                Text(EXPECTED, read).deserialize(deserializer)?
            } else {
                Deserialize::deserialize(deserializer).map(|(slot, generation)| Self { slot, generation })
            }
        }
    }

    fn parse(text: &str) -> Option<Handle> {
        if text == "none" {
            return Some(Handle::default());
        }
        let (slot, generation) = text.split_once('v')?;
        Some(Handle { slot: slot.parse().ok()?, generation: generation.parse().ok()? })
    }
}
