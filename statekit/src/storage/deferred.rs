//! The queue of transitions that wait until the hooks allow them.

use super::layout::{Layout, Request};
use super::many::Many;
use super::tree::Tree;

impl<L: Layout> Request<L> {
    /// Joins the queue, which has a place for each line and each paused state. If it is full, the oldest request that a
    /// later one on its line would undo makes room.
    pub(crate) fn wait_in(self, queue: &mut L::Deferred) {
        let queue = queue.all_mut();
        let line_of = |request: &Self| L::line_of(request.named);
        if queue.iter().all(Option::is_some) {
            let lines = queue.iter().flatten().map(line_of).chain([line_of(&self)]);
            let is_followed = |(place, line)| lines.clone().skip(place + 1).any(|later| later == line);
            let oldest = lines.clone().enumerate().position(is_followed).unwrap_or(0);
            Self::take_from(&mut queue[oldest..]);
        }
        let free = queue.iter_mut().find(|place| place.is_none());
        *free.expect("a class whose hooks can ask for a transition has a queue") = Some(self);
    }

    /// Takes the first.
    pub(crate) fn take_from(queue: &mut [Option<Self>]) -> Option<Self> {
        let first = queue.first_mut()?.take();
        queue.rotate_left(1);
        first
    }
}
