//! Runs labels as real futures, one poll in each tick.

use std::cell::Cell;
use std::future::poll_fn;
use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Poll, Waker};

use crate::probe::Probe;

/// An object that runs a random script, as labels or as futures.
pub trait Actor {
    fn probe(&self) -> &Probe;
    fn tick(&mut self, dt: f32);
    /// Enters the script's state again, at a label.
    fn enter_at(&mut self, label: usize);
    /// Saves the state and loads it again, which must change nothing.
    fn reload(&mut self, _format: Format) {}
}

#[derive(Clone, Copy, Debug)]
pub enum Format {
    Json,
    Postcard,
    Clone,
}

/// How a label's future ends.
pub enum End {
    Finished,
    Jump(usize),
    Transition(usize),
}

pub type Label = Pin<Box<dyn Future<Output = End>>>;

pub struct Stage {
    pub probe: Probe,
    pub dt: Cell<f32>,
    overshoot: Cell<f32>,
}

impl Stage {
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
        self.overshoot.set(0.0);
        while !holds() {
            next_tick().await;
        }
    }
}

async fn next_tick() {
    let mut polled = false;
    poll_fn(|_| if std::mem::replace(&mut polled, true) { Poll::Ready(()) } else { Poll::Pending }).await;
}

pub struct Executor {
    stage: Rc<Stage>,
    labels: fn(usize, Rc<Stage>) -> Label,
    running: Option<Label>,
}

impl Executor {
    pub fn new(labels: fn(usize, Rc<Stage>) -> Label, probe: Probe) -> Self {
        let stage = Rc::new(Stage { probe, dt: Cell::new(0.0), overshoot: Cell::new(0.0) });
        Self { running: Some(labels(0, stage.clone())), stage, labels }
    }
}

impl Actor for Executor {
    fn probe(&self) -> &Probe {
        &self.stage.probe
    }

    fn tick(&mut self, dt: f32) {
        self.stage.dt.set(dt);
        while let Some(label) = &mut self.running {
            match label.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
                Poll::Pending => return,
                Poll::Ready(End::Finished) => self.running = None,
                Poll::Ready(End::Jump(label)) => self.running = Some((self.labels)(label, self.stage.clone())),
                Poll::Ready(End::Transition(label)) => return self.enter_at(label),
            }
        }
    }

    fn enter_at(&mut self, label: usize) {
        self.stage.overshoot.set(0.0);
        self.running = Some((self.labels)(label, self.stage.clone()));
    }
}
