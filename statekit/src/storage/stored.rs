//! How a flat enum's data and its scripts' frames meet serde.

use serde::de::{MapAccess, SeqAccess};
use serde::ser::{Serialize, SerializeMap, SerializeSeq};

use super::frames::Stacked;
use super::layout::Layout;

pub trait SaveData: Layout<Frames: SaveFrames> {
    /// Writes the live data, outermost family first, keyed by state name.
    fn entries<M: SerializeMap>(_this: &Self, _map: &mut M) -> Result<(), M::Error> {
        Ok(())
    }

    /// The same for one datum of a paused state.
    fn save_datum<M: SerializeMap>(_datum: &Self::Datum, _map: &mut M) -> Result<(), M::Error> {
        Ok(())
    }
}

pub trait LoadData<'de>: Layout<Frames: LoadFrames<'de>> {
    /// Reads the map's next value as the data of the state `key`. Reads nothing if that state has no data.
    fn entry<M: MapAccess<'de>>(_key: u16, _map: &mut M) -> Result<Option<Self::Datum>, M::Error> {
        Ok(None)
    }
}

pub trait SaveFrames {
    /// Writes each frame that is there, outermost first.
    fn elements<S: SerializeSeq>(&self, _list: &mut S) -> Result<(), S::Error> {
        Ok(())
    }
}

impl SaveFrames for () {}

impl<F: Serialize, Deeper: SaveFrames> SaveFrames for Stacked<F, Deeper> {
    fn elements<S: SerializeSeq>(&self, list: &mut S) -> Result<(), S::Error> {
        self.frame.iter().try_for_each(|frame| list.serialize_element(frame))?;
        self.deeper.elements(list)
    }
}

/// The enum of the frames in one room.
pub trait LoadFrame<'de>: Sized {
    /// Reads the list's next element as the frame at `position`. Reads nothing if there is none there.
    fn element<S: SeqAccess<'de>>(position: u16, list: &mut S) -> Result<Option<Self>, S::Error>;
}

pub trait LoadFrames<'de> {
    /// Reads the frames at these positions, one for each room. `None` stands for a room that stays empty.
    fn read<S: SeqAccess<'de>>(&mut self, _: impl Iterator<Item = Option<u16>>, _list: &mut S) -> Result<(), S::Error> {
        Ok(())
    }
}

impl LoadFrames<'_> for () {}

impl<'de, F: LoadFrame<'de>, Deeper: LoadFrames<'de>> LoadFrames<'de> for Stacked<F, Deeper> {
    fn read<S: SeqAccess<'de>>(
        &mut self,
        mut positions: impl Iterator<Item = Option<u16>>,
        list: &mut S,
    ) -> Result<(), S::Error> {
        self.frame = positions.next().flatten().map(|position| F::element(position, list)).transpose()?.flatten();
        self.deeper.read(positions, list)
    }
}
