//! The values of a table, for every state and object.

use std::collections::{BTreeMap, HashSet};
use std::marker::PhantomData;
use std::prelude::rust_2024::*;
use std::{fmt, iter};

use serde::de::value::MapDeserializer;
use serde::de::{DeserializeOwned, Deserializer, Error, MapAccess, Visitor};

use super::dialect::Dialect;
use super::entries::{Entry, Section, Written};
use super::fault::Fault;
use super::mistakes::Mistakes;
use super::resolve::Resolver;
use crate::meta::catalog::{Catalog, NONE};

#[derive(Clone, PartialEq)]
pub struct Rows<P> {
    /// By the index of the state's id.
    pub states: Box<[P]>,
    /// By the same index, and then by id: the objects that have an entry for the state or inherit one of their own.
    pub objects_by_state: Box<[BTreeMap<String, P>]>,
    pub object_ids: Vec<String>,
    /// By key: those whose entries make a complete value.
    pub abstract_states: BTreeMap<u16, P>,
    /// The value of `"*"`, if it is complete.
    pub all_states: Option<Box<P>>,
}

impl<P: DeserializeOwned> Rows<P> {
    pub fn load<'de, D: Deserializer<'de>>(catalog: &'static Catalog, deserializer: D) -> Result<Self, D::Error> {
        let visitor = TableVisitor { catalog, dialect: Dialect::of_error::<D::Error>(), row: PhantomData };
        // Not `deserialize_map`, which in RON would refuse a table written as a struct.
        deserializer.deserialize_any(visitor)?.map_err(Error::custom)
    }

    /// The rows are whole only if this adds no mistake.
    fn resolve(catalog: &'static Catalog, dialect: Dialect, written: &Written, mistakes: &mut Mistakes) -> Self {
        let mut resolver = Resolver::<P>::new(dialect);
        let mut reported = HashSet::new();
        let mut required = |object: Option<&str>, key: u16, entries: &[&Entry]| {
            let state = catalog.name(key);
            let report = |faults: Vec<Fault>| {
                for fault in faults {
                    // What is wrong for the class is not repeated for its objects.
                    let identity = fault.identity(state);
                    if !reported.contains(&(None, identity.clone()))
                        && reported.insert((object.map(String::from), identity))
                    {
                        mistakes.add(object, fault.describe(object, state));
                    }
                }
            };
            resolver.resolve(entries).map_err(report).ok()
        };
        let of_class = |key| written.states.inherited_by(catalog, key);

        let states = catalog.keys.iter().filter_map(|&key| required(None, key, &of_class(key))).collect();
        let mut objects_by_state: Box<[_]> = catalog.keys.iter().map(|_| BTreeMap::new()).collect();
        for (id, object) in &written.objects {
            for (&key, objects) in catalog.keys.iter().zip(&mut objects_by_state) {
                let own = object.inherited_by(catalog, key);
                if !own.is_empty() {
                    objects
                        .extend(required(Some(id), key, &[own, of_class(key)].concat()).map(|row| (id.clone(), row)));
                }
            }
        }

        // Only a subclass can need these, so a table is right without them.
        let mut optional = |key| {
            let entries = of_class(key);
            if entries.is_empty() { None } else { resolver.resolve(&entries).ok() }
        };
        let abstract_keys = (0..).zip(catalog.names).map(|(key, _)| key).filter(|&key| catalog.index(key).is_none());
        let abstract_states = abstract_keys.filter_map(|key| Some((key, optional(key)?))).collect();
        let (all_states, object_ids) = (optional(NONE).map(Box::new), written.objects.keys().cloned().collect());
        Self { states, objects_by_state, object_ids, abstract_states, all_states }
    }
}

struct TableVisitor<P> {
    catalog: &'static Catalog,
    dialect: Dialect,
    row: PhantomData<P>,
}

impl<'de, P: DeserializeOwned> Visitor<'de> for TableVisitor<P> {
    /// The mistakes are not an error yet, or the format would blame them on the table's first line.
    type Value = Result<Rows<P>, Mistakes>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a map from the states of `{}` to their properties", self.catalog.class)
    }

    // RON's `()`, and an empty file in YAML.
    fn visit_unit<E: Error>(self) -> Result<Self::Value, E> {
        self.visit_map(MapDeserializer::new(iter::empty::<((), ())>()))
    }

    fn visit_none<E: Error>(self) -> Result<Self::Value, E> {
        self.visit_unit()
    }

    fn visit_map<M: MapAccess<'de>>(self, map: M) -> Result<Self::Value, M::Error> {
        let Self { catalog, dialect, .. } = self;
        let mut mistakes = Mistakes::new(catalog.class);
        let (written, located) = Section { catalog, dialect, object: None, mistakes: &mut mistakes }.read(map)?;
        let rows = Rows::resolve(catalog, dialect, &written, &mut mistakes);
        match (mistakes.count(), located) {
            (0, _) => Ok(Ok(rows)),
            (1, Some(located)) => Err(located),
            _ => Ok(Err(mistakes)),
        }
    }
}
