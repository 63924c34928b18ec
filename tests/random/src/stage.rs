//! What a script's future has in place of `self` and of statekit's waits.

use std::cell::Cell;
use std::future::poll_fn;
use std::pin::Pin;
use std::task::{Context, Poll, Waker};

use crate::probe::{EVENTS, Probe};

struct Clock {
    counted: f32,
    seconds: f32,
}

pub struct Stage {
    pub probe: Probe,
    pub dt: Cell<f32>,
    /// A field that scripts assign to.
    pub total: Cell<u32>,
    overshoot: Cell<f32>,
    /// By how much the timed wait that has just begun is past its length, if that is positive, and what was left for it.
    overdue: Cell<Option<(f32, f32)>>,
    /// The time for which a call is owed another turn before its limit.
    pub(crate) owed: Cell<Option<f32>>,
    /// This is such a turn, so every clock has counted its time already.
    pub(crate) is_catching_up: Cell<bool>,
    /// How often each event has been called.
    calls: [Cell<u32>; EVENTS],
    /// The entry of the last transition that the running code made.
    next: Cell<Option<usize>>,
}

impl Stage {
    pub(crate) fn new(probe: Probe) -> Self {
        Self {
            probe,
            dt: Cell::new(0.0),
            total: Cell::new(0),
            overshoot: Cell::new(0.0),
            overdue: Cell::new(None),
            owed: Cell::new(None),
            is_catching_up: Cell::new(false),
            calls: Default::default(),
            next: Cell::new(None),
        }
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

    /// The time that a wait of this length starts with.
    fn start_clock(&self, seconds: f32) -> Clock {
        Clock { counted: self.overshoot.get().min(seconds), seconds }
    }

    /// Counts this tick, and tells whether the time is up. While the game stands still, only no time is.
    fn is_up(&self, clock: &mut Clock) -> bool {
        clock.counted =
            if self.is_catching_up.get() { clock.counted.max(self.dt.get()) } else { clock.counted + self.dt.get() };
        let is_up = clock.counted >= clock.seconds && (self.dt.get() > 0.0 || clock.seconds == 0.0);
        if is_up {
            self.overshoot.set(clock.counted - clock.seconds);
        }
        is_up
    }

    /// The same for the limit of a call, which waits for a wait that fell due before it.
    fn is_late(&self, clock: &mut Clock) -> bool {
        if !self.is_up(clock) {
            return false;
        }
        let owed = self.overdue.get().filter(|&(past, _)| past > clock.counted - clock.seconds);
        self.owed.set(owed.map(|(_, left)| left));
        self.overdue.set(owed);
        if owed.is_some() {
            self.forget_overshoot();
        }
        owed.is_none()
    }

    pub async fn sleep(&self, seconds: f32) {
        self.within(|| false, seconds).await;
    }

    /// Tries `holds` in each later tick, until the time is up.
    async fn within(&self, holds: impl Fn() -> bool, seconds: f32) -> bool {
        let mut clock = self.start_clock(seconds);
        let left = self.overshoot.take();
        self.overdue.set((seconds > 0.0 && left >= seconds).then_some((left - seconds, left)));
        loop {
            next_tick().await;
            if holds() {
                return true;
            }
            if self.is_up(&mut clock) {
                return false;
            }
        }
    }

    pub async fn until(&self, holds: impl Fn() -> bool) {
        self.forget_overshoot();
        while !holds() {
            next_tick().await;
        }
    }

    pub async fn until_within(&self, holds: impl Fn() -> bool, seconds: impl FnOnce() -> f32) -> bool {
        if holds() || self.has_ended() {
            self.forget_overshoot();
            return true;
        }
        self.within(holds, seconds()).await
    }

    /// Tells from now on whether the event has been called.
    fn listener(&self, event: usize) -> impl Fn() -> bool {
        let earlier = self.calls[event].get();
        move || self.calls[event].get() > earlier
    }

    pub async fn called(&self, event: usize) {
        self.until(self.listener(event)).await;
    }

    pub async fn called_within(&self, event: usize, seconds: f32) -> bool {
        self.within(self.listener(event), seconds).await
    }

    /// A call with `.unless` and `.within`.
    pub async fn limited<T>(
        &self,
        mut call: Pin<Box<dyn Future<Output = T> + '_>>,
        unless: impl Fn() -> bool,
        seconds: impl FnOnce() -> Option<f32>,
    ) -> Option<T> {
        let gives_up = || (unless() || self.has_ended()).then(|| self.forget_overshoot()).is_some();
        if gives_up() {
            return None;
        }
        let mut clock = seconds().map(|seconds| self.start_clock(seconds));
        let mut turn = || call.as_mut().poll(&mut Context::from_waker(Waker::noop()));
        let mut progress = turn();
        loop {
            if let Poll::Ready(result) = progress {
                return Some(result);
            }
            next_tick().await;
            if gives_up() {
                return None;
            }
            self.overdue.set(None);
            progress = turn();
            if progress.is_pending() && clock.as_mut().is_some_and(|clock| self.is_late(clock)) {
                return None;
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

    pub fn ring(&self, event: usize) {
        self.probe.log(format!("event {event}"));
        self.calls[event].set(self.calls[event].get() + 1);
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
