//! Takes the game's reports, and has each read as soon as it is known whose its events are.

use std::mem;
use std::sync::mpsc::Receiver;

use parking_lot::Mutex;

use super::addresses::Addresses;
use super::reading::Reading;
use super::rosters::{AuthoringOf, World};
use super::steps::Steps;
use crate::control::Control;
use crate::limits;
use crate::report::{Census, Part, Report};

/// Runs until the game's end of the channel is dropped.
pub fn keep(reports: &Receiver<Report>, world: &Mutex<World>, control: &Mutex<Control>, authoring: AuthoringOf<'_>) {
    let mut keeper =
        Keeper { world, control, authoring, steps: Steps::default(), held: Vec::new(), last_census: Vec::new() };
    for mut report in reports {
        let receipt = report.receipt.take();
        keeper.take(report);
        drop(receipt);
    }
}

struct Keeper<'a> {
    world: &'a Mutex<World>,
    control: &'a Mutex<Control>,
    authoring: AuthoringOf<'a>,
    steps: Steps,
    /// Reports that wait for a census, since the first has an event of an object with no id.
    held: Vec<Report>,
    last_census: Vec<Census>,
}

impl Keeper<'_> {
    fn take(&mut self, mut report: Report) {
        if report.is_complete {
            let after_census = report.parts.pop_if(|part| matches!(part, Part::Events(_)));
            let (moment, classes) = (report.moment, report.classes.clone());
            self.held.push(report);
            self.read_held();
            report = Report { moment, classes, parts: Vec::from_iter(after_census), ..Report::default() };
        }
        self.held.push(report);
        let events = self.held.iter().flat_map(Report::events).map(|events| events.all.len()).sum::<usize>();
        if !has_nameless(&self.held[0]) || events > limits::OWN_TRANSITIONS {
            self.read_held();
        }
    }

    fn read_held(&mut self) {
        let mut held = mem::take(&mut self.held);
        let is_counted = held.last().is_some_and(|report| report.is_complete);
        let censuses = || self.last_census.iter().chain(held.iter().flat_map(Report::censuses));
        let has_nameless = held.iter().any(has_nameless);
        let addresses = if has_nameless && is_counted { Addresses::new(censuses()) } else { Addresses::default() };
        for report in &held {
            let stops = self.control.lock().stops.clone();
            let world = &mut *self.world.lock();
            if has_nameless && !is_counted {
                world.history.last_gap = Some(report.moment.tick);
            }
            let stopped_by = Reading::new(world, &mut self.steps, &stops, self.authoring).read(report, &addresses);
            if stopped_by.is_some() {
                self.control.lock().set_paused(true, stopped_by);
            }
        }
        if let Some(report) = held.pop().filter(|_| is_counted) {
            let census = |part| if let Part::Census(census) = part { Some(census) } else { None };
            let has_addresses = |census: &Census| census.objects.iter().any(|object| object.id.is_none());
            self.last_census = report.parts.into_iter().filter_map(census).filter(has_addresses).collect();
        }
    }
}

fn has_nameless(report: &Report) -> bool {
    let mut events = report.events().flat_map(|events| &events.all);
    events.any(|event| event.id.is_none() && report.classes.contains(&event.class))
}
