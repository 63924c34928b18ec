//! Where a line's code stands. A paused line does not know its state, so the id comes with each call.

use core::iter;

use super::clock::Clock;
use super::frames::Frames;
use super::layout::{Layout, Line, PlainWait};
use super::line::at_rest;
use super::part::{Part, Row};
use crate::meta::catalog::NONE;
use crate::meta::members::{BEGIN, FINISHED, NO_CODE, Script};
use crate::time::{Deadline, Length, counted};

/// Where a state's code stands.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Code {
    /// As in a state that was just entered.
    Fresh,
    Finished,
    /// `wait` counts from 1; 0 is the start of the label.
    #[expect(dead_code, reason = "read by `Debug` alone")]
    At {
        label: &'static str,
        wait: u16,
        time: f64,
    },
}

/// The signal of a wait whose event has yet to come. Once it has, that is one more.
#[inline(always)]
fn listening(event: u16) -> u16 {
    2 * event + 1
}

fn earliest(deadlines: impl Iterator<Item = Deadline>) -> Option<Deadline> {
    Deadline::earliest(deadlines.map(|deadline| (deadline, ()))).map(|(deadline, ())| deadline)
}

impl<L: Layout> Line<L> {
    #[inline(always)]
    pub(crate) fn move_code(&mut self, position: u16, clock: f64, length: Length) {
        self.position = Part::new(position);
        self.clock = Part::new(clock);
        self.wait_length = Part::new(length);
    }

    /// Counts an update in which the code only goes on sleeping, and tells whether this is one. It then needs no turn.
    #[inline(always)]
    pub(crate) fn sleep_on(&mut self, dt: f32) -> bool {
        let mut position = self.position.get();
        for depth in 0..=L::Calls::LEN {
            match L::plain_wait(position) {
                Some(PlainWait::Call) if depth < L::Calls::LEN => position = self.calls.all()[depth].get(),
                Some(PlainWait::Sleep) => {
                    let clock = self.clock.get() + counted(dt);
                    let goes_on =
                        !L::constant_wait(position).map_or(self.wait_length.get(), Length::new).is_over(clock);
                    if goes_on {
                        self.clock = Part::new(clock);
                    }
                    return goes_on;
                }
                _ => break,
            }
        }
        false
    }

    /// The length of the innermost wait, if that counts time and its length is known.
    #[inline]
    fn length_of_wait(&self) -> Option<Length> {
        let calls = self.calls.all().iter().map(|call| call.get()).take_while(|&position| position != NO_CODE);
        let innermost = calls.last().unwrap_or(self.position.get());
        L::constant_wait(innermost).or(self.wait_length.get().known()).map(Length::new)
    }

    /// The length of each limit of a call, with what it has counted.
    #[inline]
    fn running_limits(&self) -> impl Iterator<Item = (Length, f64)> {
        self.limits
            .all()
            .iter()
            .zip(self.chain())
            .filter(|(_, (script, at))| script.has_limit(*at))
            .map(|(limit, (_, at))| (L::constant_wait(at).map_or(limit.length, Length::new), limit.elapsed.seconds()))
    }

    /// `Some` if that wait, or the limit of a call, ends in an update of `dt`.
    #[inline]
    pub(crate) fn deadline(&self, dt: f32) -> Option<Deadline> {
        let deadline = |(length, elapsed): (Length, f64)| {
            let elapsed = elapsed + counted(dt);
            length.ends(elapsed, dt).then(|| length.deadline(elapsed))
        };
        // An event that has come did so before this update.
        if self.signal.get().checked_sub(1).is_some_and(|it| self.has_heard(it / 2)) {
            return Some(Length::new(0.0).deadline(counted(dt)));
        }
        let of_wait = self.length_of_wait().and_then(|length| deadline((length, self.clock.get())));
        if const { L::Limits::LEN == 0 } {
            return of_wait;
        }
        earliest(of_wait.into_iter().chain(self.running_limits().filter_map(deadline)))
    }

    /// The same for a wait or a limit that has begun with `left` seconds of the present update to go.
    pub(crate) fn further_deadline(&self, left: f64) -> Option<Deadline> {
        let limits =
            self.running_limits().filter(|&(length, elapsed)| length.is_over(elapsed)).map(|(length, _)| length);
        let lengths = self.length_of_wait().into_iter().chain(limits);
        earliest(lengths.filter_map(|length| length.further_deadline(left)))
    }

    /// Takes back the last `left` seconds, which the code is about to count in another turn.
    pub(crate) fn rewind(&mut self, left: f64) {
        self.clock = Part::new(0.0);
        for limit in self.limits.all_mut() {
            limit.elapsed = Clock::at((limit.elapsed.seconds() - left).max(0.0));
        }
    }

    /// Ends every call, and drops every local.
    #[inline(always)]
    pub(crate) fn reset_code(&mut self, position: u16) {
        self.move_code(position, 0.0, Length::UNKNOWN);
        if const { L::Calls::LEN > 0 } {
            self.calls = Row::BLANK;
        }
        if const { L::Frames::USED } {
            self.frames = Frames::EMPTY;
        }
        self.limits = Row::BLANK;
        self.listen(None);
    }

    /// Has the innermost wait listen for this event from now on, or for none.
    #[inline(always)]
    pub(crate) fn listen(&mut self, event: Option<u16>) {
        self.signal = Part::new(event.map_or(0, listening));
    }

    #[inline(always)]
    pub(crate) fn hear(&mut self, event: u16) {
        if self.signal.get() == listening(event) {
            self.signal = Part::new(listening(event) + 1);
        }
    }

    #[inline(always)]
    pub(crate) fn has_heard(&self, event: u16) -> bool {
        self.signal.get() == listening(event) + 1
    }

    /// The event that the innermost wait is for.
    #[cfg(feature = "inspect")]
    pub(crate) fn awaited_event(&self) -> Option<&'static crate::meta::members::AwaitedEvent> {
        let (script, position) = self.chain().last()?;
        script.event_at(position)
    }

    /// `label` is `NONE` where the target names none.
    #[inline(always)]
    pub(crate) fn start_code(&mut self, id: L::Id, label: u16) {
        if const { L::Position::USED } {
            let label = if label == NONE { BEGIN } else { label };
            let start = L::label_start(id, label);
            self.reset_code(if start == NO_CODE && label != BEGIN { FINISHED } else { start });
        }
    }

    /// Stops the code of a state that has any.
    #[cfg(feature = "serde")]
    pub(crate) fn finish_code(&mut self, id: L::Id) {
        if (0..L::LABEL_NAMES.len() as u16).any(|label| L::label_start(id, label) != NO_CODE) {
            self.reset_code(FINISHED);
        }
    }

    /// The label and each latent function that it is waiting for, with their positions.
    pub(crate) fn chain(&self) -> impl Iterator<Item = (&'static Script, u16)> + Clone {
        let positions = iter::once(at_rest(self.position.get())).chain(self.calls.all().iter().map(|call| call.get()));
        positions.map_while(|position| Some((Script::at(L::SCRIPTS, position)?, position)))
    }

    /// Each script of the chain that has a frame at its wait, with the room of that and its position.
    pub(crate) fn rooms(&self) -> impl Iterator<Item = (usize, &'static Script, u16)> {
        let keeping = self.chain().filter(|(script, position)| script.keeps_locals(*position));
        keeping.enumerate().map(|(room, (script, position))| (room, script, position))
    }

    /// Whether the code can go on from its wait. Running code has taken its locals out, and left its calls.
    pub(crate) fn is_code_whole(&self) -> bool {
        self.rooms().all(|(room, script, position)| self.frames.is_filled(room) || script.only_holds(position))
            && self.chain().last().is_none_or(|(script, position)| !script.is_call(position))
    }

    /// Whether the code is in the middle of a turn, or has been cloned or has panicked there.
    #[cfg(feature = "serde")]
    pub(crate) fn is_code_running(&self) -> bool {
        self.position.get() != at_rest(self.position.get()) || !self.is_code_whole()
    }

    pub(crate) fn code(&self, id: L::Id) -> Code {
        let fresh = L::label_start(id, BEGIN);
        let Some((script, position)) = self.chain().next() else {
            return if at_rest(self.position.get()) == fresh { Code::Fresh } else { Code::Finished };
        };
        let (position, time) = if self.is_code_whole() { (position, self.clock.get()) } else { (script.start, 0.0) };
        if position == fresh {
            return Code::Fresh;
        }
        Code::At { label: script.name, wait: position - script.start, time }
    }
}
