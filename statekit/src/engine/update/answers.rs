//! A test that a region and its host both have is answered by the region alone.
//!
//! Both hold at the same moments, so the host would otherwise leave each state as soon as the region had entered it.

use super::bar::Bar;
use crate::meta::candidates::Version;
use crate::state::class::{Flat, Id, State, Stateful};
use crate::storage::layout::{CandidateLayout, Layout};
use crate::storage::tree::{MAX_LINES, Tree};

/// By line: the shared test that has moved it in this update.
#[derive(Clone, Copy, Default)]
pub struct Answers(Option<[Option<u16>; MAX_LINES]>);

impl Answers {
    /// The condition is taken in the state `id`.
    #[inline(always)]
    pub fn note<C: Stateful>(&mut self, condition: usize, id: Id<C>) {
        if const { Flat::<C>::SHARES_TESTS }
            && let Some(test) = shared_test::<C>(condition, id)
        {
            let line = Flat::<C>::line_of(Flat::<C>::CONDITIONS[condition].candidate.home);
            self.0.get_or_insert_default()[line] = Some(test);
        }
    }

    /// Bars a condition that would end a region which has answered the same test.
    #[inline(always)]
    pub fn admit<C: Stateful>(&self, state: &State<C>, condition: usize, id: Id<C>, target: u16) -> Result<(), Bar> {
        if const { !Flat::<C>::SHARES_TESTS } {
            return Ok(());
        }
        let (Some(answers), test @ Some(_)) = (&self.0, shared_test::<C>(condition, id)) else { return Ok(()) };
        let Some(route) = state.foresee(target, Flat::<C>::CONDITIONS[condition].candidate.way) else { return Ok(()) };
        let answering = (1..=Flat::<C>::REGIONS.len()).filter(|&line| answers[line] == test);
        let mut regions = answering.map(|line| Flat::<C>::region(line).key);
        let ended = regions.find(|&region| state.is_in(region) && !state.stays_in(route, region));
        ended.map_or(Ok(()), |region| Err(Bar::Answered(region)))
    }
}

/// An override asks something else.
fn shared_test<C: Stateful>(condition: usize, id: Id<C>) -> Option<u16> {
    let declared = &Flat::<C>::CONDITIONS[condition];
    let is_own = Flat::<C>::version(condition, id) == Version::In(declared.candidate.block);
    declared.shared_test.filter(|_| is_own)?.try_into().ok()
}
