//! Writes compact JSON within the limit on depth, with stand-ins for some of its `null`s.

use std::format;
use std::io::{self, Write};
use std::prelude::rust_2024::*;

use serde_json::Serializer;
use serde_json::ser::Formatter;

use crate::save::game::format::MAX_DEPTH;

pub fn check_depth(depth: usize) -> Result<(), String> {
    if depth > MAX_DEPTH { Err(format!("the data is nested more than {MAX_DEPTH} levels deep")) } else { Ok(()) }
}

pub struct Writer<'a> {
    depth: usize,
    /// For each `null` in turn.
    stand_ins: &'a [Option<&'a str>],
    nulls: &'a mut usize,
}

impl<'a> Writer<'a> {
    pub fn serializer(
        text: &'a mut Vec<u8>,
        stand_ins: &'a [Option<&str>],
        nulls: &'a mut usize,
    ) -> Serializer<&'a mut Vec<u8>, Self> {
        Serializer::with_formatter(text, Self { depth: 0, stand_ins, nulls })
    }

    fn open<W: Write + ?Sized>(&mut self, out: &mut W, bracket: &[u8]) -> io::Result<()> {
        self.depth += 1;
        check_depth(self.depth).map_err(io::Error::other)?;
        out.write_all(bracket)
    }

    fn close<W: Write + ?Sized>(&mut self, out: &mut W, bracket: &[u8]) -> io::Result<()> {
        self.depth -= 1;
        out.write_all(bracket)
    }
}

impl Formatter for Writer<'_> {
    fn write_null<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        let stand_in = self.stand_ins.get(*self.nulls).copied().flatten();
        *self.nulls += 1;
        Ok(serde_json::to_writer(out, &stand_in)?)
    }

    fn begin_array<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.open(out, b"[")
    }

    fn end_array<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.close(out, b"]")
    }

    fn begin_object<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.open(out, b"{")
    }

    fn end_object<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.close(out, b"}")
    }
}
