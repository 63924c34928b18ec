//! Cuts up a template, as `stringify!` has printed it. Outside its doc comments a template is ASCII.

use proc_macro2::{Delimiter, Spacing};

pub enum Piece<'a> {
    Word(&'a str),
    Punct(char, Spacing),
    /// A whole number, or the raw string of a doc comment.
    Literal(&'a str),
    Open(Delimiter),
    /// A closing bracket, or the end.
    Close,
    /// `#name`.
    Value,
    /// `#(`.
    Repetition,
}

#[derive(Clone)]
pub struct Pieces<'a> {
    text: &'a str,
    at: usize,
}

impl<'a> Pieces<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, at: 0 }
    }

    fn peek(&self) -> u8 {
        if self.at < self.text.len() { self.text.as_bytes()[self.at] } else { b')' }
    }

    fn skip_spaces(&mut self) {
        while matches!(self.peek(), b' ' | b'\n') {
            self.at += 1;
        }
    }

    /// Whether there was one.
    fn skip_word(&mut self) -> bool {
        let start = self.at;
        while matches!(self.peek(), b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_') {
            self.at += 1;
        }
        self.at > start
    }

    /// Goes past the next `end`, and gives what came before it.
    fn up_to(&mut self, end: char) -> &'a str {
        let passed = self.text[self.at..].split(end).next().unwrap_or_default();
        self.at += passed.len() + 1;
        passed
    }

    pub fn take(&mut self) -> Piece<'a> {
        self.skip_spaces();
        let (start, first) = (self.at, self.peek());
        if self.skip_word() {
            let is_string = self.peek() == b'"';
            if is_string {
                self.at += 1;
                self.up_to('"');
            }
            let text = &self.text[start..self.at];
            return if is_string || first.is_ascii_digit() { Piece::Literal(text) } else { Piece::Word(text) };
        }
        self.at += 1;
        match first {
            b'(' => Piece::Open(Delimiter::Parenthesis),
            b'[' => Piece::Open(Delimiter::Bracket),
            b'{' => Piece::Open(Delimiter::Brace),
            b')' | b']' | b'}' => Piece::Close,
            b'#' => self.after_pound(),
            _ => {
                let goes_on = matches!(self.peek(), b':' | b'=' | b'>' | b'<' | b'.' | b'&' | b'|');
                Piece::Punct(first.into(), if goes_on || first == b'\'' { Spacing::Joint } else { Spacing::Alone })
            }
        }
    }

    fn after_pound(&mut self) -> Piece<'a> {
        self.skip_spaces();
        if self.skip_word() {
            Piece::Value
        } else if self.peek() == b'(' {
            self.at += 1;
            Piece::Repetition
        } else {
            Piece::Punct('#', Spacing::Alone)
        }
    }

    /// Goes past the next closing bracket, and counts the values on the way.
    pub fn skip_group(&mut self) -> usize {
        let mut values = 0;
        loop {
            match self.take() {
                Piece::Close => return values,
                Piece::Value => values += 1,
                Piece::Open(_) | Piece::Repetition => values += self.skip_group(),
                Piece::Word(_) | Piece::Punct(..) | Piece::Literal(_) => {}
            }
        }
    }

    /// Takes what ends a repetition, and gives the part before its `*`.
    pub fn separator(&mut self) -> Self {
        Self::new(self.up_to('*'))
    }
}
