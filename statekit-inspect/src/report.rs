//! What the game's thread hands over after a tick. Text is packed in one string, so that no object costs an allocation.

use std::fmt::{Display, Write};
use std::ops::Range;
use std::sync::mpsc::SyncSender;

use statekit::describe::Class;

use crate::transition::{Cause, Moment, Way};

#[derive(Default)]
pub struct Report {
    pub moment: Moment,
    /// Every class that has been watched. A class is known by its place here.
    pub classes: Vec<Class>,
    /// In the order in which they happened.
    pub parts: Vec<Part>,
    /// Whether its censuses together list every object.
    pub is_complete: bool,
    /// Whether transitions are missing before or in it.
    pub has_gap: bool,
    /// Dropped once it has been read, which is how the game can wait for that.
    pub receipt: Option<SyncSender<()>>,
}

pub enum Part {
    Events(Events),
    Census(Census),
}

#[derive(Default)]
pub struct Texts(String);

/// A piece of [`Texts`].
pub type Text = Range<u32>;

impl Texts {
    #[inline]
    pub fn add(&mut self, text: &str) -> Text {
        let start = self.0.len() as u32;
        self.0.push_str(text);
        start..self.0.len() as u32
    }

    #[inline]
    pub fn show(&mut self, value: impl Display) -> Text {
        let start = self.0.len() as u32;
        // A value that fails to display keeps what it had written.
        _ = write!(self.0, "{value}");
        start..self.0.len() as u32
    }

    #[inline]
    pub fn get(&self, text: &Text) -> &str {
        &self.0[text.start as usize..text.end as usize]
    }
}

#[derive(Default)]
pub struct Events {
    pub texts: Texts,
    pub all: Vec<Event>,
}

impl Events {
    /// Leaves room for as many again, since one tick is much like the next.
    pub fn take(&mut self) -> Self {
        let texts = Texts(String::with_capacity(self.texts.0.len() * 5 / 4));
        std::mem::replace(self, Self { texts, all: Vec::with_capacity(self.all.len() * 5 / 4) })
    }
}

#[derive(Default)]
pub struct Event {
    pub class: Text,
    /// The object's `#[id]`, or what a span calls it.
    pub id: Option<Text>,
    pub from: Text,
    pub to: Text,
    pub way: Way,
    pub cause: Cause,
    pub detail: Option<Text>,
}

/// The objects of one call of `watch`.
#[derive(Default)]
pub struct Census {
    pub texts: Texts,
    /// The index of the state on each live line of each object.
    pub states: Vec<u16>,
    pub objects: Vec<Counted>,
}

pub struct Counted {
    pub class: u16,
    pub lines: u8,
    pub key: Text,
    pub naming: Naming,
}

/// Where an object's key comes from.
pub enum Naming {
    Id,
    Place,
    /// The game has supplied it. Events still name the object by its `#[id]`, if it has one.
    Supplied(Option<Text>),
}
