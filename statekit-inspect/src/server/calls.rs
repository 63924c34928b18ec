//! The calls of `page/src/protocol/calls.ts`.

use std::env;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::sync_channel;
use std::time::Instant;

use parking_lot::Mutex;
use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::{Value, json};

use super::sources::add_source;
use crate::control::{Control, Job, Stop, Task};
use crate::deadline::Deadline;
use crate::limits;
use crate::table::Tables;
use crate::world::roster::Roster;
use crate::world::rosters::World;
use crate::world::search::search;
use crate::world::{graph, listing};

pub struct Calls {
    /// Tells this run of the game from others.
    pub run: String,
    /// Whether the next run will have the same port and token.
    pub keeps_address: bool,
    pub control: Arc<Mutex<Control>>,
    pub world: Arc<Mutex<World>>,
    pub tables: Arc<Tables>,
}

pub enum Failure {
    Unknown,
    Malformed(serde_json::Error),
    /// It was understood, and this is why it cannot be done.
    Declined(String),
}

impl From<String> for Failure {
    fn from(reason: String) -> Self {
        Self::Declined(reason)
    }
}

#[derive(Deserialize)]
struct OfClass {
    class: String,
}

#[derive(Deserialize)]
struct OfState {
    class: String,
    state: String,
}

#[derive(Deserialize)]
struct OfObject {
    class: String,
    id: String,
}

#[derive(Deserialize)]
struct Stops {
    stops: Vec<Stop>,
}

#[derive(Deserialize)]
struct OfIds {
    class: String,
    text: String,
    asked: Vec<String>,
}

fn parse<T: DeserializeOwned>(body: &[u8]) -> Result<T, Failure> {
    serde_json::from_slice(body).map_err(Failure::Malformed)
}

fn game_name() -> String {
    let path = env::current_exe().unwrap_or_default();
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

impl Calls {
    pub fn answer(&self, call: &str, body: &[u8], deadline: Deadline) -> Result<Value, Failure> {
        parse::<IgnoredAny>(body)?;
        deadline.check()?;
        self.control.lock().page_seen = Some(Instant::now());
        Ok(match call {
            "status" => self.status(),
            "class" => {
                let OfClass { class: name } = parse(body)?;
                let class = self.world.lock().roster(&name)?.class;
                graph::class(&name, class, &self.tables.authoring(class))
            }
            "versions" => {
                let OfState { class, state } = parse(body)?;
                let found = self.world.lock().roster(&class)?.class.state(&state);
                graph::versions(found.ok_or_else(|| format!("`{class}` has no state `{state}`"))?)
            }
            "objects" => {
                let (query, now): (listing::Query, _) = (parse(body)?, self.control.lock().moment.time);
                listing::list(&self.world.lock(), &query, now, &|class| self.tables.authoring(class))?
            }
            "ids" => {
                let OfIds { class, text, asked } = parse(body)?;
                listing::ids(&self.world.lock(), &class, &text, &asked)
            }
            "object" => self.object(&parse(body)?, deadline)?,
            "goto" => self.goto(&parse(body)?, parse::<OfState>(body)?.state, deadline)?,
            "pause" | "resume" => self.steer(|control| control.set_paused(call == "pause", None)),
            "step" => self.steer(Control::step),
            "stops" => self.set_stops(parse(body)?)?,
            "history" => search(&self.world, &parse(body)?)?,
            _ => self.tables.answer(call, body, deadline).ok_or(Failure::Unknown)??,
        })
    }

    fn status(&self) -> Value {
        let summary = |roster: &Roster| {
            json!({
                "name": roster.name,
                "objects": roster.objects.len(),
                "counts": listing::counts(roster, &self.tables.authoring(roster.class)),
                "notes": roster.notes(),
            })
        };
        let classes = Value::from_iter(self.world.lock().rosters.iter().map(summary));
        let (game, tables) = (game_name(), self.tables.summaries());
        let control = self.control.lock();
        json!({
            "run": self.run,
            "game": game,
            "now": Deadline::now(),
            "keepsAddress": self.keeps_address,
            "tick": control.moment.tick,
            "time": control.moment.time,
            "paused": control.is_paused,
            "pausedBy": control.paused_by,
            "stalled": control.game_seen.is_some_and(|seen| seen.elapsed() > limits::GAME_ANSWERS),
            "stops": control.stops,
            "classes": classes,
            "tables": tables,
        })
    }

    fn steer(&self, change: impl FnOnce(&mut Control)) -> Value {
        change(&mut self.control.lock());
        Value::Null
    }

    fn set_stops(&self, Stops { stops }: Stops) -> Result<Value, String> {
        if stops.len() > limits::STOPS {
            return Err(format!("there can be at most {} stops", limits::STOPS));
        }
        Ok(self.steer(|control| control.stops = stops))
    }

    fn goto(&self, which: &OfObject, state: String, deadline: Deadline) -> Result<Value, String> {
        let authoring = self.tables.authoring(self.world.lock().roster(&which.class)?.class);
        let task = match authoring.find(&state) {
            Some((name, authored)) => Task::Goto { state: authored.compiled.into(), authored: Some(name.into()) },
            None => Task::Goto { state, authored: None },
        };
        self.ask_game(which, task, deadline)
    }

    fn ask_game(&self, OfObject { class, id }: &OfObject, task: Task, deadline: Deadline) -> Result<Value, String> {
        let find = |roster: &Roster| (roster.class, roster.objects.get_index_of(id.as_str()));
        let (class, place) = self.world.lock().roster(class).map(find)?;
        let now = Instant::now();
        let patience = deadline.left().min(limits::GAME_ANSWERS);
        let (reply, answer) = sync_channel(1);
        let is_settled = Arc::<AtomicBool>::default();
        let deadline = now + patience;
        let job = Job { class, key: id.clone(), place, task, deadline, is_settled: is_settled.clone(), reply };
        let mut control = self.control.lock();
        control.jobs.retain(|job| job.deadline > now);
        control.jobs.push(job);
        drop(control);
        answer.recv_timeout(patience).unwrap_or_else(|_| {
            if !is_settled.swap(true, Ordering::Relaxed) {
                return Err("the game does not answer: it has to call `running` and `watch` in every frame".into());
            }
            let unfinished = |_| Err("the game has begun this, and is not through with it yet".into());
            answer.recv_timeout(limits::GAME_ANSWERS).unwrap_or_else(unfinished)
        })
    }

    fn object(&self, which: &OfObject, deadline: Deadline) -> Result<Value, String> {
        let mut object = self.ask_game(which, Task::Look, deadline)?;
        let members = object["members"].as_array_mut().into_iter().flatten();
        for wait in members.filter_map(|member| member["code"].as_array_mut()).flatten() {
            add_source(wait);
        }
        let candidates = object["candidates"].as_array_mut().into_iter().flatten();
        candidates.map(|it| &mut it["written"]).filter(|place| place.is_object()).for_each(add_source);
        let (moment, world) = (self.control.lock().moment, self.world.lock());
        let roster = world.roster(&which.class)?;
        let known = roster.objects.get(which.id.as_str());
        for member in object["members"].as_array_mut().into_iter().flatten() {
            // The history may be a tick behind the object, and then has no time for this state yet.
            let state = member["state"].as_str().and_then(|name| roster.index_of(name));
            let stay = known.zip(state).and_then(|(known, state)| known.stay(state));
            member["seconds"] = stay.map_or(0.0, |stay| stay.seconds(moment.time)).into();
            member["atLeast"] = stay.is_none_or(|stay| !stay.was_entered).into();
        }
        object["class"] = which.class.as_str().into();
        object["id"] = which.id.as_str().into();
        object["idField"] = known.and_then(|known| known.id_field.as_deref()).map(str::trim).into();
        object["tick"] = moment.tick.into();
        Ok(object)
    }
}
