//! What a diagram shows, whatever its format.

use core::fmt::{self, Display, Formatter, Write};

use super::{Block, Class, StateInfo, Transition, Trigger};
use crate::meta::catalog::NONE;

/// The width, in characters, at which a state's docs are wrapped.
const NOTE_WIDTH: usize = 30;

/// A state's key, or `NONE` for the node that the global blocks' arrows leave.
///
/// Nodes go by number, since a state may be named like a keyword of either format.
#[derive(Clone, Copy)]
pub(super) struct Node(pub u16);

impl Display for Node {
    #[inline]
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if self.0 == NONE { f.write_str("any") } else { write!(f, "s{}", self.0) }
    }
}

/// All transitions from one node to one state.
#[derive(Clone, Copy)]
pub(super) struct Arrow {
    pub from: Node,
    pub to: StateInfo,
}

impl Arrow {
    #[inline]
    pub fn is_inherited(self) -> bool {
        self.transitions().all(|(block, _)| block.is_inherited())
    }

    /// Writes one line for each trigger.
    #[inline]
    pub fn write_label(self, text: &mut dyn Write) -> fmt::Result {
        let triggers = self.transitions().map(|(_, transition)| transition.trigger);
        for (place, trigger) in distinct(triggers, |trigger| trigger).enumerate() {
            write!(text, "{}{trigger}", if place == 0 { "" } else { "\n" })?;
        }
        Ok(())
    }

    #[inline]
    fn transitions(self) -> impl Iterator<Item = (Block, Transition)> + Clone {
        leaving(self.to.class, self.from).filter(move |(_, transition)| transition.to.key == self.to.key)
    }
}

#[inline]
pub(super) fn arrows(class: Class) -> impl Iterator<Item = Arrow> {
    class.states().map(|state| state.key).chain([NONE]).map(Node).flat_map(move |from| {
        let targets = leaving(class, from).map(|(_, transition)| transition.to);
        distinct(targets, |to| to.key).map(move |to| Arrow { from, to })
    })
}

#[inline]
pub(super) fn has_global_arrows(class: Class) -> bool {
    leaving(class, Node(NONE)).next().is_some()
}

#[inline]
fn leaving(class: Class, from: Node) -> impl Iterator<Item = (Block, Transition)> + Clone {
    let blocks = class.blocks().filter(move |block| block.raw.state == from.0);
    let written = blocks.clone().flat_map(|block| block.transitions().map(move |transition| (block, transition)));
    written.filter(move |(block, transition)| {
        !blocks.clone().any(|derived| derived.raw.class > block.raw.class && replaces(derived, transition.trigger))
    })
}

/// An overridden function keeps its arrows, since `super` may still run it.
#[inline]
fn replaces(derived: Block, trigger: Trigger) -> bool {
    let ignores = |name| derived.ignores().any(|ignored| ignored == name);
    match trigger {
        Trigger::After(_) => derived.raw.after.is_some(),
        Trigger::Condition(name) => ignores(name) || derived.transitions().any(|own| own.trigger == trigger),
        Trigger::Goto(name) | Trigger::Timer(name) => ignores(name) || derived.labels().any(|label| label == name),
    }
}

/// The items whose key has not come before.
fn distinct<T: Copy, K: PartialEq>(
    items: impl Iterator<Item = T> + Clone,
    key: fn(T) -> K,
) -> impl Iterator<Item = T> + Clone {
    items.clone().enumerate().filter_map(move |(place, item)| {
        items.clone().take(place).all(|earlier| key(earlier) != key(item)).then_some(item)
    })
}

#[inline]
pub(super) fn write_title(class: Class, text: &mut dyn Write) -> fmt::Result {
    text.write_str(class.name())?;
    class.parents().try_for_each(|parent| write!(text, " extends {parent}"))
}

#[inline]
pub(super) fn has_notes(state: StateInfo) -> bool {
    let has_members = pops(state).next().is_some()
        || state.history().is_some()
        || MEMBERS.iter().any(|&(_, is_one)| members(state, is_one).next().is_some());
    state.is_abstract()
        || state.is_inherited()
        || state.is_uninterruptible()
        || !state.summary().trim().is_empty()
        || has_members
}

/// Writes the lines under a state's name, each after a line break.
#[inline]
pub(super) fn write_notes(state: StateInfo, text: &mut dyn Write) -> fmt::Result {
    match (state.is_abstract(), state.is_inherited()) {
        (true, true) => write!(text, "\n(abstract, from {})", state.declared_in())?,
        (true, false) => text.write_str("\n(abstract)")?,
        (false, true) => write!(text, "\n(from {})", state.declared_in())?,
        (false, false) => {}
    }
    match state.host() {
        Some(host) => write!(text, "\n(region in {})", host.name())?,
        None if state.is_region() => text.write_str("\n(region)")?,
        None => {}
    }
    state.history().iter().try_for_each(|kind| write!(text, "\n({kind} history)"))?;
    if state.is_uninterruptible() {
        text.write_str("\n(uninterruptible)")?;
    }
    write_wrapped(state.summary().split_whitespace(), text)?;
    write_wrapped(pops(state).next().map(|_| "pops:").into_iter().chain(pops(state)), text)?;
    MEMBERS.iter().try_for_each(|&(heading, is_one)| {
        let names = members(state, is_one);
        write_wrapped(names.clone().next().map(|_| heading).into_iter().chain(names), text)
    })
}

#[inline]
fn pops(state: StateInfo) -> impl Iterator<Item = &'static str> {
    let blocks = state.class.blocks().filter(move |block| block.raw.state == state.key);
    distinct(blocks.flat_map(|block| block.raw.pops.split_ascii_whitespace()), |name| name)
}

type IsMember = fn(Block, &str) -> bool;

/// What is listed under a state's name.
const MEMBERS: [(&str, IsMember); 3] = [
    ("labels:", |block, name| block.labels().any(|label| label == name)),
    ("latent:", |block, name| block.latent_functions().any(|latent| latent == name)),
    ("timers:", |block, name| block.class.timer_functions().any(|timer| timer == name)),
];

#[inline]
fn members(state: StateInfo, is_one: IsMember) -> impl Iterator<Item = &'static str> + Clone {
    let blocks = state.class.blocks().filter(move |block| block.raw.state == state.key);
    let with_body = |block: Block| block.labels().chain(block.latent_functions()).chain(block.functions());
    distinct(blocks.flat_map(move |block| with_body(block).filter(move |name| is_one(block, name))), |name| name)
}

fn write_wrapped(words: impl Iterator<Item = &'static str>, text: &mut dyn Write) -> fmt::Result {
    let mut column = NOTE_WIDTH;
    for word in words {
        let length = word.chars().count();
        let fits = column + 1 + length <= NOTE_WIDTH;
        column = if fits { column + 1 + length } else { length };
        write!(text, "{}{word}", if fits { ' ' } else { '\n' })?;
    }
    Ok(())
}

/// Passes text on one character at a time, through a format's way of keeping it text.
pub(super) struct Escaped<F>(pub F);

impl<F: FnMut(char) -> fmt::Result> Write for Escaped<F> {
    #[inline]
    fn write_str(&mut self, text: &str) -> fmt::Result {
        // Both formats end up as XML, which has no way to write these.
        let illegal = |c: char| (c.is_control() && c != '\n') || matches!(c, '\u{fffe}' | '\u{ffff}');
        text.chars().try_for_each(|c| self.0(if illegal(c) { char::REPLACEMENT_CHARACTER } else { c }))
    }
}

#[inline]
pub(super) fn indent(f: &mut Formatter<'_>, depth: usize) -> fmt::Result {
    write!(f, "{:1$}", "", 4 * depth)
}
