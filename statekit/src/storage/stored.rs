//! How a flat enum's data and its scripts' frames meet serde.

use serde::de::{Deserialize, Deserializer};
use serde::ser::Serialize;

use super::frames::Stacked;
use super::layout::Layout;

/// Is shown values, each with the key of its state or its place in its frame.
pub trait Sink {
    type Error;
    fn value<T: Serialize>(&mut self, number: usize, value: &T) -> Result<(), Self::Error>;
}

pub trait SaveData: Layout<Frames: SaveFrames> {
    /// Shows the live data, outermost family first.
    fn save_data<S: Sink>(_this: &Self, _sink: &mut S) -> Result<(), S::Error> {
        Ok(())
    }

    /// The same for one datum of a paused state.
    fn save_datum<S: Sink>(_datum: &Self::Datum, _sink: &mut S) -> Result<(), S::Error> {
        Ok(())
    }
}

pub trait LoadData<'de>: Layout<Frames: LoadFrames<'de>> {
    /// Reads the data of the state `key`, which must have some.
    fn load_datum<D: Deserializer<'de>>(_key: u16, _deserializer: D) -> Result<Option<Self::Datum>, D::Error> {
        Ok(None)
    }
}

/// A field of a frame.
pub struct Local {
    /// That of every loop is `for`, so that its variable can be renamed.
    pub(crate) name: &'static str,
    /// As the first form of a `State` has it.
    pub(crate) outlined_name: &'static str,
    /// A hash of its written type.
    pub(crate) type_digest: u8,
    /// The first round of a loop whose start is a constant.
    pub(crate) first: Option<i64>,
    /// The last round of one whose end is.
    pub(crate) last: Option<i64>,
}

impl Local {
    pub(crate) const LOOP: &str = "for";

    pub const fn value(name: &'static str, outlined_name: &'static str, type_digest: u8) -> Self {
        Self { name, outlined_name, type_digest, first: None, last: None }
    }

    pub const fn counter(outlined_name: &'static str, first: Option<i64>, last: Option<i64>) -> Self {
        Self { name: Self::LOOP, outlined_name, type_digest: 0, first, last }
    }
}

/// What a frame holds at one wait, as a bit for each of its locals.
#[derive(Clone, Copy)]
pub struct Filling {
    pub locals: &'static [Local],
    pub all: u128,
    /// Those whose values are read again.
    pub needed: u128,
}

impl Filling {
    pub(crate) const EMPTY: Self = Self { locals: &[], all: 0, needed: 0 };

    /// Any value will do for a primitive that is never read again.
    pub fn or_blank<T: Default>(self, place: usize, local: Option<T>) -> Option<T> {
        local.or_else(|| (self.all >> place & 1 == 1).then(T::default))
    }
}

/// A frame, the enum of those in one room, or all rooms.
pub trait Fillings {
    fn filling(_position: u16) -> Option<Filling> {
        None
    }
}

impl Fillings for () {}

impl<F: Fillings, Deeper: Fillings> Fillings for Stacked<F, Deeper> {
    fn filling(position: u16) -> Option<Filling> {
        F::filling(position).or_else(|| Deeper::filling(position))
    }
}

pub trait SaveFrame: Fillings {
    fn save<S: Sink>(&self, sink: &mut S) -> Result<(), S::Error>;
}

pub trait SaveFrames: Fillings {
    fn save<S: Sink>(&self, _room: usize, _sink: &mut S) -> Result<(), S::Error> {
        Ok(())
    }
}

impl SaveFrames for () {}

impl<F: SaveFrame, Deeper: SaveFrames> SaveFrames for Stacked<F, Deeper> {
    fn save<S: Sink>(&self, room: usize, sink: &mut S) -> Result<(), S::Error> {
        match room.checked_sub(1) {
            Some(room) => self.deeper.save(room, sink),
            None => self.frame.iter().try_for_each(|frame| frame.save(sink)),
        }
    }
}

/// The places for a frame's locals, as a tree of pairs.
pub trait Locals<'de> {
    const COUNT: usize;
    fn read<D: Deserializer<'de>>(&mut self, place: usize, deserializer: D) -> Result<(), D::Error>;
}

impl<'de, T: Deserialize<'de>> Locals<'de> for &mut Option<T> {
    const COUNT: usize = 1;

    fn read<D: Deserializer<'de>>(&mut self, _: usize, deserializer: D) -> Result<(), D::Error> {
        T::deserialize(deserializer).map(|value| **self = Some(value))
    }
}

impl<'de, First: Locals<'de>, Second: Locals<'de>> Locals<'de> for (First, Second) {
    const COUNT: usize = First::COUNT + Second::COUNT;

    fn read<D: Deserializer<'de>>(&mut self, place: usize, deserializer: D) -> Result<(), D::Error> {
        match place.checked_sub(First::COUNT) {
            Some(place) => self.1.read(place, deserializer),
            None => self.0.read(place, deserializer),
        }
    }
}

/// The saved locals of one script.
pub trait Source<'de> {
    /// `None` if no frame is to be made of them. The source then knows why.
    fn read(&mut self, filling: Filling, locals: impl Locals<'de>) -> Option<()>;
}

pub trait LoadFrame<'de>: Fillings + Sized {
    fn load(position: u16, source: &mut impl Source<'de>) -> Option<Self>;
}

pub trait LoadFrames<'de>: Fillings {
    /// Fills a room with the frame of the wait at `position`.
    fn load(&mut self, _room: usize, _position: u16, _source: &mut impl Source<'de>) {}
}

impl LoadFrames<'_> for () {}

impl<'de, F: LoadFrame<'de>, Deeper: LoadFrames<'de>> LoadFrames<'de> for Stacked<F, Deeper> {
    fn load(&mut self, room: usize, position: u16, source: &mut impl Source<'de>) {
        match room.checked_sub(1) {
            Some(room) => self.deeper.load(room, position, source),
            None => self.frame = F::load(position, source),
        }
    }
}
