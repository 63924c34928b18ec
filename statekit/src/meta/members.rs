//! A class's scripts, timer functions, histories and regions.
//!
//! A *position* numbers the start of each script, and each of its waits, throughout a class and its parents.

use super::catalog::Catalog;

/// The number of the label `begin`.
pub const BEGIN: u16 = 0;

/// The position in a state that has no `begin`, and in a call that is not being made.
pub const NO_CODE: u16 = 0;
pub const FINISHED: u16 = 1;

/// How long the clues of one wait are.
pub const CLUE_BYTES: usize = 27;

/// A position, with the file and the line that it is written in.
pub type Source = (u16, &'static str, u32);

/// A version of a condition: its block, its name, its file, and its first and last line.
pub type ConditionSource = (u16, &'static str, &'static str, u32, u32);

/// One version of a label or of a latent function.
#[derive(Debug)]
pub struct Script {
    pub name: &'static str,
    pub start: u16,
    /// Whether a load that cannot find its wait may start it again.
    pub restarts: bool,
    /// The `Clues` of each wait in source order.
    pub clues: &'static [u8],
    /// A letter for each wait in source order. If it has lasting locals, `/` and a hash of them follow.
    pub waits: &'static str,
    /// The positions at which it keeps locals, in order.
    pub keeping: &'static [u16],
    /// Those of them at which it only holds locals to drop them later, and can go on without.
    pub only_holding: &'static [u16],
    /// Those of them at which the hash in `waits` counts no local.
    pub unoutlined: &'static [u16],
    /// The positions whose length is computed, and cannot be evaluated again for a save that lacks it.
    pub needing_length: &'static [u16],
    /// A hash of the locals that the one in `waits` leaves out, or zero if there are none.
    pub held: u32,
    pub events: &'static [AwaitedEvent],
}

/// A `called!` in a script.
#[derive(Debug)]
pub struct AwaitedEvent {
    pub position: u16,
    pub number: u16,
    pub name: &'static str,
}

impl Script {
    /// The letter of a wait, counted from 1.
    fn letter(&self, wait: u16) -> Option<u8> {
        let place = usize::from(wait).checked_sub(1).filter(|&place| place < self.clues.len() / CLUE_BYTES)?;
        self.waits.as_bytes().get(place).copied()
    }

    pub fn position(&self, wait: u16) -> Option<u16> {
        self.letter(wait).map(|_| self.start + wait)
    }

    /// That of each of its waits.
    pub fn positions(&self) -> impl Iterator<Item = u16> + Clone {
        (1..).map_while(|wait| self.position(wait))
    }

    pub fn event_at(&self, position: u16) -> Option<&'static AwaitedEvent> {
        self.events.iter().find(|event| event.position == position)
    }

    pub fn is_call(&self, position: u16) -> bool {
        matches!(self.letter(position - self.start), Some(b'c' | b'l'))
    }

    /// Whether it is a call with a `.within(…)`.
    pub fn has_limit(&self, position: u16) -> bool {
        self.letter(position - self.start) == Some(b'l')
    }

    pub fn counts_time(&self, position: u16) -> bool {
        matches!(self.letter(position - self.start), Some(b's' | b'w' | b'f'))
    }

    /// Whether a save has its length even if that is a constant. A patch may make it a computed one, and those of calls and
    /// events are never evaluated again.
    pub fn always_saves_length(&self, position: u16) -> bool {
        matches!(self.letter(position - self.start), Some(b'l' | b'f'))
    }

    pub fn keeps_locals(&self, position: u16) -> bool {
        self.keeping.binary_search(&position).is_ok()
    }

    pub fn only_holds(&self, position: u16) -> bool {
        self.only_holding.contains(&position)
    }

    /// The one of `scripts`, which are in order, that has this position.
    pub fn at(scripts: &[Self], position: u16) -> Option<&Self> {
        scripts[..scripts.partition_point(|script| script.start <= position)].last()
    }
}

/// A `#[timer]` function.
#[derive(Debug)]
pub struct TimerFunction {
    pub name: &'static str,
    /// The key of the family that it belongs to, or `NONE` if it is the object's.
    pub owner: u16,
}

/// A family that remembers where it was left.
#[derive(Debug)]
pub struct History {
    pub family: u16,
    /// Whether it has the option. A region inside a deep family remembers for that family's sake.
    pub is_own: bool,
    /// Its own history is deep.
    pub is_deep: bool,
    /// It remembers the very state, and not only its own child.
    pub keeps_deep: bool,
}

impl History {
    /// What it keeps of the state `key`, which is inside it.
    #[inline]
    pub fn remembers(&self, catalog: &Catalog, key: u16) -> u16 {
        if self.keeps_deep { key } else { self.child(catalog, key) }
    }

    /// Its own child that the state `key` is, or extends.
    #[inline]
    pub fn child(&self, catalog: &Catalog, key: u16) -> u16 {
        catalog.lineage(key).take_while(|&ancestor| ancestor != self.family).last().unwrap_or(key)
    }
}

#[derive(Debug)]
pub struct Region {
    pub key: u16,
    /// The key of the family that it is live in, or `NONE` if it always is.
    pub host: u16,
    /// The line of the host, or else the main one.
    pub above: usize,
    /// Its own line, then that of each region around it.
    pub way: &'static [u8],
}
