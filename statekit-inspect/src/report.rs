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

impl Report {
    pub fn events(&self) -> impl Iterator<Item = &Events> {
        self.parts.iter().filter_map(|part| if let Part::Events(events) = part { Some(events) } else { None })
    }

    pub fn censuses(&self) -> impl Iterator<Item = &Census> {
        self.parts.iter().filter_map(|part| if let Part::Census(census) = part { Some(census) } else { None })
    }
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
    /// The index of the state on each live line after each event.
    pub states: Vec<u16>,
    pub all: Vec<Event>,
}

impl Events {
    /// Leaves room for as many again, since one tick is much like the next.
    pub fn take(&mut self) -> Self {
        let room = |length: usize| length * 5 / 4;
        let next = Self {
            texts: Texts(String::with_capacity(room(self.texts.0.len()))),
            states: Vec::with_capacity(room(self.states.len())),
            all: Vec::with_capacity(room(self.all.len())),
        };
        std::mem::replace(self, next)
    }
}

pub struct Event {
    pub class: Class,
    /// The object's `#[id]`, or what its engine calls it. One with neither is known by its address.
    pub id: Option<Text>,
    pub address: usize,
    pub from: u16,
    pub to: u16,
    pub way: Way,
    pub cause: Cause,
    /// That of the main line afterwards.
    pub authored: Option<Text>,
    pub lines: u8,
    /// A bit for each of those lines that has opened or woken with it.
    pub opening: u32,
}

/// The objects of one call of `watch`.
#[derive(Default)]
pub struct Census {
    pub texts: Texts,
    /// The index of the state on each live line of each object.
    pub states: Vec<u16>,
    pub objects: Vec<Counted>,
    /// The page has forced a transition meanwhile, whose hooks may have moved objects that had been counted.
    pub is_disturbed: bool,
}

pub struct Counted {
    pub class: u16,
    pub lines: u8,
    /// What the page calls it.
    pub key: Text,
    pub is_known_by_place: bool,
    /// What its events call it.
    pub id: Option<Text>,
    pub address: usize,
    /// What a table calls it.
    pub id_field: Option<Text>,
    pub authored: Option<Text>,
}
