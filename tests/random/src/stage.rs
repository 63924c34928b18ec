//! What a script's future has in place of `self` and of statekit's waits.

use std::cell::Cell;
use std::future::poll_fn;
use std::task::Poll;

use crate::probe::Probe;

pub struct Stage {
    pub probe: Probe,
    pub dt: Cell<f32>,
    /// A field that scripts assign to.
    pub total: Cell<u32>,
    overshoot: Cell<f32>,
    /// The entry of the last transition that the running code made.
    next: Cell<Option<usize>>,
}

impl Stage {
    pub(crate) fn new(probe: Probe) -> Self {
        Self { probe, dt: Cell::new(0.0), total: Cell::new(0), overshoot: Cell::new(0.0), next: Cell::new(None) }
    }

    pub fn leave(&self, entry: usize) {
        self.next.set(Some(entry));
    }

    pub fn has_ended(&self) -> bool {
        self.next.get().is_some()
    }

    pub(crate) fn take_next(&self) -> Option<usize> {
        self.next.take()
    }

    pub(crate) fn forget_overshoot(&self) {
        self.overshoot.set(0.0);
    }

    pub async fn sleep(&self, seconds: f32) {
        let mut slept = self.overshoot.get().min(seconds);
        loop {
            next_tick().await;
            slept += self.dt.get();
            if slept >= seconds {
                return self.overshoot.set(slept - seconds);
            }
        }
    }

    pub async fn until(&self, holds: impl Fn() -> bool) {
        self.forget_overshoot();
        while !holds() {
            next_tick().await;
        }
    }

    pub async fn until_within(&self, holds: impl Fn() -> bool, seconds: f32) -> bool {
        let mut waited = self.overshoot.take().min(seconds);
        if holds() {
            return true;
        }
        loop {
            next_tick().await;
            waited += self.dt.get();
            if holds() {
                return true;
            }
            if waited >= seconds {
                self.overshoot.set(waited - seconds);
                return false;
            }
        }
    }

    pub async fn next_update(&self) {
        self.forget_overshoot();
        next_tick().await;
    }
}

/// The functions that a random class has, each of which may make a transition.
impl Stage {
    pub fn act(&self, name: u32) {
        if let Some(entry) = self.probe.upset(name) {
            self.leave(entry);
        }
    }

    pub fn number(&self, name: u32) -> u32 {
        self.act(name);
        self.probe.roll(4)
    }

    pub fn flag(&self, name: u32) -> bool {
        self.number(name) > 1
    }

    pub fn option(&self, name: u32) -> Option<u32> {
        self.number(name).checked_sub(1)
    }

    pub fn word(&self, name: u32) -> &'static str {
        if self.flag(name) { "yes" } else { "no" }
    }

    pub fn lend(&self, name: u32) -> &Probe {
        self.act(name);
        &self.probe
    }

    pub fn offer(&self, name: u32) -> Option<&Probe> {
        self.flag(name).then_some(&self.probe)
    }
}

async fn next_tick() {
    let mut polled = false;
    poll_fn(|_| if std::mem::replace(&mut polled, true) { Poll::Ready(()) } else { Poll::Pending }).await;
}
