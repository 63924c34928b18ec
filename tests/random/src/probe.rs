//! The trace and the dice, which compiled code and its reference use alike.

use std::cell::{Cell, RefCell};

use fastrand::Rng;

/// How many ways into its code a script has. Entry `n` starts the label `n % 3`.
pub const ENTRIES: usize = 6;

/// How many `#[event]` functions a class has.
pub const EVENTS: usize = 2;

/// Works through `&self`, as conditions have no more than that.
pub struct Probe {
    trace: RefCell<Vec<String>>,
    dice: RefCell<Rng>,
    fuel: Cell<u32>,
}

impl Probe {
    pub fn new(seed: u64) -> Self {
        Self { trace: RefCell::default(), dice: RefCell::new(Rng::with_seed(seed)), fuel: Cell::new(0) }
    }

    pub fn log(&self, line: impl ToString) {
        self.trace.borrow_mut().push(line.to_string());
    }

    pub fn take_trace(&self) -> Vec<String> {
        self.trace.take()
    }

    pub fn refuel(&self) {
        self.fuel.set(12);
    }

    /// A coin that stops coming up when the fuel is spent, which ends every recursion and every loop.
    pub fn coin(&self) -> bool {
        let heads = self.fuel.get() > 0 && self.roll(3) > 0;
        self.fuel.set(self.fuel.get() - u32::from(heads));
        heads
    }

    pub fn roll(&self, sides: u32) -> u32 {
        self.dice.borrow_mut().u32(..sides)
    }

    /// A number that shows in the trace.
    pub fn note(&self, number: u32) -> u32 {
        self.log(number);
        number
    }

    /// Shows in the trace, and now and then asks for a transition to an entry.
    pub fn upset(&self, who: u32) -> Option<usize> {
        let entry = (self.roll(10) == 0).then(|| self.dice.borrow_mut().usize(..ENTRIES));
        self.log(format!("{who} leaves for {entry:?}"));
        entry
    }

    /// A condition that is seldom true, and that shows in the trace.
    pub fn ask(&self, who: &str) -> bool {
        let holds = self.roll(5) == 0;
        self.log(format!("{who} is {holds}"));
        holds
    }
}
