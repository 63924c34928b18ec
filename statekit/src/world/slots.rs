//! Keeps objects under their handles, in the order in which they came.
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

pub struct Slots<T> {
    slots: Vec<Slot<T>>,
    /// The lowest is used first, so that the slots alone decide the next handle.
    free: BinaryHeap<Reverse<u32>>,
    /// From the oldest object on. Those that are gone stay in it until `tidy`.
    order: Vec<Handle>,
    gone: usize,
}

pub struct Slot<T> {
    /// That of its object, or of the last that it had.
    generation: NonZeroU32,
    pub life: Life,
    /// `None` while the object runs.
    pub object: Option<T>,
    pub class: fn() -> TypeId,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Life {
    Unstarted,
    Started,
    Gone,
}

impl<T> Slots<T> {
    pub const fn new() -> Self {
        Self { slots: Vec::new(), free: BinaryHeap::new(), order: Vec::new(), gone: 0 }
    }

    pub fn insert(&mut self, object: T, class: fn() -> TypeId) -> Handle {
        let mut new = Slot { generation: NonZeroU32::MIN, life: Life::Unstarted, object: Some(object), class };
        let handle = if let Some(Reverse(slot)) = self.free.pop() {
            let old = &mut self.slots[slot as usize];
            new.generation = old.generation.saturating_add(1);
            *old = new;
            Handle { slot, generation: old.generation }
        } else {
            let slot = u32::try_from(self.slots.len()).ok().filter(|&slot| slot != Handle::NO_SLOT);
            let handle = Handle { slot: slot.expect("a world has under 2^32 objects"), generation: new.generation };
            self.slots.push(new);
            handle
        };
        self.order.push(handle);
        handle
    }

    pub fn remove(&mut self, handle: Handle) -> Option<T> {
        let slot = self.get_mut(handle)?;
        slot.life = Life::Gone;
        let object = slot.object.take();
        self.gone += 1;
        self.release(handle);
        object
    }

    /// A slot that has run out of generations is not used again.
    fn release(&mut self, last: Handle) {
        if last.generation < NonZeroU32::MAX {
            self.free.push(Reverse(last.slot));
        }
    }

    #[inline]
    pub fn get(&self, handle: Handle) -> Option<&Slot<T>> {
        self.slots.get(handle.slot as usize).filter(|slot| slot.is_of(handle))
    }

    #[inline]
    pub fn get_mut(&mut self, handle: Handle) -> Option<&mut Slot<T>> {
        self.slots.get_mut(handle.slot as usize).filter(|slot| slot.is_of(handle))
    }

    /// Takes an object out to run it, if it has started and is not running.
    #[inline]
    pub fn take(&mut self, handle: Handle) -> Option<T> {
        self.get_mut(handle).filter(|slot| slot.life == Life::Started)?.object.take()
    }

    #[inline]
    pub fn put_back(&mut self, handle: Handle, object: Option<T>) {
        // It is `None`, and to drop it would cost a test.
        mem::forget(mem::replace(&mut self.slots[handle.slot as usize].object, object));
    }

    /// It has objects that are gone too. Each keeps its place until `tidy`.
    #[inline]
    pub fn order(&self) -> &[Handle] {
        &self.order
    }

    pub fn handles(&self) -> impl Iterator<Item = Handle> {
        self.order.iter().copied().filter(|&handle| self.get(handle).is_some())
    }

    /// Clears the order of what is gone, once that is enough to pay for the pass.
    #[inline]
    pub fn tidy(&mut self) {
        const SHARE: usize = 8;
        if self.gone > self.order.len() / SHARE {
            self.order.retain(|&handle| self.slots[handle.slot as usize].is_of(handle));
            self.gone = 0;
        }
    }
}

impl<T> Slot<T> {
    #[inline]
    fn is_of(&self, handle: Handle) -> bool {
        self.generation == handle.generation && self.life != Life::Gone
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slot_that_has_run_out_of_generations_is_retired() {
        let mut slots = Slots::new();
        let first = slots.insert('a', TypeId::of::<char>);
        slots.remove(first);
        slots.slots[0].generation = NonZeroU32::new(u32::MAX - 1).unwrap();
        let last = slots.insert('b', TypeId::of::<char>);
        assert_eq!((last.slot, slots.remove(last)), (0, Some('b')));
        assert_eq!(slots.insert('c', TypeId::of::<char>).slot, 1);
    }
}
