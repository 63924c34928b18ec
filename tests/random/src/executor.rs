//! Runs labels as real futures, one poll in each tick.

use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Poll, Waker};

use crate::probe::Probe;
use crate::stage::Stage;

/// An object that runs a random script, as labels or as futures.
pub trait Actor {
    fn probe(&self) -> &Probe;
    fn tick(&mut self, dt: f32);
    /// Starts the code again, at one of its [entries](crate::probe::ENTRIES).
    fn enter_at(&mut self, entry: usize);
    /// Calls one of its [events](crate::probe::EVENTS).
    fn call_event(&mut self, event: usize);
    /// Saves the state and loads it again, which must change nothing.
    fn reload(&mut self, _format: Format) {}
}

#[derive(Clone, Copy, Debug)]
pub enum Format {
    Json,
    Postcard,
    Clone,
    SaveGame,
}

impl Format {
    pub const ALL: [Self; 4] = [Self::Json, Self::Postcard, Self::Clone, Self::SaveGame];
}

/// How a label's future ends.
#[derive(Default)]
pub enum End {
    #[default]
    Finished,
    Jump(usize),
}

pub type Label = Pin<Box<dyn Future<Output = End>>>;

pub struct Executor {
    stage: Rc<Stage>,
    labels: fn(usize, Rc<Stage>) -> Label,
    running: Option<Label>,
}

impl Executor {
    pub fn new(labels: fn(usize, Rc<Stage>) -> Label, probe: Probe) -> Self {
        let stage = Rc::new(Stage::new(probe));
        Self { running: Some(labels(0, stage.clone())), stage, labels }
    }

    fn start(&mut self, entry: usize) {
        self.running = Some((self.labels)(entry, self.stage.clone()));
    }
}

impl Actor for Executor {
    fn probe(&self) -> &Probe {
        &self.stage.probe
    }

    fn tick(&mut self, dt: f32) {
        self.stage.dt.set(dt);
        self.stage.is_catching_up.set(false);
        while let Some(label) = &mut self.running {
            let progress = label.as_mut().poll(&mut Context::from_waker(Waker::noop()));
            if let Some(entry) = self.stage.take_next() {
                return self.enter_at(entry);
            }
            match progress {
                Poll::Pending => {
                    let Some(left) = self.stage.owed.take() else { return };
                    self.stage.dt.set(left);
                    self.stage.is_catching_up.set(true);
                }
                Poll::Ready(End::Finished) => self.running = None,
                Poll::Ready(End::Jump(entry)) => self.start(entry),
            }
        }
    }

    fn call_event(&mut self, event: usize) {
        self.stage.ring(event);
    }

    fn enter_at(&mut self, entry: usize) {
        self.stage.forget_overshoot();
        self.start(entry);
    }
}
