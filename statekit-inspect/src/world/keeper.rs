//! Reads the game's reports into the rosters and the history.

use std::sync::Arc;
use std::sync::mpsc::Receiver;

use parking_lot::Mutex;
use statekit::describe::{Class, StateInfo};

use super::history::History;
use super::roster::{Roster, is_within};
use crate::control::{Control, Stop};
use crate::report::{Census, Events, Naming, Part, Report};
use crate::transition::{Cause, Moment, Transition, Way};

#[derive(Default)]
pub struct World {
    /// In the order of [`Report::classes`].
    pub rosters: Vec<Roster>,
    pub history: History,
}

impl World {
    pub fn roster(&self, class: &str) -> Result<&Roster, String> {
        let roster = self.rosters.iter().find(|roster| *roster.name == *class);
        roster.ok_or_else(|| format!("the game watches no class `{class}`"))
    }

    fn enrol(&mut self, class: Class) {
        let name = match self.rosters.iter().filter(|roster| roster.class.name() == class.name()).count() {
            0 => class.name().to_owned(),
            namesakes => format!("{} ({})", class.name(), namesakes + 1),
        };
        self.rosters.push(Roster::new(name.into(), class));
    }
}

/// Runs until the game's end of the channel is dropped.
pub fn keep(reports: &Receiver<Report>, world: &Mutex<World>, control: &Mutex<Control>) {
    for report in reports {
        let stops = control.lock().stops.clone();
        let world = &mut *world.lock();
        report.classes[world.rosters.len()..].iter().for_each(|&class| world.enrol(class));
        if report.has_gap {
            world.history.last_gap = Some(report.moment.tick);
        }
        let objects = world.rosters.iter().map(|roster| roster.objects.len()).sum();
        let mut reading = Reading { world, moment: report.moment, objects, stops, stopped_by: None };
        for part in &report.parts {
            match part {
                Part::Events(events) => reading.events(events),
                Part::Census(census) => reading.census(census),
            }
        }
        if report.is_complete {
            reading.world.rosters.iter_mut().for_each(Roster::end_census);
        }
        if reading.stopped_by.is_some() {
            control.lock().set_paused(true, reading.stopped_by);
        }
        drop(report.receipt);
    }
}

/// The reading of one report.
struct Reading<'a> {
    world: &'a mut World,
    moment: Moment,
    objects: usize,
    stops: Vec<Stop>,
    stopped_by: Option<Arc<Transition>>,
}

struct Change {
    from: StateInfo,
    to: StateInfo,
    way: Way,
    cause: Cause,
    detail: Option<Arc<str>>,
}

impl Reading<'_> {
    fn events(&mut self, Events { texts, all }: &Events) {
        for event in all {
            let Some(id) = event.id.as_ref().map(|id| texts.get(id)) else { continue };
            // Classes of one name are told apart by their states.
            let found = self.world.rosters.iter().enumerate().find_map(|(class, roster)| {
                let state = |name| roster.state(texts.get(name));
                (roster.class.name() == texts.get(&event.class)).then_some(())?;
                Some((class, state(&event.from)?, state(&event.to)?))
            });
            let Some((class, from, to)) = found else { continue };
            let (detail, roster) = (
                event.detail.as_ref().map(|it| self.world.history.detail(texts.get(it))),
                &mut self.world.rosters[class],
            );
            let place = roster.find(id);
            roster.remarks.has_events |= place.is_some();
            self.record(class, place.ok_or(id), Change { from, to, way: event.way, cause: event.cause, detail });
        }
    }

    fn census(&mut self, Census { texts, states, objects }: &Census) {
        let mut rest = states.as_slice();
        for counted in objects {
            let (class, states) =
                (usize::from(counted.class), rest.split_off(..counted.lines.into()).unwrap_or_default());
            let roster = &mut self.world.rosters[class];
            roster.remarks.is_known_by_place = matches!(counted.naming, Naming::Place);
            roster.remarks.lacks_ids = matches!(counted.naming, Naming::Place | Naming::Supplied(None));
            let id = if let Naming::Supplied(Some(id)) = &counted.naming { Some(texts.get(id)) } else { None };
            if let Some(place) = roster.count(texts.get(&counted.key), id, self.moment.time) {
                self.compare(class, place, states);
            }
        }
    }

    /// Records a sampled transition for each line that has moved with no event.
    fn compare(&mut self, class: usize, place: usize, states: &[u16]) {
        let roster = &mut self.world.rosters[class];
        let object = &mut roster.objects[place];
        let is_explained = std::mem::take(&mut object.is_explained);
        if object.states == states {
            return;
        }
        let before = std::mem::replace(&mut object.states, states.to_vec());
        let (info, line) =
            (|&index: &u16| roster.states[usize::from(index)], |it: StateInfo| it.region().map(StateInfo::index));
        let moved = before.iter().filter(|state| !is_explained && !states.contains(state)).map(info);
        let moves: Vec<_> = moved
            .filter_map(|from| Some((from, states.iter().map(info).find(|&to| line(to) == line(from))?)))
            .collect();
        roster.remarks.has_samples |= !moves.is_empty();
        for (from, to) in moves {
            self.record(class, Ok(place), Change { from, to, way: Way::Goto, cause: Cause::Sampled, detail: None });
        }
    }

    /// `object` is a place in the roster, or the id of one that no census has found yet.
    fn record(&mut self, class: usize, object: Result<usize, &str>, change: Change) {
        let (World { rosters, history }, Change { from, to, way, cause, detail }) = (&mut *self.world, change);
        let roster = &mut rosters[class];
        let id = object.map_or_else(Arc::from, |place| roster.objects.keys()[place].clone());
        let is_hit = |stop: &Stop| {
            let is_entered =
                |family| is_within(to, family) && (!is_within(from, family) || to.index() == family.index());
            *stop.class == *roster.name
                && stop.id.as_ref().is_none_or(|wanted| **wanted == *id)
                && stop.state.as_ref().is_none_or(|name| roster.state(name).is_some_and(is_entered))
        };
        let stops = self.stopped_by.is_none() && self.stops.iter().any(is_hit);

        let (number, moment, class) = (history.count, self.moment, roster.name.clone());
        let transition =
            Arc::new(Transition { number, moment, class, id, from: from.name(), to: to.name(), way, cause, detail });
        let mut object = object.ok().map(|place| &mut roster.objects[place]);
        if let Some(object) = &mut object {
            object.is_explained |= cause != Cause::Sampled;
            if to.region().is_none() {
                (object.since, object.has_moved) = (moment.time, true);
            }
        }
        history.add(&transition, object, self.objects);
        if stops {
            self.stopped_by = Some(transition);
        }
    }
}
