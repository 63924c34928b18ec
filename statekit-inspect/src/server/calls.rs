//! The calls of `page/src/protocol/calls.ts`.

use std::sync::Arc;
use std::sync::mpsc::sync_channel;
use std::time::Instant;
use std::{env, fs};

use parking_lot::Mutex;
use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::{Value, json};

use super::gate::random_token;
use super::page;
use crate::control::{Control, Job, Stop, Task};
use crate::limits;
use crate::table::Tables;
use crate::transition::Transition;
use crate::world::keeper::World;
use crate::world::roster::Roster;
use crate::world::{graph, listing};

pub struct Calls {
    /// Tells this run of the game from others.
    pub run: String,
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
struct Selection {
    class: Option<String>,
    id: Option<String>,
    limit: usize,
}

fn parse<T: DeserializeOwned>(body: &[u8]) -> Result<T, Failure> {
    serde_json::from_slice(body).map_err(Failure::Malformed)
}

fn game_name() -> String {
    let path = env::current_exe().unwrap_or_default();
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

impl Calls {
    pub fn answer(&self, call: &str, body: &[u8]) -> Result<Value, Failure> {
        parse::<IgnoredAny>(body)?;
        self.control.lock().page_seen = Some(Instant::now());
        Ok(match call {
            "status" => self.status(),
            "class" => {
                let OfClass { class: name } = parse(body)?;
                let class = self.world.lock().roster(&name)?.class;
                graph::class(&name, class)
            }
            "versions" => {
                let OfState { class, state } = parse(body)?;
                let found = self.world.lock().roster(&class)?.state(&state);
                graph::versions(found.ok_or_else(|| format!("`{class}` has no state `{state}`"))?)
            }
            "objects" => {
                let (query, now): (listing::Query, _) = (parse(body)?, self.control.lock().moment.time);
                listing::list(self.world.lock().roster(&query.class)?, &query, now)?
            }
            "object" => self.object(&parse(body)?)?,
            "goto" => self.ask_game(&parse(body)?, Task::Goto(parse::<OfState>(body)?.state))?,
            "pause" | "resume" => self.steer(|control| control.set_paused(call == "pause", None)),
            "step" => self.steer(Control::step),
            "stops" => self.set_stops(parse(body)?)?,
            "history" => self.history(&parse(body)?)?,
            "trace" => self.trace(&parse(body)?)?,
            _ => self.tables.answer(call, body).ok_or(Failure::Unknown)??,
        })
    }

    fn status(&self) -> Value {
        let classes = Value::from_iter(self.world.lock().rosters.iter().map(listing::summary));
        let (game, tables) = (game_name(), self.tables.summaries());
        let control = self.control.lock();
        json!({
            "run": self.run,
            "game": game,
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

    fn ask_game(&self, OfObject { class, id }: &OfObject, task: Task) -> Result<Value, String> {
        let find = |roster: &Roster| (roster.class, roster.objects.get_index_of(id.as_str()));
        let (class, place) = self.world.lock().roster(class).map(find)?;
        let (now, (reply, answer)) = (Instant::now(), sync_channel(1));
        let mut control = self.control.lock();
        control.jobs.retain(|job| job.deadline > now);
        control.jobs.push(Job { class, key: id.clone(), place, task, deadline: now + limits::GAME_ANSWERS, reply });
        drop(control);
        let silent = |_| "the game does not answer: it has to call `running` and `watch` in every frame".to_owned();
        answer.recv_timeout(limits::GAME_ANSWERS).map_err(silent)?
    }

    fn object(&self, which: &OfObject) -> Result<Value, String> {
        let mut object = self.ask_game(which, Task::Look)?;
        let members = object["members"].as_array_mut().into_iter().flatten();
        for wait in members.filter_map(|member| member["code"].as_array_mut()).flatten() {
            wait["source"] = source_line(wait).into();
        }
        let (moment, world) = (self.control.lock().moment, self.world.lock());
        let known = world.roster(&which.class)?.objects.get(which.id.as_str());
        object["class"] = which.class.as_str().into();
        object["id"] = which.id.as_str().into();
        object["tick"] = moment.tick.into();
        object["seconds"] = known.map_or(0.0, |known| listing::seconds(known, moment.time)).into();
        object["atLeast"] = known.is_none_or(|known| !known.has_moved).into();
        Ok(object)
    }

    fn history(&self, Selection { class, id, limit }: &Selection) -> Result<Value, String> {
        let world = self.world.lock();
        let roster = class.as_ref().map(|class| world.roster(class)).transpose()?;
        let own = roster.zip(id.as_deref()).and_then(|(roster, id)| roster.objects.get(id));
        let is_selected = |it: &Transition| {
            class.as_deref().is_none_or(|class| class == &*it.class) && id.as_deref().is_none_or(|id| id == &*it.id)
        };
        let (transitions, mut notes) = (world.history.newest(own, *limit, is_selected), world.history.notes());
        let rosters = world.rosters.iter().filter(|it| roster.is_none_or(|roster| roster.name == it.name));
        notes.extend(rosters.flat_map(|roster| roster.notes()));
        drop(world);
        Ok(json!({ "transitions": transitions, "notes": notes }))
    }

    fn trace(&self, selection: &Selection) -> Result<Value, String> {
        let mut trace = self.history(selection)?;
        let classes: Vec<_> = self.world.lock().rosters.iter().map(|it| (it.name.clone(), it.class)).collect();
        let selected =
            classes.iter().filter(|(name, _)| selection.class.as_deref().is_none_or(|class| class == &**name));
        trace["classes"] = selected.map(|(name, class)| graph::class(name, *class)).collect();
        trace["game"] = game_name().into();
        Ok(json!({ "html": page::with_trace(&trace, &random_token().map_err(|error| error.to_string())?) }))
    }
}

/// The path is the compiler's, and holds where the game runs from its workspace, as under `cargo run`.
fn source_line(wait: &Value) -> Option<String> {
    let text = fs::read_to_string(wait["file"].as_str()?).ok()?;
    Some(text.lines().nth(usize::try_from(wait["line"].as_u64()?).ok()?.checked_sub(1)?)?.trim().to_owned())
}
