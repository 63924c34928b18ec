//! What the first form of a `State` spreads over its parts, until all of them have been read.

use core::iter;

use crate::id::StateId;
use crate::meta::members::Script;
use crate::serial::find;
use crate::serial::notes::adjusted;
use crate::serial::text::{Name, fingerprint};
use crate::serial::time::SavedTime;
use crate::state::class::{Flat, Id, State, Stateful};
use crate::storage::bits::is_set;
use crate::storage::clock::Limit;
use crate::storage::layout::{CodeLayout, Layout, Line, TimerLayout};
use crate::storage::part::{Cell, Part, Row};

/// The positions of a label and of the latent functions that it is waiting for, in today's scripts.
pub struct Chain<C: Stateful> {
    pub id: Id<C>,
    pub position: u16,
    pub calls: <Flat<C> as CodeLayout>::Calls,
    /// A bit for each depth at which the save has the locals that the outline leaves out.
    pub holding: u64,
}

impl<C: Stateful> Chain<C> {
    pub fn waits(&self) -> impl Iterator<Item = (&'static Script, u16)> {
        let positions = iter::once(self.position).chain(self.calls.all().iter().map(|call| call.get()));
        positions.map_while(|position| Some((Script::at(Flat::<C>::SCRIPTS, position)?, position)))
    }
}

/// The part `code`.
pub struct Code {
    pub is_finished: bool,
    pub label: Option<Name>,
    /// Counted from 1. The start of the label is 0.
    pub wait: u16,
    /// A fingerprint of the label's outline.
    pub outline: Option<u64>,
    /// That of the innermost wait.
    pub time: SavedTime,
}

pub struct ReleasedParts<C: Stateful> {
    pub code: Code,
    /// The calls and the locals, if they still fit.
    pub inner: Option<(Chain<C>, <Flat<C> as CodeLayout>::Frames)>,
    /// By the depth of the caller.
    pub limits: <<Flat<C> as CodeLayout>::Limits as Row<Limit>>::Of<SavedTime>,
    /// The event that has come.
    pub called: Option<Name>,
    /// The switches that the outermost state has for the regions that first declare them.
    pub switches_of_regions: <Flat<C> as TimerLayout>::Switches,
}

impl<C: Stateful> ReleasedParts<C> {
    pub fn new() -> Self {
        Self {
            code: Code { is_finished: false, label: None, wait: 0, outline: None, time: SavedTime::BLANK },
            inner: None,
            limits: Row::BLANK,
            called: None,
            switches_of_regions: Row::BLANK,
        }
    }

    /// Moves the code of a line that was just made.
    pub fn move_code(&mut self, id: Id<C>, line: &mut Line<Flat<C>>) {
        if self.code.is_finished {
            return line.finish_code(id);
        }
        let Some(name) = self.code.label else { return };
        let Some(label) = find::label::<Flat<C>>(id, &name, 0) else {
            return adjusted(format_args!("`{id}` no longer has the label `{name}`, so its code starts afresh"));
        };
        line.reset_code(label.start);
        let position = label.position(self.code.wait).filter(|_| self.code.outline == Some(fingerprint(label.waits)));
        position.into_iter().for_each(|position| self.move_to(id, position, line));
        if self.code.wait > 0 && (position.is_none() || !line.is_code_whole()) {
            adjusted(format_args!(
                "the label `{}` of `{id}` has changed since it was saved, so it starts again",
                label.name
            ));
            line.reset_code(label.start);
        }
    }

    fn move_to(&mut self, id: Id<C>, position: u16, line: &mut Line<Flat<C>>) {
        let mut chain = Chain { id, position, calls: Row::BLANK, holding: 0 };
        if let Some(inner) = self.inner.take().filter(|(it, _)| it.id == id && it.position == position) {
            (chain, line.frames) = inner;
        }
        for (depth, (script, position)) in chain.waits().enumerate() {
            let time = if script.has_limit(position) { self.limits.all()[depth] } else { self.code.time };
            let event = script.event_at(position).zip(self.called);
            let is_called = event.is_some_and(|(event, name)| Id::<C>::__CATALOG.answers_to(event.name, &name));
            line.load_wait(depth, script, position, time, is_called);
        }
    }

    pub fn move_switches(&self, state: &mut State<C>) {
        for (switch, &line) in Flat::<C>::SWITCH_LINES.iter().enumerate().filter(|(_, line)| **line > 0) {
            if state.__main.is_off(switch) && is_set(self.switches_of_regions.all(), switch) {
                state.__main.set_off(switch, false);
                state.line_mut(line.into()).into_iter().for_each(|region| region.set_off(switch, true));
            }
        }
    }
}
