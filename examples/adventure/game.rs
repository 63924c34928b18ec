//! The commands, and the moments at which the game captures and restores.

use std::io::{ErrorKind, Write};
use std::path::Path;

use statekit::save::{SaveErrorKind, SaveGame};
use statekit_examples::adventure::classes::Player;
use statekit_examples::adventure::classes::player::Exploring;
use statekit_examples::adventure::properties::{Effect, Verb};

use crate::Outcome;
use crate::content::{Level, Map, Object, Tables};

const HELP: &str = "Commands: look, look THING, use THING, kick THING, wait, items, reload, quit.";
/// The player belongs to no level, so the save has one just for them.
const EVERYWHERE: &str = "*";

pub struct Game<'a, W> {
    content: &'a Path,
    slot: &'a Path,
    out: W,
    tables: Tables,
    map: Map,
    save: SaveGame,
    player: Player,
    /// Only the level that the player is in has objects. The others are in `save`.
    level: Level,
}

impl<'a, W: Write> Game<'a, W> {
    /// Goes on from the save in `slot`, if there is one.
    pub fn open(content: &'a Path, slot: &'a Path, out: W) -> Outcome<Self> {
        let save = match SaveGame::read(slot) {
            Err(error) if error.kind() == SaveErrorKind::Io(ErrorKind::NotFound) => SaveGame::new(),
            read => read?,
        };
        let map = Map::read(content)?;
        let tables = Tables::read(content, &map)?;
        let mut player = Player::new(&map.start);
        save.restore(EVERYWHERE, [&mut player])?;
        let mut game = Self { content, slot, out, tables, map, save, player, level: Level::default() };
        game.enter_level()?;
        Ok(game)
    }

    /// Obeys commands until `quit` or the last one, and saves.
    pub fn play(mut self, commands: impl Iterator<Item = String>, echo: bool) -> Outcome {
        for command in commands.filter(|command| !command.trim().is_empty()) {
            if echo {
                writeln!(self.out, "\n> {command}")?;
            }
            let command = command.trim().to_lowercase();
            match command.split_once(' ').map_or((&*command, ""), |(verb, id)| (verb, id.trim())) {
                ("quit", "") => break,
                ("look", "") => self.describe_level()?,
                ("look", id) => self.look_at(id)?,
                ("use" | "take", id) if !id.is_empty() => self.act(Verb::Use, id)?,
                ("kick", id) if !id.is_empty() => self.act(Verb::Kick, id)?,
                ("wait", "") => self.wait()?,
                ("items", "") => self.list_items()?,
                ("reload", "") => self.reload()?,
                _ => writeln!(self.out, "{HELP}")?,
            }
        }
        self.leave_level()?;
        self.save.capture(EVERYWHERE, [&self.player])?;
        self.save.write(self.slot)?;
        Ok(writeln!(self.out, "Saved.")?)
    }

    fn enter_level(&mut self) -> Outcome {
        let Exploring { level: name, .. } = self.player.state.data();
        self.level = self.map.level(name)?.clone();
        self.level.set_up(&self.tables)?;
        let report = self.save.restore_partly(name, self.level.objects())?;
        for object in &report.skipped {
            writeln!(self.out, "(The {} starts afresh: {}.)", object.id, object.reason)?;
        }
        for object in &report.adjusted {
            writeln!(self.out, "(The {} is not quite as it was left: {}.)", object.id, object.reason)?;
        }
        let restored = |id: &str| report.restored.iter().any(|restored| restored == id);
        self.level.objects().filter(|object| !restored(object.id())).for_each(|object| object.start());
        self.describe_level()
    }

    fn leave_level(&mut self) -> Outcome {
        let Exploring { level: name, .. } = self.player.state.data();
        Ok(self.save.capture(name, self.level.objects())?)
    }

    fn describe_level(&mut self) -> Outcome {
        writeln!(self.out, "{}", self.level.description)?;
        for object in self.level.objects() {
            let properties = object.properties(&self.tables);
            if properties.in_world {
                let damage = if properties.broken { ", in splinters" } else { "" };
                writeln!(self.out, "  the {} {}{damage}", properties.colour, object.id())?;
            }
        }
        Ok(())
    }

    fn look_at(&mut self, id: &str) -> Outcome {
        let Some(object) = find(&mut self.level, &self.tables, id) else {
            return say(&mut self.out, &format!("I see no {id} here."));
        };
        let properties = object.properties(&self.tables);
        let remark = properties.on_look_again.iter().take(object.count_look()).next_back();
        say(&mut self.out, remark.unwrap_or(&properties.on_look))
    }

    fn act(&mut self, verb: Verb, id: &str) -> Outcome {
        let door = self.level.doors.iter().find(|door| door.id.to_lowercase() == id);
        let beyond = door.map(|door| door.leads_to.clone());
        let Some(object) = find(&mut self.level, &self.tables, id) else {
            return self.look_at(id);
        };
        let Exploring { level, items } = self.player.state.data_mut();
        let before = object.state_name(&self.tables);
        let Some(effects) = object.act(verb, items, &self.tables) else {
            return say(&mut self.out, "That does nothing just now.");
        };
        let mut destination = None;
        for effect in effects {
            match effect {
                Effect::Say(comment) => say(&mut self.out, comment)?,
                Effect::Give(item) => {
                    writeln!(self.out, "You now have the {item}.")?;
                    items.push(item.clone());
                }
                Effect::Spend(item) => items.retain(|carried| carried != item),
                Effect::Pass if beyond.is_none() => say(&mut self.out, "That leads nowhere.")?,
                Effect::Pass => destination = beyond.as_ref(),
            }
        }
        announce(&mut self.out, object, before, &self.tables)?;
        let Some(destination) = destination else { return Ok(()) };
        self.save.capture(level, self.level.objects())?;
        level.clone_from(destination);
        self.enter_level()
    }

    fn wait(&mut self) -> Outcome {
        writeln!(self.out, "A second passes.")?;
        for object in self.level.objects() {
            let before = object.state_name(&self.tables);
            object.pass_a_second();
            announce(&mut self.out, object, before, &self.tables)?;
        }
        Ok(())
    }

    fn list_items(&mut self) -> Outcome {
        let Exploring { items, .. } = self.player.state.data();
        let items = if items.is_empty() { "nothing".into() } else { items.join(", ") };
        Ok(writeln!(self.out, "You carry: {items}.")?)
    }

    fn reload(&mut self) -> Outcome {
        match Tables::read(self.content, &self.map) {
            Ok(tables) => self.tables = tables,
            Err(error) => writeln!(self.out, "The old tables stay: {error}")?,
        }
        self.describe_level()
    }
}

fn find<'a>(level: &'a mut Level, tables: &Tables, id: &str) -> Option<&'a mut dyn Object> {
    level.objects().find(|object| object.id().to_lowercase() == id && object.properties(tables).in_world)
}

/// Comments on the state that an object is in, unless that is the one that it was in before.
fn announce(out: &mut impl Write, object: &dyn Object, before: &str, tables: &Tables) -> Outcome {
    let comment = object.properties(tables).on_enter.as_ref().filter(|_| object.state_name(tables) != before);
    comment.map_or(Ok(()), |comment| say(out, comment))
}

fn say(out: &mut impl Write, comment: &str) -> Outcome {
    Ok(writeln!(out, "\"{comment}\"")?)
}
