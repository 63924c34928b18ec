//! What an object keeps for the plugin, in four bytes: a tick's time goes mostly into fetching objects from memory.

use std::sync::{Mutex, MutexGuard, PoisonError};

use slab::Slab;

/// The indices of the states at both ends of a transition.
pub type Switch = (usize, usize);

/// The transitions of objects that have made several since they were last reported, which is rare.
static LISTS: Mutex<Slab<Vec<Switch>>> = Mutex::new(Slab::new());

fn lists() -> MutexGuard<'static, Slab<Vec<Switch>>> {
    LISTS.lock().unwrap_or_else(PoisonError::into_inner)
}

const UNSTARTED: u32 = 1;
const EXITED: u32 = 1 << 1;
/// The states may differ from those last reported.
const NEWS: u32 = 1 << 2;
/// The payload is a transition.
const ONE: u32 = 1 << 3;
/// The payload is a key of `LISTS`.
const SEVERAL: u32 = 1 << 4;
/// A script or a timer function has run.
const RAN_CODE: u32 = 1 << 5;
const FLAG_BITS: u32 = 6;
const FLAGS: u32 = (1 << FLAG_BITS) - 1;
/// A class has at most 4,096 states.
const INDEX_BITS: u32 = 12;

#[derive(Clone, Copy, PartialEq)]
#[repr(u32)]
pub enum Life {
    Running = 0,
    Unstarted = UNSTARTED,
    Exited = EXITED,
}

/// The flags, and above them a payload. With no transition, that is the seal.
pub struct Journal(u32);

impl Journal {
    pub fn new(life: Life) -> Self {
        Self(life as u32 | NEWS)
    }

    #[inline(always)]
    pub fn life(&self) -> Life {
        match self.0 {
            bits if bits & UNSTARTED != 0 => Life::Unstarted,
            bits if bits & EXITED != 0 => Life::Exited,
            _ => Life::Running,
        }
    }

    #[inline]
    pub fn set_life(&mut self, life: Life) {
        self.0 = self.0 & !(UNSTARTED | EXITED) | life as u32 | NEWS;
    }

    #[inline(always)]
    pub fn has_news(&self) -> bool {
        self.0 & NEWS != 0
    }

    #[inline(always)]
    pub fn note_code(&mut self) {
        self.0 |= RAN_CODE;
    }

    #[inline]
    pub fn take_mark_of_code(&mut self) -> bool {
        let has_run = self.0 & RAN_CODE != 0;
        self.0 &= !RAN_CODE;
        has_run
    }

    /// For one whose news has just been taken.
    #[inline]
    pub fn seal(&mut self, seal: u16) {
        self.0 |= u32::from(seal) << FLAG_BITS;
    }

    /// Whether nothing has happened since it was given this seal.
    #[inline(always)]
    pub fn has_seal(&self, seal: u16) -> bool {
        self.0 == u32::from(seal) << FLAG_BITS
    }

    #[inline(always)]
    pub fn record(&mut self, (from, to): Switch) {
        if self.0 & (ONE | SEVERAL) == 0 {
            self.0 = self.0 & FLAGS | NEWS | ONE | ((from << INDEX_BITS | to) as u32) << FLAG_BITS;
        } else {
            self.record_another((from, to));
        }
    }

    #[cold]
    fn record_another(&mut self, switch: Switch) {
        if self.0 & SEVERAL != 0 {
            return lists()[self.payload()].push(switch);
        }
        let key = lists().insert(vec![self.only_switch(), switch]);
        let payload = u32::try_from((key as u64) << FLAG_BITS).expect("over 67 million objects wait to be reported");
        self.0 = self.life() as u32 | NEWS | SEVERAL | payload;
    }

    /// Hands over each transition since the last call, in order, and tells whether there was any.
    #[inline]
    pub fn take(&mut self, mut report: impl FnMut(Switch)) -> bool {
        let kept = self.0 & (ONE | SEVERAL);
        match kept {
            0 => {}
            ONE => report(self.only_switch()),
            _ => self.remove_list().into_iter().for_each(report),
        }
        self.0 &= UNSTARTED | EXITED;
        kept != 0
    }

    #[cold]
    fn remove_list(&mut self) -> Vec<Switch> {
        self.0 &= !SEVERAL;
        lists().remove(self.payload())
    }

    #[inline]
    fn payload(&self) -> usize {
        (self.0 >> FLAG_BITS) as usize
    }

    #[inline]
    fn only_switch(&self) -> Switch {
        (self.payload() >> INDEX_BITS, self.payload() % (1 << INDEX_BITS))
    }
}

impl Drop for Journal {
    #[inline]
    fn drop(&mut self) {
        if self.0 & SEVERAL != 0 {
            self.remove_list();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_number_of_transitions_come_back_and_leave_no_list() {
        let switches = [(4095, 4095), (0, 4095), (4095, 0), (0, 0)];
        for count in 0..=switches.len() {
            let [mut journal, mut dropped] = [Life::Unstarted; 2].map(Journal::new);
            for &switch in &switches[..count] {
                journal.record(switch);
                dropped.record(switch);
            }
            let mut taken = Vec::new();
            assert_eq!(journal.take(|switch| taken.push(switch)), count > 0);
            assert_eq!(taken, switches[..count]);
            assert!(journal.life() == Life::Unstarted && !journal.has_news());
        }
        assert!(lists().is_empty());
    }
}
