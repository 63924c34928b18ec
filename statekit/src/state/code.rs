//! Where a state's code stands.

use core::iter;

use super::class::{Flat, Id, State, Stateful};
use crate::meta::catalog::NONE;
use crate::meta::members::{BEGIN, FINISHED, NO_CODE, Script};
use crate::storage::frames::Frames;
use crate::storage::layout::Layout;
use crate::storage::part::{Part, Row};

/// Added to the position while statements run that could make a transition. Any transition or restart writes a
/// position without it, which is how the running code learns that it has been ended.
pub(crate) const RUNNING: u16 = 1 << 15;

#[inline(always)]
pub(crate) fn at_rest(position: u16) -> u16 {
    position & !RUNNING
}

/// Where a state's code stands, in terms that outlast a patch.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Code {
    /// As in a state that was just entered.
    Fresh,
    Finished,
    /// `wait` counts from 1; 0 is the start of the label.
    #[cfg_attr(not(feature = "serde"), expect(dead_code, reason = "read by `Debug` alone"))]
    At {
        label: &'static str,
        wait: u16,
        time: f32,
        waits: &'static str,
    },
}

impl<C: Stateful> State<C> {
    #[inline(always)]
    pub(crate) fn move_code(&mut self, position: u16, clock: f32) {
        self.position = Part::new(position);
        self.clock = Part::new(clock);
        self.keep_clock_remainder(0.0);
    }

    #[inline(always)]
    pub(crate) fn keep_clock_remainder(&mut self, remainder: f32) {
        if const { <Flat<C> as Layout>::Remainders::LEN > 0 } {
            self.remainders.all_mut()[Self::CLOCK] = remainder;
        }
    }

    /// Ends every call, and drops every local.
    #[inline(always)]
    pub(crate) fn reset_code(&mut self, position: u16) {
        self.move_code(position, 0.0);
        if const { <Flat<C> as Layout>::Calls::LEN > 0 } {
            self.calls = Row::BLANK;
        }
        if const { <Flat<C> as Layout>::Frames::USED } {
            self.frames = Frames::EMPTY;
        }
    }

    /// `label` is `NONE` where the target names none.
    #[inline(always)]
    pub(crate) fn start_code(&mut self, id: Id<C>, label: u16) {
        let label = if label == NONE { BEGIN } else { label };
        let start = Flat::<C>::label_start(id, label);
        self.reset_code(if start == NO_CODE && label != BEGIN { FINISHED } else { start });
    }

    /// Stops the code of a state that has any.
    #[cfg(feature = "serde")]
    pub(crate) fn finish_code(&mut self) {
        let mut labels = 0..Flat::<C>::LABEL_NAMES.len() as u16;
        if labels.any(|label| Flat::<C>::label_start(self.id(), label) != NO_CODE) {
            self.reset_code(FINISHED);
        }
    }

    /// The label and each latent function that it is waiting for, with their positions.
    pub(crate) fn chain(&self) -> impl Iterator<Item = (&'static Script, u16)> + Clone {
        let positions = iter::once(at_rest(self.position.get())).chain(self.calls.all().iter().map(|call| call.get()));
        positions.map_while(|position| Some((Script::at(Flat::<C>::SCRIPTS, position)?, position)))
    }

    /// Whether the code can go on from its wait. Running code has taken its locals out, and left its calls.
    pub(crate) fn is_code_whole(&self) -> bool {
        self.chain().filter(|(script, position)| script.keeps_locals(*position)).count() == self.frames.count()
            && self.chain().last().is_none_or(|(script, position)| !script.is_call(position))
    }

    pub(crate) fn code(&self) -> Code {
        let fresh = Flat::<C>::label_start(self.id(), BEGIN);
        let Some((script, position)) = self.chain().next() else {
            return if at_rest(self.position.get()) == fresh { Code::Fresh } else { Code::Finished };
        };
        let (position, time) = if self.is_code_whole() { (position, self.clock.get()) } else { (script.start, 0.0) };
        if position == fresh {
            return Code::Fresh;
        }
        Code::At { label: script.name, wait: position - script.start, time: time.min(f32::MAX), waits: script.waits }
    }
}
