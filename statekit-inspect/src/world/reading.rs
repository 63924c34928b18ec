//! Reads one report into the rosters and the history.

use std::sync::Arc;

use super::addresses::Addresses;
use super::object::Object;
use super::roster::Roster;
use super::rosters::{AuthoringOf, World};
use super::steps::{Change, Steps};
use crate::control::Stop;
use crate::report::{Census, Events, Part, Report};
use crate::transition::{Cause, Moment, Transition, Way};

pub struct Reading<'a> {
    world: &'a mut World,
    steps: &'a mut Steps,
    stops: &'a [Stop],
    authoring: AuthoringOf<'a>,
    moment: Moment,
    objects: usize,
    stopped_by: Option<Arc<Transition>>,
}

impl<'a> Reading<'a> {
    pub fn new(world: &'a mut World, steps: &'a mut Steps, stops: &'a [Stop], authoring: AuthoringOf<'a>) -> Self {
        let objects = world.rosters.iter().map(|roster| roster.objects.len()).sum();
        Self { world, steps, stops, authoring, moment: Moment::default(), objects, stopped_by: None }
    }

    /// Gives the first transition that has hit a stop.
    pub fn read(mut self, report: &Report, addresses: &Addresses<'_>) -> Option<Arc<Transition>> {
        self.moment = report.moment;
        report.classes[self.world.rosters.len()..].iter().for_each(|&class| self.world.enrol(class));
        if report.has_gap {
            self.world.history.last_gap = Some(report.moment.tick);
        }
        for part in &report.parts {
            match part {
                Part::Events(events) => self.events(events, addresses),
                Part::Census(census) => self.census(census),
            }
        }
        if report.is_complete {
            self.world.rosters.iter_mut().for_each(|roster| roster.end_census(report.moment.time));
        }
        self.stopped_by
    }

    fn events(&mut self, Events { texts, states, all }: &Events, addresses: &Addresses<'_>) {
        let mut rest = states.as_slice();
        for event in all {
            let states = rest.split_off(..event.lines.into()).unwrap_or_default();
            let Some(class) = self.world.rosters.iter().position(|it| it.class == event.class) else { continue };
            let id = event.id.as_ref().map(|id| texts.get(id));
            let Some(id) = id.or_else(|| addresses.key(class, event.address)) else {
                self.world.rosters[class].has_lost_events |= addresses.is_contested(class, event.address);
                continue;
            };
            let roster = &self.world.rosters[class];
            let place = roster.find(id);
            let object = place.map(|place| &roster.objects[place]);
            // A region is owed its hooks through all the transitions that its host's entry leads to.
            let is_told = |state| {
                let stay = object.and_then(|object| object.stay(state));
                event.from != event.to && stay.is_some_and(|stay| stay.was_entered && stay.since == self.moment.time)
            };
            let opening = (0..).zip(states).filter(|(line, _)| event.opening >> line & 1 == 1).map(|(_, &it)| it);
            let change = Change {
                class,
                from: event.from,
                to: event.to,
                from_authored: object.filter(|_| states.first() == Some(&event.to)).and_then(|it| it.authored.clone()),
                authored: event.authored.as_ref().map(|name| texts.get(name).into()),
                states: states.into(),
                opened: opening.filter(|&state| state != event.to && !is_told(state)).collect(),
                way: event.way,
                cause: event.cause,
            };
            self.record(place.ok_or(id), &change);
        }
    }

    fn census(&mut self, Census { texts, states, objects, is_disturbed }: &Census) {
        let mut rest = states.as_slice();
        for counted in objects {
            let class = usize::from(counted.class);
            let states = rest.split_off(..counted.lines.into()).unwrap_or_default();
            let authored = counted.authored.as_ref().map(|name| texts.get(name));
            let roster = &mut self.world.rosters[class];
            let Some(place) = roster.count(counted, texts) else { continue };
            let Object { states: known, authored: known_authored, .. } = &roster.objects[place];
            if known.is_empty() || !is_disturbed && (known != states || known_authored.as_deref() != authored) {
                self.sample(class, place, states, authored.map(Arc::from));
            }
        }
    }

    /// Records a transition for each line that has moved with no event.
    fn sample(&mut self, class: usize, place: usize, states: &[u16], authored: Option<Arc<str>>) {
        let roster = &self.world.rosters[class];
        let before = &roster.objects[place];
        let on_line_of =
            |all: &[u16], state| all.iter().copied().find(|&it| roster.line_of(it) == roster.line_of(state));
        let mut opened: Vec<_> =
            states.iter().copied().filter(|&it| on_line_of(&before.states, it).is_none()).collect();
        let moves = before.states.iter().filter_map(|&from| {
            let to = on_line_of(states, from)?;
            let is_main = roster.line_of(to).is_none();
            (to != from || is_main && before.authored != authored).then(|| Change {
                class,
                from,
                to,
                from_authored: before.authored.clone().filter(|_| is_main),
                authored: authored.clone(),
                states: states.into(),
                opened: std::mem::take(&mut opened),
                way: Way::Goto,
                cause: Cause::Sampled,
            })
        });
        for change in moves.collect::<Vec<_>>() {
            self.record(Ok(place), &change);
        }
        let Roster { objects, lineages, .. } = &mut self.world.rosters[class];
        objects[place].settle(states, lineages, self.moment.time, |_| false);
        objects[place].authored = authored;
    }

    /// `object` is a place in the roster, or the id of one that no census has found yet.
    fn record(&mut self, object: Result<usize, &str>, change: &Change) {
        let World { rosters, history } = &mut *self.world;
        let roster = &mut rosters[change.class];
        let id = object.map_or_else(Arc::from, |place| roster.objects.keys()[place].clone());
        let stops =
            self.stopped_by.is_none() && self.stops.iter().any(|it| hits(it, roster, &id, change, self.authoring));
        let step = self.steps.of(change, roster);

        let mut object = object.ok().map(|place| &mut roster.objects[place]);
        let previous = object.as_ref().and_then(|object| object.transitions.back()).map(|last| last.number);
        let transition = Arc::new(Transition { number: history.count, previous, moment: self.moment, id, step });
        if let Some(object) = &mut object {
            let is_opened = |state| change.opened.iter().any(|&it| roster.lineages[usize::from(it)].contains(&state));
            object.settle(&change.states, &roster.lineages, self.moment.time, |it| it == change.to || is_opened(it));
            object.authored.clone_from(&change.authored);
        }
        history.add(&transition, object, self.objects);
        if stops {
            self.stopped_by = Some(transition);
        }
    }
}

fn hits(stop: &Stop, roster: &Roster, id: &str, change: &Change, authoring: AuthoringOf<'_>) -> bool {
    let is_entered = |state: &str| match roster.index_of(state) {
        Some(family) => {
            let is_inside = |state| roster.is_within(state, family);
            change.to == family
                || is_inside(change.to) && !is_inside(change.from)
                || change.opened.iter().copied().any(is_inside)
        }
        None if roster.line_of(change.to).is_some() => false,
        None => {
            let authoring = authoring(roster.class);
            let is_inside = |name: &Option<Arc<str>>| authoring.is_within(name.as_deref(), state);
            is_inside(&change.authored)
                && (change.authored.as_deref() == Some(state) || !is_inside(&change.from_authored))
        }
    };
    // An id means an object of that very class, and no id those of its subclasses too.
    let is_meant =
        stop.id.as_ref().map_or_else(|| roster.is_a(&stop.class), |it| it == id && *stop.class == *roster.name);
    is_meant && stop.state.as_deref().is_none_or(is_entered)
}
