//! Puts code at a saved wait.

use crate::meta::members::Script;
use crate::serial::time::SavedTime;
use crate::storage::clock::{Clock, Limit};
use crate::storage::layout::{Layout, Line};
use crate::storage::part::{Part, Row};
use crate::time::Length;

impl<L: Layout> Line<L> {
    /// Has the script at `depth` stand at this wait. Its callers must stand at theirs.
    pub(super) fn load_wait(&mut self, depth: usize, script: &Script, position: u16, time: SavedTime, is_called: bool) {
        match depth.checked_sub(1) {
            Some(call) => self.calls.all_mut()[call] = Part::new(position),
            None => self.position = Part::new(position),
        }
        // A constant is today's.
        let length = L::constant_wait(position).map_or(time.length(), |_| Length::UNKNOWN);
        if script.has_limit(position) {
            self.limits.all_mut()[depth] = Limit { elapsed: Clock::at(time.elapsed()), length };
        } else if script.counts_time(position) {
            self.move_code(self.position.get(), time.elapsed(), length);
        }
        let event = script.event_at(position).map(|event| event.number);
        self.listen(event);
        event.filter(|_| is_called).into_iter().for_each(|event| self.hear(event));
    }
}
