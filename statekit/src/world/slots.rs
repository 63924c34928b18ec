//! Keeps objects side by side in the order in which they came, and finds them by their handles.
//!
//! The arena crates do not fit: a loaded world must give out the very handles that the saved one would have, and they
//! keep neither their list of free slots across a save, nor an order.

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::any::TypeId;
use core::cmp::Reverse;
use core::mem;
use core::num::NonZeroU32;

use super::handle::Handle;

/// An object's *place* is its rank by age. One that is gone keeps its place until `tidy`.
pub struct Slots<T> {
    /// By place. `None` unless the object has started and is not running.
    ready: Vec<Option<T>>,
    /// By place.
    records: Vec<Record<T>>,
    gone: usize,
    slots: Vec<Slot>,
    /// The lowest is used first, so that the slots alone decide the next handle.
    free: BinaryHeap<Reverse<u32>>,
}

/// Smaller than the `TypeId` that it gives.
pub type ClassId = fn() -> TypeId;

pub struct Record<T> {
    pub handle: Handle,
    pub class: ClassId,
    unstarted: Option<T>,
}

struct Slot {
    /// That of its object, or of the last that it had.
    generation: NonZeroU32,
    place: u32,
}

/// The place of a slot that has no object. It is past every other.
const NOWHERE: u32 = u32::MAX;

fn narrow(number: usize) -> u32 {
    u32::try_from(number).ok().filter(|&it| it < u32::MAX).expect("a world has under 2^32 objects")
}

impl<T> Slots<T> {
    pub const fn new() -> Self {
        Self { ready: Vec::new(), records: Vec::new(), gone: 0, slots: Vec::new(), free: BinaryHeap::new() }
    }

    /// Makes slots whose objects have started. `objects` are by age, and `gone` has the last handle of each other slot.
    /// `None` unless those name each slot once.
    #[cfg(feature = "save")]
    pub fn restored(objects: Vec<(Handle, T, ClassId)>, gone: &[Handle]) -> Option<Self> {
        let mut slots: Vec<_> = core::iter::repeat_with(|| None).take(objects.len() + gone.len()).collect();
        let placed = (0..).zip(&objects).map(|(place, (handle, ..))| (place, handle));
        for (place, &Handle { slot, generation }) in placed.chain(gone.iter().map(|handle| (NOWHERE, handle))) {
            *slots.get_mut(slot as usize)? = Some(Slot { generation, place });
        }
        let mut restored = Self { slots: slots.into_iter().collect::<Option<_>>()?, ..Self::new() };
        gone.iter().for_each(|&last| restored.release(last));
        for (handle, object, class) in objects {
            restored.records.push(Record { handle, class, unstarted: None });
            restored.ready.push(Some(object));
        }
        Some(restored)
    }

    /// The last handle of each slot that has no object.
    #[cfg(feature = "save")]
    pub fn gone(&self) -> impl Iterator<Item = Handle> {
        let empty = (0..).zip(&self.slots).filter(|(_, it)| it.place == NOWHERE);
        empty.map(|(slot, it)| Handle { slot, generation: it.generation })
    }

    /// Adds an object that has yet to start.
    pub fn insert(&mut self, object: T, class: ClassId) -> Handle {
        let place = narrow(self.ready.len());
        let handle = if let Some(Reverse(slot)) = self.free.pop() {
            let generation = self.slots[slot as usize].generation.saturating_add(1);
            self.slots[slot as usize] = Slot { generation, place };
            Handle { slot, generation }
        } else {
            let handle = Handle { slot: narrow(self.slots.len()), generation: NonZeroU32::MIN };
            self.slots.push(Slot { generation: handle.generation, place });
            handle
        };
        self.ready.push(None);
        self.records.push(Record { handle, class, unstarted: Some(object) });
        handle
    }

    /// Tells whether the object had yet to start.
    pub fn make_ready(&mut self, place: usize) -> bool {
        self.records[place].unstarted.take().map(|object| self.ready[place] = Some(object)).is_some()
    }

    pub fn remove(&mut self, place: usize) -> Option<T> {
        let handle = self.records[place].handle;
        self.slots[handle.slot as usize].place = NOWHERE;
        self.release(handle);
        self.gone += 1;
        self.ready[place].take()
    }

    /// A slot that has run out of generations is not used again.
    fn release(&mut self, last: Handle) {
        if last.generation < NonZeroU32::MAX {
            self.free.push(Reverse(last.slot));
        }
    }

    /// `None` if the object is gone.
    #[inline]
    pub fn place(&self, handle: Handle) -> Option<usize> {
        let Slot { generation, place } = *self.slots.get(handle.slot as usize)?;
        (generation == handle.generation && (place as usize) < self.ready.len()).then_some(place as usize)
    }

    pub fn contains(&self, handle: Handle) -> bool {
        self.place(handle).is_some()
    }

    /// How many there are, with those of objects that are gone.
    #[inline]
    pub fn places(&self) -> usize {
        self.ready.len()
    }

    #[inline]
    pub fn record(&self, place: usize) -> &Record<T> {
        &self.records[place]
    }

    /// `None` while it runs.
    #[inline]
    pub fn get(&self, place: usize) -> Option<&T> {
        self.ready[place].as_ref().or_else(|| self.records[place].unstarted.as_ref())
    }

    /// Takes an object out to run it, if it has started and is not running.
    #[inline]
    pub fn take(&mut self, place: usize) -> Option<T> {
        self.ready[place].take()
    }

    #[inline]
    pub fn put_back(&mut self, place: usize, object: Option<T>) {
        // It is `None`, and to drop it would cost a test.
        mem::forget(mem::replace(&mut self.ready[place], object));
    }

    pub fn handles(&self) -> impl Iterator<Item = Handle> {
        self.records.iter().map(|record| record.handle).filter(|&handle| self.place(handle).is_some())
    }

    /// Closes the gaps of objects that are gone, once there are enough to pay for the pass. No object may be running.
    pub fn tidy(&mut self) {
        const SHARE: usize = 8;
        if self.gone <= self.places() / SHARE {
            return;
        }
        let mut kept = 0;
        for place in 0..self.places() {
            let handle = self.records[place].handle;
            if self.place(handle).is_some() {
                self.ready.swap(kept, place);
                self.records.swap(kept, place);
                self.slots[handle.slot as usize].place = narrow(kept);
                kept += 1;
            }
        }
        self.ready.truncate(kept);
        self.records.truncate(kept);
        self.gone = 0;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slot_that_has_run_out_of_generations_is_retired() {
        let mut slots = Slots::new();
        slots.insert('a', TypeId::of::<char>);
        slots.remove(0);
        slots.slots[0].generation = NonZeroU32::new(u32::MAX - 1).unwrap();
        assert_eq!(slots.insert('b', TypeId::of::<char>).slot, 0);
        slots.remove(1);
        assert_eq!(slots.insert('c', TypeId::of::<char>).slot, 1);
    }
}
