//! The transitions that are kept.

use std::collections::VecDeque;
use std::sync::Arc;

use super::object::Object;
use crate::limits;
use crate::transition::{Moment, Transition};

#[derive(Default)]
pub struct History {
    recent: VecDeque<Arc<Transition>>,
    pub count: u64,
    /// The last tick before or in which transitions were lost.
    pub last_gap: Option<u64>,
}

impl History {
    /// `objects` is how many the game has, which share the room for their own transitions.
    pub fn add(&mut self, transition: &Arc<Transition>, object: Option<&mut Object>, objects: usize) {
        self.count += 1;
        push_within(&mut self.recent, transition, limits::RECENT_TRANSITIONS);
        if let Some(object) = object {
            let (least, most) = limits::OWN_TRANSITIONS_EACH;
            let share = (limits::OWN_TRANSITIONS / objects.max(1)).clamp(least, most);
            push_within(&mut object.transitions, transition, share);
        }
    }

    /// The recent transitions that pass the test, after the older ones that these objects have kept.
    pub fn kept<'a>(
        &'a self,
        objects: impl Iterator<Item = &'a Object>,
        test: impl Fn(&Transition) -> bool,
    ) -> impl Iterator<Item = &'a Arc<Transition>> {
        let first_recent = self.recent.front().map_or(u64::MAX, |first| first.number);
        let older =
            objects.flat_map(move |object| object.transitions.iter().take_while(move |it| it.number < first_recent));
        older.chain(self.recent.iter().filter(move |it| test(it)))
    }

    /// From when on every transition is kept, unless that is from the start.
    pub fn whole_since(&self) -> Option<Moment> {
        self.recent.front().filter(|first| first.number > 0).map(|first| first.moment)
    }
}

fn push_within(kept: &mut VecDeque<Arc<Transition>>, transition: &Arc<Transition>, limit: usize) {
    kept.drain(..(kept.len() + 1).saturating_sub(limit));
    kept.push_back(transition.clone());
}
