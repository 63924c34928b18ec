//! The parts of a `State`, with its class erased.

use core::fmt::Debug;

use crate::id::StateId;
use crate::meta::members::Script;
use crate::state::class::{Flat, Id, Inbox, State, Stateful};
use crate::storage::alarm::Mode;
use crate::storage::authored::Authored;
use crate::storage::frames::Frames;
use crate::storage::layout::{CodeLayout, DataLayout, Layout, Line, TimerLayout};
use crate::storage::many::Many;
use crate::storage::part::{Part, Row};

/// A `#[timer]` function that is running.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Timer {
    /// The function's name.
    pub name: &'static str,
    /// The seconds until it runs.
    pub left: f32,
    /// The seconds that it was started with.
    pub length: f32,
    /// Whether it was started with `every`.
    pub repeats: bool,
}

/// Where a state that is current or paused is kept.
#[derive(Clone, Copy)]
pub(super) enum Seat {
    Line(usize),
    Stack(usize),
}

/// Where one script of a chain of calls stands.
pub(super) struct Position {
    pub script: &'static Script,
    pub position: u16,
    /// What the wait, or the limit of a call, has counted.
    pub elapsed: Option<f32>,
    /// The event that it waits for, and whether that has come.
    pub event: Option<(&'static str, bool)>,
    pub source: (&'static str, u32),
}

/// Each list is read by place, as `dyn` can return no iterator without allocating.
pub(super) trait Parts {
    /// The seat at this place in the order of [`View::members`](super::View::members), taken or not.
    fn seat(&self, place: usize) -> Option<Seat>;
    /// The key of the state in a seat, and whether it is paused.
    fn occupant(&self, seat: Seat) -> Option<(u16, bool)>;
    fn authored(&self, seat: Seat) -> Option<&str>;
    fn datum(&self, seat: Seat, place: usize) -> Option<(u16, Option<&dyn Debug>)>;
    fn after(&self, seat: Seat, slot: usize) -> Option<(u16, f32)>;
    fn position(&self, seat: Seat, depth: usize) -> Option<Position>;
    fn locals(&self, seat: Seat) -> Option<&dyn Debug>;
    fn timer(&self, place: usize) -> Option<Timer>;
    fn disabled(&self, place: usize) -> Option<&'static str>;
    fn history(&self, place: usize) -> Option<(&'static str, &'static str)>;
}

/// The state in a seat, its line, and the data that it holds if it is on the stack.
type Seated<'a, C> = (Id<C>, &'a Line<Flat<C>>, Option<&'a Inbox<C>>);

fn seated<C: Stateful>(state: &State<C>, seat: Seat) -> Option<Seated<'_, C>> {
    match seat {
        Seat::Line(line) => state.line(line).map(|line| (line.id(), line, None)),
        Seat::Stack(level) => state.stack.all()[level].as_ref().map(|it| (it.id, &it.line, Some(&it.data))),
    }
}

impl<C: Stateful> Parts for State<C> {
    #[inline]
    fn seat(&self, place: usize) -> Option<Seat> {
        let levels = self.stack.all().len();
        match place {
            0 => Some(Seat::Line(0)),
            _ if place <= levels => Some(Seat::Stack(levels - place)),
            _ => Flat::<C>::ENTRY_ORDER.get(place - levels - 1).map(|&line| Seat::Line(line.into())),
        }
    }

    #[inline]
    fn occupant(&self, seat: Seat) -> Option<(u16, bool)> {
        let is_live = matches!(seat, Seat::Line(line) if self.live_id(line).is_some());
        Some((StateId::__key(seated(self, seat)?.0), !is_live))
    }

    fn authored(&self, seat: Seat) -> Option<&str> {
        seated(self, seat)?.1.authored.get()
    }

    fn datum(&self, seat: Seat, place: usize) -> Option<(u16, Option<&dyn Debug>)> {
        let (id, line, held) = seated(self, seat)?;
        let datum = |slot: usize| {
            let key = Flat::<C>::datum_at(id, slot)?;
            let held = match held {
                // An empty slot is that of a family whose data is with a higher member.
                Some(held) => Some(held.all()[slot].as_ref()?),
                None => None,
            };
            Some((key, Flat::<C>::shown_datum(&line.flat, held, key)))
        };
        (0..Inbox::<C>::LEN).filter_map(datum).nth(place)
    }

    fn after(&self, seat: Seat, slot: usize) -> Option<(u16, f32)> {
        let (id, line, _) = seated(self, seat)?;
        let family = Flat::<C>::timer_at(id, slot)?;
        Some((family, self.elapsed_in(family).unwrap_or(line.timer(slot).elapsed as f32)))
    }

    fn position(&self, seat: Seat, depth: usize) -> Option<Position> {
        let (_, line, _) = seated(self, seat)?;
        let (script, position) = line.chain().nth(depth)?;
        let mut sources = Flat::<C>::SOURCES.iter().copied().flatten();
        let source = sources.find(|source| source.0 == position).map_or(("", 0), |&(_, file, line)| (file, line));
        let limit = line.limits.all().get(depth).filter(|_| script.has_limit(position));
        let elapsed = limit.map(|it| it.elapsed.seconds()).or(script.counts_time(position).then(|| line.clock.get()));
        let event = line.awaited_event().filter(|event| event.position == position);
        let event = event.map(|event| (event.name, line.has_heard(event.number)));
        Some(Position { script, position, elapsed: elapsed.map(|it| it as f32), event, source })
    }

    fn locals(&self, seat: Seat) -> Option<&dyn Debug> {
        let frames = &seated(self, seat)?.1.frames;
        Flat::<C>::shown_frames(frames).filter(|_| frames.count() > 0)
    }

    fn timer(&self, place: usize) -> Option<Timer> {
        let (name, alarm) = self.running_alarms().nth(place)?;
        Some(Timer { name, left: alarm.left()?, length: alarm.length.known()?, repeats: alarm.mode == Mode::Repeating })
    }

    fn disabled(&self, place: usize) -> Option<&'static str> {
        State::disabled(self).nth(place)
    }

    fn history(&self, place: usize) -> Option<(&'static str, &'static str)> {
        self.remembered().nth(place)
    }
}
