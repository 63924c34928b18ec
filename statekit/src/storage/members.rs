use super::layout::{Layout, Paused};
use super::many::Many;

/// The ids of a line's *members*. Place 0 is its current state, and the paused ones follow from the top down.
///
/// Each search is one loop of constant length, which the optimizer unrolls and folds. It left chains of iterators as
/// calls.
pub(crate) struct Members<L: Layout> {
    /// `None` for a region that is closed.
    pub current: Option<L::Id>,
    /// From the bottom.
    pub paused: <L::Stack as Many<Paused<L>>>::Of<L::Id>,
}

impl<L: Layout> Members<L> {
    /// How many are paused.
    #[inline(always)]
    pub fn height(&self) -> usize {
        for (level, paused) in self.paused.all().iter().enumerate() {
            if paused.is_none() {
                return level;
            }
        }
        self.paused.all().len()
    }

    #[inline(always)]
    pub fn at(&self, place: usize) -> Option<L::Id> {
        if place == 0 { self.current } else { *self.paused.all().get(self.height().checked_sub(place)?)? }
    }

    /// The first that passes the test, which gets its place too.
    #[inline(always)]
    pub fn highest(&self, test: impl Fn(usize, L::Id) -> bool) -> Option<(usize, L::Id)> {
        if let Some(id) = self.current.filter(|&id| test(0, id)) {
            return Some((0, id));
        }
        let (height, mut found) = (self.height(), None);
        for (level, &paused) in self.paused.all().iter().enumerate() {
            if let Some(id) = paused.filter(|&id| test(height - level, id)) {
                found = Some((height - level, id));
            }
        }
        found
    }

    /// The last that passes it.
    #[inline(always)]
    pub fn lowest(&self, test: impl Fn(usize, L::Id) -> bool) -> Option<L::Id> {
        let height = self.height();
        for (level, &paused) in self.paused.all().iter().enumerate() {
            if paused.is_some_and(|id| test(height - level, id)) {
                return paused;
            }
        }
        self.current.filter(|&id| test(0, id))
    }

    #[inline(always)]
    pub fn any(&self, test: impl Fn(usize, L::Id) -> bool) -> bool {
        self.highest(test).is_some()
    }
}
