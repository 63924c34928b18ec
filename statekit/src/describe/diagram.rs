//! What a diagram shows, whatever its format.

use core::fmt::{self, Display, Formatter, Write};

use super::block::Edge;
use super::trial::Trial;
use super::{Block, Class, StateInfo, Trigger, Way};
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

/// Where an arrow ends: at a state's node, or at the one that stands for whichever state a pop resumes.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct End(Option<u16>);

impl Display for End {
    #[inline]
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self.0 {
            Some(key) => Node(key).fmt(f),
            None => f.write_str("paused"),
        }
    }
}

/// All transitions of one way from one node to another.
#[derive(Clone, Copy)]
pub(super) struct Arrow {
    class: Class,
    pub from: Node,
    pub to: End,
    way: Way,
}

impl Arrow {
    #[inline]
    pub fn is_inherited(self) -> bool {
        self.edges().all(|(block, _)| block.is_inherited())
    }

    #[inline]
    pub fn uses_stack(self) -> bool {
        self.way != Way::Goto
    }

    /// Writes one line for each trigger, under the way unless that is a plain `goto`.
    #[inline]
    pub fn write_label(self, text: &mut dyn Write) -> fmt::Result {
        if self.uses_stack() {
            writeln!(text, "({})", self.way)?;
        }
        let triggers = self.edges().map(|(_, edge)| edge.trigger);
        for (place, trigger) in distinct(triggers, |trigger| trigger).enumerate() {
            write!(text, "{}{trigger}", if place == 0 { "" } else { "\n" })?;
        }
        Ok(())
    }

    #[inline]
    fn edges(self) -> impl Iterator<Item = (Block, Edge)> + Clone {
        leaving(self.class, self.from).filter(move |&(_, edge)| aim(edge) == (self.way, self.to))
    }
}

#[inline]
fn aim(edge: Edge) -> (Way, End) {
    (edge.way, End(edge.to.map(|to| to.key)))
}

#[inline]
pub(super) fn arrows(class: Class) -> impl Iterator<Item = Arrow> {
    class.states().map(|state| state.key).chain([NONE]).map(Node).flat_map(move |from| {
        let aims = leaving(class, from).map(|(_, edge)| aim(edge));
        distinct(aims, |aim| aim).map(move |(way, to)| Arrow { class, from, to, way })
    })
}

#[inline]
pub(super) fn has_global_arrows(class: Class) -> bool {
    leaving(class, Node(NONE)).next().is_some()
}

#[inline]
pub(super) fn has_pops(class: Class) -> bool {
    class.raw.has_stack && arrows(class).any(|arrow| arrow.way == Way::Pop)
}

#[inline]
fn leaving(class: Class, from: Node) -> impl Iterator<Item = (Block, Edge)> + Clone {
    let blocks = class.blocks().filter(move |block| block.raw.state == from.0);
    let written = blocks.clone().flat_map(|block| block.edges().map(move |edge| (block, edge)));
    written.filter(|(_, edge)| edge.to.is_some() || edge.way == Way::Pop).filter(move |(block, edge)| {
        !blocks.clone().any(|derived| derived.raw.class > block.raw.class && replaces(derived, edge.trigger))
    })
}

/// An overridden function keeps its arrows, since `super` may still run it.
#[inline]
fn replaces(derived: Block, trigger: Trigger) -> bool {
    let ignores = |name| derived.ignores().any(|ignored| ignored == name);
    match trigger {
        Trigger::After(_) => derived.raw.after.is_some(),
        Trigger::Condition(name) => ignores(name) || derived.edges().any(|own| own.trigger == trigger),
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
    let has_members =
        state.history().is_some() || MEMBERS.iter().any(|&(_, is_one)| members(state, is_one).next().is_some());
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
    write_wrapped(skips(state).next().map(|_| "skips:").into_iter().chain(skips(state)), text)?;
    MEMBERS.iter().try_for_each(|&(heading, is_one)| {
        let names = members(state, is_one);
        write_wrapped(names.clone().next().map(|_| heading).into_iter().chain(names), text)
    })
}

/// The conditions that are never tried in an `uninterruptible` state.
#[inline]
fn skips(state: StateInfo) -> impl Iterator<Item = &'static str> {
    let edges = state.lookup_order().filter(move |_| state.is_uninterruptible()).flat_map(Block::edges);
    let skipped = edges.filter_map(move |edge| match edge.trigger {
        Trigger::Condition(name) if state.trial(name) == Some(Trial::Skipped) => Some(name),
        _ => None,
    });
    distinct(skipped, |name| name)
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
