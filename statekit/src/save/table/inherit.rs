//! Makes one state's value from the entries that it inherits.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::prelude::rust_2024::*;
use std::{format, ptr};

use super::read::fault::Cause;
use super::read::mend::{Finding, mend};
use super::read::reader::Trail;
use super::read::ron::Syntax;
use super::read::trial::Trial;
use super::read::unread::{Probe, last_field};
use super::read::value::Value;
use super::read::view::{Item, Key, MERGED, View};
use super::shape::{Kind, Shape};

pub struct Resolved<'a> {
    pub trial: Trial<'a>,
    /// Where there are findings, it has made-up parts.
    pub view: View<'a, 'a>,
    pub findings: Vec<Finding>,
    /// The fields that this state makes no use of. Each may be meant for another variant, which another state has.
    pub unread: Vec<(Item<'a>, Finding)>,
}

pub struct Resolver<'s> {
    shape: &'s Shape,
    syntax: Syntax,
    /// The fields that some state reads, and in which nothing is misspelt.
    cleared: HashSet<*const Value>,
}

impl<'s> Resolver<'s> {
    pub fn new(shape: &'s Shape, syntax: Syntax) -> Self {
        Self { shape, syntax, cleared: HashSet::new() }
    }

    /// `layers` has the values of the entries, nearest first.
    pub fn resolve<'a>(&mut self, layers: &[&'a Value]) -> Resolved<'a> {
        let Kind::Variants { tag } = self.shape.kind else { return self.read(layers) };
        let tags = layers.iter().enumerate().filter_map(|(place, layer)| Some((place, layer.field(tag?)?)));
        let tags: Vec<_> = tags.collect();
        // A layer with no tag is of the variant that it inherits.
        let changes = tags.windows(2).find(|pair| identity(pair[0].1) != identity(pair[1].1));
        let layers = changes.map_or(layers, |pair| &layers[..=pair[0].0]);
        // Inherited fields could turn an enum into another variant, so it takes no more entries than it needs.
        for count in tags.first().map_or(1, |(place, _)| place + 1)..layers.len() {
            let resolved = self.read(&layers[..count]);
            // With a typo and nothing else wrong, more entries would only hide what the mistake is.
            if resolved.findings.iter().all(|finding| tag.is_some() && finding.cause == Cause::UnknownField) {
                return resolved;
            }
        }
        self.read(layers)
    }

    fn read<'a>(&mut self, layers: &[&'a Value]) -> Resolved<'a> {
        let (mut view, refusal) = self.view(layers);
        let is_enum = matches!(self.shape.kind, Kind::Variants { .. });
        if let Some(refusal) = refusal {
            return Resolved {
                trial: self.shape.of.try_on(&view),
                view,
                findings: Vec::from([refusal]),
                unread: Vec::new(),
            };
        }
        let mut findings = Vec::new();
        loop {
            let trial = mend(self.shape.of, &mut view, &mut findings);
            if !ptr::eq(view.root, &MERGED) {
                findings.iter_mut().for_each(|finding| finding.layer = (!layers.is_empty()).then_some(0));
            }
            if trial.result.is_err() {
                return Resolved { trial, view, findings, unread: Vec::new() };
            }
            let mut probe = Probe::new(&view, &trial);
            let is_top = |trail: &Trail<'_>| trail.len() == 1 && ptr::eq(view.root, &MERGED);
            let top = probe.unread(is_top);
            if let Some(shadowing) = shadowing_field(&view, &trial, &top).filter(|_| !is_enum) {
                view.set(&MERGED, view.without(&MERGED, &shadowing));
                continue;
            }
            // Other entries may make an enum another variant, which reads the same field as another type.
            let field = |trail: &Trail<'_>| trail[0].item().map(|item| ptr::from_ref(item.value)).filter(|_| !is_enum);
            let is_cleared = |trail: &Trail<'_>| field(trail).is_some_and(|field| self.cleared.contains(&field));
            let inner = probe.unread(|trail| !is_top(trail) && !is_cleared(trail));
            let own = top.iter().filter(|trail| is_enum && last_field(trail).1.layer == 0);
            findings.extend(inner.iter().chain(own).map(|trail| probe.misspelt(trail)).chain(probe.overflows()));
            if findings.is_empty() && top.is_empty() {
                self.cleared.extend(trial.notes.untyped_fields.iter().filter_map(field));
            }
            let unread = top.iter().map(|trail| (last_field(trail).1, probe.misspelt(trail))).collect();
            return Resolved { trial, view, findings, unread };
        }
    }

    /// Also gives what to report if the layers cannot make a value of this shape.
    fn view<'a>(&self, layers: &[&'a Value]) -> (View<'a, 'a>, Option<Finding>) {
        let (kind, is_optional) = (self.shape.kind, self.shape.options > 0);
        let whole = |value| View::of(value, self.syntax);
        let refusal =
            |layer, reason: &str| Some(Finding { cause: Cause::Other, reason: reason.into(), path: Vec::new(), layer });
        let needs_fields = matches!(kind, Kind::Struct(_) | Kind::Map { .. });
        let fieldless = layers.iter().position(|layer| layer.fields().is_none());
        let is_null = |layer: &Value| *layer == Value::None || *layer == Value::Unit && !self.syntax.is_ron;
        match (layers.first(), kind, fieldless) {
            (None, ..) if is_optional => (whole(&Value::None), None),
            (None, Kind::Unit, _) => (whole(&Value::Unit), None),
            (None, Kind::Whole, _) => (whole(&Value::Unit), refusal(None, "it has no entry, and inherits none")),
            (Some(nearest), Kind::Whole | Kind::Unit, _) => (whole(nearest), None),
            (Some(nearest), ..) if is_null(nearest) && (is_optional || kind == Kind::Dynamic) => (whole(nearest), None),
            (Some(nearest), ..)
                if (is_optional || !needs_fields) && layers.len() == 1 && !matches!(nearest, Value::Map(_)) =>
            {
                (whole(nearest), None)
            }
            (Some(nearest @ Value::List(_)), ..) => (whole(nearest), None),
            (Some(nearest), ..) if self.shape.inside(nearest, self.syntax).is_some() => (whole(nearest), None),
            (Some(nearest), _, Some(place)) => {
                (whole(nearest), refusal(Some(place), "expected fields with names").filter(|_| needs_fields))
            }
            _ => {
                let mut view = whole(&MERGED);
                view.set(&MERGED, merged(layers, kind));
                (view, None)
            }
        }
    }
}

/// The same for a key whether it is in quotes or not.
fn identity(key: &Value) -> (bool, String) {
    key.as_text().map_or_else(|| (false, format!("{key:?}")), |text| (true, text.into()))
}

/// The fields of all layers, but for those that a nearer layer has too.
fn merged<'a>(layers: &[&'a Value], kind: Kind) -> Vec<Item<'a>> {
    let (mut items, mut nearest) = (Vec::new(), HashMap::new());
    for (layer, fields) in layers.iter().filter_map(|layer| layer.fields()).enumerate() {
        let own = fields.iter().filter(|(key, _)| *nearest.entry(identity(key)).or_insert(layer) == layer);
        items.extend(own.map(|(key, value)| Item { layer, ..Item::new(Key::Written(key), value) }));
    }
    if kind == (Kind::Map { parses_keys: true }) {
        // Two spellings can be one key, and a map keeps the later value.
        items.sort_by_key(|item| Reverse(item.layer));
    }
    items
}

/// An inherited field that makes a flattened untagged enum another variant than a nearer field calls for. The nearer
/// one is then read only if the inherited one is left out.
fn shadowing_field<'a>(view: &View<'_, 'a>, trial: &Trial<'a>, unread: &[&Trail<'a>]) -> Option<Item<'a>> {
    let nearest = unread.iter().map(|trail| last_field(trail).1.layer).min()?;
    let top = trial.notes.untyped_fields.iter().filter(|trail| trail.len() == 1).map(|trail| last_field(trail).1);
    let is_read = |far: &Item<'a>| !unread.iter().any(|trail| last_field(trail).1.is(far));
    top.filter(|far| far.layer > nearest && is_read(far)).find(|far| {
        let without = view.with(&MERGED, view.without(&MERGED, far));
        let trial = trial.of.try_on(&without);
        let mut nearer = unread.iter().filter(|near| last_field(near).1.layer < far.layer);
        trial.result.is_ok() && {
            let mut probe = Probe::new(&without, &trial);
            nearer.any(|near| !probe.is_unread(near))
        }
    })
}
