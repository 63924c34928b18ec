//! The transitions that are kept.

use std::collections::{HashSet, VecDeque};
use std::sync::Arc;

use super::roster::Object;
use crate::limits;
use crate::transition::Transition;

#[derive(Default)]
pub struct History {
    recent: VecDeque<Arc<Transition>>,
    /// Conditions' names and places in the source, of which a game has only so many.
    details: HashSet<Arc<str>>,
    pub count: u64,
    /// The last tick before or in which transitions were lost.
    pub last_gap: Option<u64>,
}

impl History {
    pub fn detail(&mut self, text: &str) -> Arc<str> {
        self.details.get(text).cloned().unwrap_or_else(|| {
            let text = Arc::<str>::from(text);
            self.details.insert(text.clone());
            text
        })
    }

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

    /// The newest that pass the test, oldest first. `own` has an object's, which may reach further back.
    pub fn newest(
        &self,
        own: Option<&Object>,
        limit: usize,
        test: impl Fn(&Transition) -> bool,
    ) -> Vec<Arc<Transition>> {
        let first_recent = self.recent.front().map_or(u64::MAX, |first| first.number);
        let older = own.into_iter().flat_map(|object| &object.transitions).filter(|it| it.number < first_recent);
        let all = older.chain(self.recent.iter().filter(|it| test(it)));
        let mut newest: Vec<_> = all.rev().take(limit.min(limits::LISTED_TRANSITIONS)).cloned().collect();
        newest.reverse();
        newest
    }

    pub fn notes(&self) -> Vec<String> {
        let full = (self.count > self.recent.len() as u64).then(|| {
            format!(
                "The last {} transitions are kept, and before those only each object's last few.",
                self.recent.len()
            )
        });
        let gap = self.last_gap.map(|tick| {
            format!("Transitions up to tick {tick} may be missing: no page was open, or they came too fast to keep.")
        });
        full.into_iter().chain(gap).collect()
    }
}

fn push_within(kept: &mut VecDeque<Arc<Transition>>, transition: &Arc<Transition>, limit: usize) {
    kept.drain(..(kept.len() + 1).saturating_sub(limit));
    kept.push_back(transition.clone());
}
