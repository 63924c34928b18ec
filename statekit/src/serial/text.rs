//! Reads names, and lists and maps of them, with no allocator.

use core::fmt;

use serde::de::{DeserializeSeed, Deserializer, Error, IgnoredAny, MapAccess, SeqAccess, Visitor};

/// Reads a string, described by the first field, and gives what the second makes of it.
pub struct Text<F>(pub &'static str, pub F);

impl<T, F: FnOnce(&str) -> T> Text<F> {
    /// `read` is to hand the seed to a format.
    pub fn through<E>(self, read: impl FnOnce(Lent<'_>) -> Result<(), E>) -> Result<T, E> {
        let (mut make, mut made) = (Some(self.1), None);
        read(Lent(self.0, &mut |text| made = make.take().map(|make| make(text))))?;
        Ok(made.expect("a format that succeeds has visited the string"))
    }
}

impl<'de, T, F: FnOnce(&str) -> T> DeserializeSeed<'de> for Text<F> {
    type Value = T;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<T, D::Error> {
        self.through(|lent| deserializer.deserialize_str(lent))
    }
}

/// A string with no bound on its length. A format that reads from a stream may lend only short ones.
pub struct LongText<F>(pub Text<F>);

impl<'de, T, F: FnOnce(&str) -> T> DeserializeSeed<'de> for LongText<F> {
    type Value = T;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<T, D::Error> {
        self.0.through(|lent| deserializer.deserialize_string(lent))
    }
}

/// What a format sees of any `Text`.
pub struct Lent<'a>(&'static str, &'a mut dyn FnMut(&str));

impl<'de> DeserializeSeed<'de> for Lent<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_str(self)
    }
}

impl Visitor<'_> for Lent<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0)
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<(), E> {
        self.1(text);
        Ok(())
    }
}

/// A saved name that is needed after the format has moved on. There may be no allocator, so a long one is cut.
#[derive(Clone, Copy)]
pub struct Name {
    start: [u8; Self::KEPT],
    kept: u8,
    /// Of the rest.
    fingerprint: u64,
}

impl Name {
    const KEPT: usize = 55;

    pub fn new(name: &str) -> Self {
        let kept = (0..=Self::KEPT.min(name.len())).rfind(|&end| name.is_char_boundary(end)).unwrap_or(0);
        let mut start = [0; Self::KEPT];
        start[..kept].copy_from_slice(&name.as_bytes()[..kept]);
        Self { start, kept: kept as u8, fingerprint: fingerprint(&name[kept..]) }
    }

    pub fn read<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Text("a name", Self::new).deserialize(deserializer)
    }

    fn start(&self) -> &str {
        str::from_utf8(&self.start[..self.kept.into()]).unwrap_or_default()
    }
}

impl PartialEq<str> for Name {
    fn eq(&self, name: &str) -> bool {
        name.strip_prefix(self.start()).is_some_and(|rest| fingerprint(rest) == self.fingerprint)
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.start(), if self.fingerprint == fingerprint("") { "" } else { "…" })
    }
}

/// FNV-1a. Saves of the first form hold it.
pub fn fingerprint(text: &str) -> u64 {
    text.bytes().fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}

/// Reads a list of names, and hands each to the function.
pub struct EachName<'a>(pub &'a mut dyn FnMut(&str));

impl<'de> DeserializeSeed<'de> for EachName<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_seq(self)
    }
}

impl<'de> Visitor<'de> for EachName<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of names")
    }

    fn visit_seq<S: SeqAccess<'de>>(self, mut list: S) -> Result<(), S::Error> {
        while list.next_element_seed(Lent("a name", self.0))?.is_some() {}
        Ok(())
    }
}

/// Reads the entries of a map by name.
pub trait Entries<'de> {
    /// What a name stands for.
    type Key;

    fn key(&mut self, name: &str) -> Self::Key;
    fn value<D: Deserializer<'de>>(&mut self, key: Self::Key, deserializer: D) -> Result<(), D::Error>;
}

pub struct EachEntry<T>(pub T);

impl<'de, T: Entries<'de>> DeserializeSeed<'de> for EachEntry<T> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_map(self)
    }
}

impl<'de, T: Entries<'de>> Visitor<'de> for EachEntry<T> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a map by name")
    }

    fn visit_map<M: MapAccess<'de>>(mut self, mut map: M) -> Result<(), M::Error> {
        loop {
            let mut key = None;
            map.next_key_seed(Lent("a name", &mut |name| key = Some(self.0.key(name))))?;
            let Some(key) = key else { return Ok(()) };
            map.next_value_seed(Value(&mut self.0, key))?;
        }
    }
}

struct Value<'a, T, K>(&'a mut T, K);

impl<'de, T: Entries<'de>> DeserializeSeed<'de> for Value<'_, T, T::Key> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        self.0.value(self.1, deserializer)
    }
}

/// Passes over a value of unknown type, which only a format that describes its values can do.
pub fn skip<'de, D: Deserializer<'de>>(deserializer: D, what: impl fmt::Display) -> Result<(), D::Error> {
    let is_text = deserializer.is_human_readable();
    let explain = |error| if is_text { error } else { Error::custom(format_args!("this format cannot skip {what}")) };
    deserializer.deserialize_ignored_any(IgnoredAny).map(drop).map_err(explain)
}
