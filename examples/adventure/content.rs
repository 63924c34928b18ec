//! What the designers' two files hold.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use statekit::save::Saved;
use statekit::{State, Stateful};
use statekit_examples::adventure::classes::{Console, Crate, Door, Pickup};
use statekit_examples::adventure::properties::{Effect, Properties, Table, Verb};

use crate::Outcome;

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase", deny_unknown_fields)]
pub struct Tables {
    pickup: Table<Pickup>,
    door: Table<Door>,
    #[serde(rename = "Crate")]
    crates: Table<Crate>,
    console: Table<Console>,
}

impl Tables {
    pub fn read(folder: &Path, map: &Map) -> Outcome<Self> {
        let tables: Self = read_toml(&folder.join("states.toml"))?;
        check_objects(&tables.pickup, map, |level| &level.pickups)?;
        check_objects(&tables.door, map, |level| &level.doors)?;
        check_objects(&tables.crates, map, |level| &level.crates)?;
        check_objects(&tables.console, map, |level| &level.consoles)?;
        for mut level in map.levels.values().cloned() {
            level.set_up(&tables)?;
        }
        Ok(tables)
    }
}

/// Entries under a misspelt id would never be used.
fn check_objects<C: Stateful + Object>(table: &Table<C>, map: &Map, objects: fn(&Level) -> &[C]) -> Outcome {
    match table.objects().find(|id| !map.levels.values().flat_map(objects).any(|object| object.id() == *id)) {
        Some(id) => {
            Err(format!("states.toml has entries for `@{id}`, but levels.toml has no `{id}` of that class").into())
        }
        None => Ok(()),
    }
}

/// An object of any class.
pub trait Object: Saved {
    fn id(&self) -> &str;
    fn state_name<'a>(&self, tables: &'a Tables) -> &'a str;
    fn properties<'a>(&self, tables: &'a Tables) -> &'a Properties;
    /// Tells how many looks came before this one.
    fn count_look(&mut self) -> usize;
    /// Puts it in the state that `levels.toml` names.
    fn set_up(&mut self, tables: &Tables) -> Outcome;
    fn start(&mut self);
    /// Follows the first rule that holds, and gives its effects.
    fn act<'a>(&mut self, verb: Verb, items: &[String], tables: &'a Tables) -> Option<&'a [Effect]>;
    fn pass_a_second(&mut self);
}

macro_rules! objects {
    ($($class:ident in $table:ident),*) => {$(
        impl Object for $class {
            fn id(&self) -> &str {
                &self.id
            }

            fn state_name<'a>(&self, tables: &'a Tables) -> &'a str {
                tables.$table.state_of(self)
            }

            fn properties<'a>(&self, tables: &'a Tables) -> &'a Properties {
                tables.$table.of(self)
            }

            fn count_look(&mut self) -> usize {
                let earlier = self.looks;
                self.looks = earlier.saturating_add(1);
                earlier.into()
            }

            fn set_up(&mut self, tables: &Tables) -> Outcome {
                let target = tables.$table.target(&self.first_state);
                self.state = State::new(target.map_err(|error| format!("in levels.toml, for `{}`: {error}", self.id))?);
                Ok(())
            }

            fn start(&mut self) {
                $class::start(self);
            }

            fn act<'a>(&mut self, verb: Verb, items: &[String], tables: &'a Tables) -> Option<&'a [Effect]> {
                let rule = tables.$table.rule(self, &verb, |test| test.holds(items))?;
                rule.follow(self, &mut ());
                Some(rule.effects())
            }

            fn pass_a_second(&mut self) {
                self.update(1.0);
            }
        }
    )*};
}

objects!(Pickup in pickup, Door in door, Crate in crates, Console in console);

#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Level {
    pub description: String,
    pickups: Vec<Pickup>,
    pub doors: Vec<Door>,
    crates: Vec<Crate>,
    consoles: Vec<Console>,
}

impl Level {
    pub fn objects(&mut self) -> impl Iterator<Item = &mut dyn Object> {
        fn erased(objects: &mut [impl Object]) -> impl Iterator<Item = &mut dyn Object> {
            objects.iter_mut().map(|object| object as &mut dyn Object)
        }
        let Self { pickups, doors, crates, consoles, .. } = self;
        erased(pickups).chain(erased(doors)).chain(erased(crates)).chain(erased(consoles))
    }

    pub fn set_up(&mut self, tables: &Tables) -> Outcome {
        self.objects().try_for_each(|object| object.set_up(tables))
    }
}

/// Every level as it is before the player has been there.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Map {
    pub start: String,
    levels: BTreeMap<String, Level>,
}

impl Map {
    pub fn read(folder: &Path) -> Outcome<Self> {
        let map: Self = read_toml(&folder.join("levels.toml"))?;
        let doors = map.levels.values().flat_map(|level| &level.doors);
        for name in doors.map(|door| &door.leads_to).chain([&map.start]) {
            map.level(name)?;
        }
        Ok(map)
    }

    pub fn level(&self, name: &str) -> Outcome<&Level> {
        Ok(self.levels.get(name).ok_or_else(|| format!("levels.toml has no level `{name}`"))?)
    }
}

fn read_toml<T: DeserializeOwned>(path: &Path) -> Outcome<T> {
    let parse = || -> Outcome<T> {
        let text = String::from_utf8(fs::read(path)?).map_err(|_| "it is not UTF-8 text; save it as UTF-8")?;
        Ok(toml::from_str(&text)?)
    };
    Ok(parse().map_err(|error| format!("cannot read `{}`: {error}", path.display()))?)
}
