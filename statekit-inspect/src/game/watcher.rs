//! Decides in each tick how much to look at, and reports it.

use std::fmt::Display;
use std::sync::Arc;
use std::sync::mpsc::{SyncSender, sync_channel};
use std::time::{Duration, Instant};
use std::{mem, ptr};

use parking_lot::Mutex;
use statekit::describe::Class;
use statekit::live::{Inspect, View};

use super::jobs;
use super::listener::Listener;
use super::pointers::LeadsToObject;
use crate::control::{Control, Job, Task};
use crate::limits;
use crate::report::{Census, Counted, Part, Report};

pub struct Watcher {
    control: Arc<Mutex<Control>>,
    reports: SyncSender<Report>,
    listener: Listener,
    classes: Vec<Class>,
    /// That of the tick in progress.
    report: Report,
    /// When that tick began, unless the game is paused.
    tick_began: Option<Instant>,
    /// `Some` in a tick in which `watch` goes through its objects.
    round: Option<Round>,
    next_census: Instant,
    objects: usize,
    /// Whether the last census found an object with no id, whose events only the next one can place.
    has_nameless: bool,
    has_begun: bool,
}

/// The calls of `watch` in one tick.
#[derive(Default)]
struct Round {
    /// Otherwise it looks only at the places where the last census found the objects of its jobs.
    is_census: bool,
    /// By class: the objects so far.
    counts: Vec<usize>,
    has_nameless: bool,
    jobs: Vec<Job>,
    /// `None` until `watch` has been called.
    cost: Option<Duration>,
}

impl Watcher {
    pub fn new(control: Arc<Mutex<Control>>, reports: SyncSender<Report>) -> Self {
        let mut listener = Listener::default();
        listener.listen(true);
        Self {
            control,
            reports,
            listener,
            classes: Vec::new(),
            report: Report::default(),
            tick_began: None,
            round: None,
            next_census: Instant::now(),
            objects: 0,
            has_nameless: false,
            has_begun: false,
        }
    }

    /// Ends one tick, and tells whether the game is to run the next.
    pub fn turn(&mut self) -> bool {
        self.end_round();
        self.send_report();

        let (now, mut control) = (Instant::now(), self.control.lock());
        control.moment.time += self.tick_began.map_or(0.0, |began| (now - began).as_secs_f64());
        control.game_seen = Some(now);
        let (runs, jobs) = (control.begin_tick(), mem::take(&mut control.jobs));
        let is_wanted = self.objects <= limits::SMALL_GAME || control.is_attended();
        let stops_need_census = self.has_nameless && !control.stops.is_empty();
        self.report.moment = control.moment;
        drop(control);

        self.tick_began = runs.then_some(now);
        self.report.has_gap |= is_wanted && !self.listener.is_listening();
        self.listener.listen(is_wanted);
        let is_census_due = stops_need_census || is_wanted && now >= self.next_census;
        if is_census_due || !jobs.is_empty() {
            let round = self.round.get_or_insert_default();
            round.is_census |= is_census_due;
            round.jobs.retain(|job| job.deadline > now);
            round.jobs.extend(jobs);
        }
        runs
    }

    /// A round in which nothing was watched goes on into the next tick.
    fn end_round(&mut self) {
        let Some(Round { is_census, counts, has_nameless, jobs, cost }) = self.round.take_if(|it| it.cost.is_some())
        else {
            return;
        };
        if !is_census {
            self.round = (!jobs.is_empty()).then(|| Round { is_census: true, jobs, ..Round::default() });
            return;
        }
        for job in jobs {
            _ = job.reply.try_send(Err(format!("the game has no `{}` called `{}` now", job.class.name(), job.key)));
        }
        self.next_census = Instant::now() + cost.unwrap_or_default() * limits::CENSUS_REST;
        self.objects = counts.iter().sum();
        self.has_nameless = has_nameless;
        self.report.is_complete = true;
    }

    fn send_report(&mut self) {
        self.collect_events();
        if self.report.parts.is_empty() {
            return;
        }
        let (receipt, read) = (!self.control.lock().stops.is_empty()).then(|| sync_channel(0)).unzip();
        let report = Report { classes: self.classes.clone(), receipt, ..mem::take(&mut self.report) };
        self.report.has_gap = self.reports.try_send(report).is_err();
        if let Some(read) = read {
            _ = read.recv_timeout(limits::STOPS_ARE_CHECKED);
        }
    }

    fn collect_events(&mut self) {
        let (events, has_overflowed) = self.listener.take();
        self.report.has_gap |= has_overflowed;
        self.report.parts.extend((!events.all.is_empty()).then_some(Part::Events(events)));
    }

    /// Objects with no key are known by their `#[id]`, or else by their place.
    pub fn watch<K: Display, Cx: ?Sized, Via>(
        &mut self,
        objects: impl Iterator<Item = (Option<K>, impl LeadsToObject<Cx, Via>)>,
        cx: &mut Cx,
        mut prepare: impl FnMut(&K, &mut Cx),
    ) {
        self.pass(objects.size_hint().0, |pass| {
            for (key, mut pointer) in objects {
                pass.visit(key, LeadsToObject::object(&mut pointer), cx, &mut prepare);
            }
        });
    }

    /// Has `go_through` visit the objects of one collection, in a tick in which any are to be looked at.
    pub fn pass(&mut self, expected: usize, go_through: impl FnOnce(&mut Pass<'_>)) {
        let Some(round) = &mut self.round else {
            if !mem::replace(&mut self.has_begun, true) {
                // From now on the page can tell that `running` is not being called.
                self.control.lock().game_seen = Some(Instant::now());
            }
            return;
        };
        let began = Instant::now();
        let mut census = Census::default();
        census.objects.reserve(if round.is_census { expected } else { 0 });
        go_through(&mut Pass { round, classes: &mut self.classes, census: &mut census });
        *round.cost.get_or_insert_default() += began.elapsed();
        if round.is_census {
            self.collect_events();
            self.report.parts.push(Part::Census(census));
        }
    }
}

pub struct Pass<'a> {
    round: &'a mut Round,
    classes: &'a mut Vec<Class>,
    census: &'a mut Census,
}

impl Pass<'_> {
    #[inline]
    pub fn visit<K: Display, Cx: ?Sized>(
        &mut self,
        given: Option<K>,
        object: &mut (impl Inspect<Cx> + ?Sized),
        cx: &mut Cx,
        mut prepare: impl FnMut(&K, &mut Cx),
    ) {
        let Self { round, classes, census: Census { texts, states, objects, is_disturbed } } = self;
        let view = View::of(object);
        let (number, place) = round.count(classes, view.class());
        if !round.is_census && round.jobs.iter().all(|job| job.place != Some(place)) {
            return;
        }
        let id = view.id().map(|id| texts.show(id));
        let id_field = view.__id_field().and_then(|field| {
            if view.id().is_some_and(|id| ptr::addr_eq(id, field)) { id.clone() } else { Some(texts.show(field)) }
        });
        let named = given.as_ref().map(|key| texts.show(key)).or(id.clone());
        let is_known_by_place = named.is_none();
        let key = named.unwrap_or_else(|| texts.show(place));
        let address = view.__address();
        round.has_nameless |= id.is_none();

        let class = classes[number];
        while let Some(job) = round.jobs.iter().position(|job| job.key == texts.get(&key) && job.class == class) {
            let job = round.jobs.remove(job);
            *is_disturbed |= matches!(job.task, Task::Goto { .. });
            given.iter().for_each(|key| prepare(key, cx));
            jobs::run(job, object, cx);
        }

        let mut lines = 0;
        let mut authored = None;
        for member in View::of(object).members().filter(|member| !member.is_paused()) {
            if lines == 0 && class.is_authored() {
                authored = member.authored().map(|name| texts.add(name));
            }
            states.push(member.state().index() as u16);
            lines += 1;
        }
        objects.push(Counted { class: number as u16, lines, key, is_known_by_place, id, address, id_field, authored });
    }
}

impl Round {
    /// Gives the number of an object's class, and the object's place among those of that class.
    #[inline]
    fn count(&mut self, classes: &mut Vec<Class>, class: Class) -> (usize, usize) {
        let number = classes.iter().position(|&known| known == class).unwrap_or_else(|| {
            classes.push(class);
            classes.len() - 1
        });
        if self.counts.len() <= number {
            self.counts.resize(number + 1, 0);
        }
        self.counts[number] += 1;
        (number, self.counts[number] - 1)
    }
}
