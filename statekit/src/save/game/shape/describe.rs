//! Writes down the shape of today's class.

use std::collections::{BTreeMap, BTreeSet};
use std::format;
use std::prelude::rust_2024::*;

use super::file::{Class, State, Wait};
use crate::id::StateId;
use crate::meta::catalog::NONE;
use crate::meta::members::Script;
use crate::save::game::fields;
use crate::serial::clues::Clues;
use crate::serial::find;
use crate::state::class::{Flat, Id, Stateful};
use crate::state::saved::SavedFields;
use crate::storage::layout::{Layout, TimerLayout};
use crate::storage::many::Many;
use crate::storage::part::Row;
use crate::storage::stored::{Fillings, SaveData};
use crate::storage::tree::Tree;

pub fn class<C: Stateful<__Layout: SaveData> + SavedFields>() -> Class {
    let catalog = Id::<C>::__CATALOG;
    let name = |key| String::from(catalog.name(key));
    let family = |key| (key != NONE).then(|| name(key));
    let histories = Flat::<C>::HISTORIES.iter().map(|history| {
        let inside =
            catalog.keys.iter().filter(|&&key| key != history.family && catalog.is_within(key, history.family));
        let remembered: BTreeSet<_> = inside.map(|&key| name(history.remembers(catalog, key))).collect();
        (name(history.family), remembered.into_iter().collect())
    });
    let mut scripts = BTreeMap::new();
    Class {
        fields: fields::names::<C>().map(|(name, _)| name.into()).collect(),
        stack: <Flat<C> as Layout>::Stack::LEN,
        timer_functions: Flat::<C>::TIMER_FUNCTIONS.iter().map(|it| (it.name.into(), family(it.owner))).collect(),
        switches: Flat::<C>::SWITCHABLE.iter().map(|&name| name.into()).collect(),
        histories: histories.collect(),
        regions: Flat::<C>::REGIONS.iter().map(|region| (name(region.key), family(region.host))).collect(),
        states: Id::<C>::ALL.iter().map(|&id| (id.name().into(), state::<Flat<C>>(id, &mut scripts))).collect(),
        scripts,
    }
}

/// The keys of the state's families that have data, and those that have an `after`.
pub fn families<L: Layout>(id: L::Id) -> [Vec<u16>; 2] {
    let data = (0..L::Inbox::LEN).filter_map(|slot| L::datum_at(id, slot));
    [data.collect(), (0..L::Timers::LEN).filter_map(|slot| L::timer_at(id, slot)).collect()]
}

fn state<L: SaveData>(id: L::Id, scripts: &mut BTreeMap<String, Vec<Wait>>) -> State {
    let name = |key| String::from(L::Id::__CATALOG.name(key));
    let key = StateId::__key(id);
    let [data, after] = families::<L>(id).map(|keys| keys.into_iter().map(name).collect());
    let mut lister = Lister::<L> { id, scripts, listed: BTreeMap::new() };
    State {
        region: (L::line_of(key) > 0).then(|| name(L::region(L::line_of(key)).key)),
        extends: L::Id::__CATALOG.lineage(key).skip(1).map(name).collect(),
        data,
        after,
        labels: find::all_labels::<L>(id).map(|label| lister.list(label)).collect(),
    }
}

/// Lists the scripts of one state. States share an entry where a script and all that it calls are the same.
struct Lister<'a, L: Layout> {
    id: L::Id,
    scripts: &'a mut BTreeMap<String, Vec<Wait>>,
    /// By their starts.
    listed: BTreeMap<u16, String>,
}

impl<L: SaveData> Lister<'_, L> {
    fn list(&mut self, script: &Script) -> String {
        if let Some(name) = self.listed.get(&script.start) {
            return name.clone();
        }
        let waits: Vec<_> = script.positions().map(|position| self.wait(script, position)).collect();
        let mut names =
            (1..).map(|number| if number == 1 { script.name.into() } else { format!("{}#{number}", script.name) });
        let name = names.find(|name| self.scripts.get(name).is_none_or(|other| *other == waits)).unwrap_or_default();
        self.scripts.insert(name.clone(), waits);
        self.listed.insert(script.start, name.clone());
        name
    }

    fn wait(&mut self, script: &Script, position: u16) -> Wait {
        let (mut locals, mut loops) = (Vec::new(), Vec::new());
        if let Some(filling) = L::Frames::filling(position) {
            for place in filling.places(filling.all) {
                match filling.is_loop(place) {
                    true => loops.push([filling.locals[place].first, filling.locals[place].last]),
                    false => locals.push(filling.name(place).to_string()),
                }
            }
        }
        let is_computed = script.counts_time(position) && L::constant_wait(position).is_none();
        Wait {
            wait: Clues::of(script, position),
            event: script.event_at(position).map(|event| event.name.into()),
            calls: find::callee::<L>(self.id, position).map(|callee| self.list(callee)),
            has_length: is_computed || script.always_saves_length(position),
            locals,
            loops,
        }
    }
}
