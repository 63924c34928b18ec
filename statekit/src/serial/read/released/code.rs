//! Reads `code`: the label, its wait, the seconds spent in the innermost wait, and the label's outline.

use core::fmt;

use serde::de::{Deserialize, DeserializeSeed, Deserializer, Error, SeqAccess, Visitor};

use crate::serial::form::FINISHED;
use crate::serial::read::released_parts::Code;
use crate::serial::record::{Field, FieldSeed, ReadFields, RecordSeed, element, fields};
use crate::serial::text::{LongText, Name, Text, fingerprint};
use crate::serial::time::read_seconds;

fields! {
    pub enum CodeField {
        Label = "label",
        Wait = "wait",
        Time = "time",
        Outline = "waits",
    }
}

/// In text it is `"finished"`, or a map.
pub struct TextCode<'a>(pub &'a mut Code);

impl<'de> DeserializeSeed<'de> for TextCode<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(mut self, deserializer: D) -> Result<(), D::Error> {
        RecordSeed(&mut self).deserialize(deserializer)?;
        let is_whole = self.0.label.is_some() || self.0.is_finished;
        if is_whole { Ok(()) } else { Err(Error::missing_field("label")) }
    }
}

impl<'de> ReadFields<'de> for TextCode<'_> {
    type Field = CodeField;

    fn read<D: Deserializer<'de>>(&mut self, field: CodeField, deserializer: D) -> Result<(), D::Error> {
        let parts = &mut *self.0;
        match field {
            CodeField::Label => parts.label = Some(Name::read(deserializer)?),
            CodeField::Wait => parts.wait = u16::deserialize(deserializer)?,
            CodeField::Time => parts.time.elapsed = Some(read_seconds(deserializer)?),
            CodeField::Outline => {
                parts.outline = Some(LongText(Text("a list of waits", fingerprint)).deserialize(deserializer)?)
            }
        }
        Ok(())
    }

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\"{FINISHED}\", or a map with a `label`")
    }

    fn read_word<E: Error>(&mut self, word: &str) -> Option<Result<(), E>> {
        (word == FINISHED).then(|| self.0.is_finished = true).map(Ok)
    }
}

/// In binary it is an `Option` of all four fields. Finished code has no label.
pub struct BinaryCode<'a>(pub &'a mut Code);

impl<'de> DeserializeSeed<'de> for BinaryCode<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_option(self)
    }
}

impl<'de> Visitor<'de> for BinaryCode<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("nothing, or a label, a wait, a time and a list of waits")
    }

    fn visit_none<E: Error>(self) -> Result<(), E> {
        Ok(())
    }

    fn visit_unit<E: Error>(self) -> Result<(), E> {
        Ok(())
    }

    fn visit_some<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_tuple(4, self)
    }

    fn visit_seq<S: SeqAccess<'de>>(self, mut parts: S) -> Result<(), S::Error> {
        let mut code = TextCode(self.0);
        CodeField::ALL.iter().try_for_each(|&field| element(&mut parts, FieldSeed(&mut code, field)))?;
        if self.0.label.is_some_and(|label| label == *"") {
            self.0.is_finished = true;
        }
        Ok(())
    }
}
