//! The value of every state, for the class and for each object.

use std::collections::HashSet;
use std::prelude::rust_2024::*;
use std::ptr;

use serde::de::DeserializeOwned;

use super::entries::Entries;
use super::grid::{Grid, Place};
use super::inherit::{Resolved, Resolver};
use super::mistakes::Mistakes;
use super::read::trial;
use super::read::view::{MERGED, View};
use super::shape::Shape;
use super::written::Entry;

/// The entries that give a place its value, nearest first, and what they make.
pub fn resolve<'a>(
    entries: &'a Entries,
    resolver: &mut Resolver<'_>,
    place: Place,
) -> (Vec<(Place, &'a Entry)>, Resolved<'a>) {
    let with_values = entries.inherited(place).filter_map(|it| Some((it, it.1.value.as_ref()?)));
    let (layers, values): (Vec<_>, Vec<_>) = with_values.unzip();
    (layers, resolver.resolve(&values))
}

/// Each state that an object can be in has a value, unless this adds a mistake.
pub fn values<P: DeserializeOwned>(entries: &Entries, shape: &Shape, mistakes: &mut Mistakes) -> Grid<P> {
    sound_views(entries, shape, mistakes).filter_map(|view| trial::value(&view).ok())
}

fn sound_views<'a>(entries: &'a Entries, shape: &Shape, mistakes: &mut Mistakes) -> Grid<View<'a, 'a>> {
    let mut resolver = Resolver::new(shape, entries.syntax);
    let (mut read, mut doubts) = (HashSet::new(), Vec::new());
    let fill = |place| {
        let (layers, Resolved { trial, view, findings, unread }) = resolve(entries, &mut resolver, place);
        let entry = |layer: Option<usize>| layer.map(|layer| layers[layer].1.whose());
        if trial.result.is_ok() {
            let used = view.items(&MERGED).into_iter().filter(|item| !unread.iter().any(|(it, _)| it.is(item)));
            read.extend(used.map(|item| ptr::from_ref(item.value)));
        }
        // Only a subclass can need the others, so a table is right without them.
        if !entries.states.is_concrete(place.slot) {
            return (trial.result.is_ok() && findings.is_empty() && !layers.is_empty()).then_some(view);
        }
        doubts.extend(unread.into_iter().map(|(item, finding)| (place, entry(finding.layer), item, finding)));
        // Its base is reported already, and what it lacks may be there.
        let is_orphan = entries.states.key(place.slot).is_none();
        for finding in findings.into_iter().filter(|finding| !is_orphan || finding.layer.is_some()) {
            mistakes.add_finding(entries.whose(place), entry(finding.layer), finding);
        }
        trial.result.is_ok().then_some(view)
    };
    let grid = entries.grid(|entry| entry.value.is_some(), fill);
    for (place, entry, _, finding) in doubts.into_iter().filter(|it| !read.contains(&ptr::from_ref(it.2.value))) {
        mistakes.add_finding(entries.whose(place), entry, finding);
    }
    grid
}
