//! Which locals the code that is being written may use.

use fastrand::Rng;

struct Local<Kind> {
    name: &'static str,
    /// `None` once it may not be used, though it still hides others of its name.
    kind: Option<Kind>,
}

pub struct Scope<Kind>(Vec<Local<Kind>>);

/// Where a block began.
pub struct Mark(usize);

impl<Kind: Copy> Scope<Kind> {
    pub fn new() -> Self {
        Self(Vec::new())
    }

    pub fn open(&self) -> Mark {
        Mark(self.0.len())
    }

    pub fn close(&mut self, Mark(length): Mark) {
        self.0.truncate(length);
    }

    pub fn declare(&mut self, name: &'static str, kind: Kind) {
        self.0.push(Local { name, kind: Some(kind) });
    }

    /// Puts an end to the uses of a name.
    pub fn retire(&mut self, name: &str) {
        if let Some(local) = self.0.iter_mut().rfind(|local| local.name == name) {
            local.kind = None;
        }
    }

    pub fn retire_all(&mut self, which: impl Fn(Kind) -> bool) {
        for local in &mut self.0 {
            local.kind.take_if(|kind| which(*kind));
        }
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.iter().any(|local| local.name == name)
    }

    /// One of the locals that are not hidden.
    pub fn choose(&self, rng: &mut Rng, fits: impl Fn(Kind) -> bool) -> Option<&'static str> {
        let is_hidden = |place: usize| self.0[place + 1..].iter().any(|later| later.name == self.0[place].name);
        let places = (0..self.0.len()).filter(|&place| self.0[place].kind.is_some_and(&fits) && !is_hidden(place));
        rng.choice(places.collect::<Vec<_>>()).map(|place| self.0[place].name)
    }
}
