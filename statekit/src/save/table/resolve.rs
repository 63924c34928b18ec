//! Makes one state's value from the entries that it inherits, or finds all that is wrong with them.

use std::collections::HashSet;
use std::marker::PhantomData;
use std::prelude::rust_2024::*;

use serde::de::DeserializeOwned;

use super::aliases::spellings;
use super::attempt::{Patch, Patches};
use super::dialect::Dialect;
use super::entries::Entry;
use super::fault::{Cause, Fault, Site};
use super::trial::Trial;
use super::unread::{misspelt_fields, shadowing_field};
use super::value::Value;

/// Each fault takes another reading of the whole value, so a long list that is all wrong has to stop somewhere.
const MAX_FAULTS_IN_A_VALUE: usize = 100;

pub struct Resolver<P> {
    dialect: Dialect,
    /// Whether `P` is an enum that is written with fields, as a struct is.
    is_enum: bool,
    tag: Option<&'static str>,
    /// The fields that are known to be no typos.
    cleared: HashSet<Site>,
    value: PhantomData<P>,
}

impl<P: DeserializeOwned> Resolver<P> {
    pub fn new(dialect: Dialect) -> Self {
        // The first thing that a tagged enum misses in an empty entry is its tag.
        let empty = Entry { name: String::new(), object: None, value: Value::Map(Vec::new()) };
        let outcome = Trial { dialect, tag: None, entries: &[&empty] }.run::<P>(&Patches::default());
        let tag = match outcome.cause() {
            Some(Cause::Missing(tag)) if outcome.is_enum => Some(tag),
            _ => None,
        };
        Self { dialect, is_enum: outcome.is_enum, tag, cleared: HashSet::new(), value: PhantomData }
    }

    /// `entries` has the nearest first.
    pub fn resolve(&mut self, entries: &[&Entry]) -> Result<P, Vec<Fault>> {
        let entries = self.of_one_variant(entries);
        // Inherited fields could turn an enum into another variant, so it takes no more entries than it needs.
        let fewer = if self.is_enum { 1..entries.len() } else { 0..0 };
        for count in fewer {
            let outcome = self.merge(&entries[..count]);
            // With a typo and nothing else wrong, more entries would only hide what the mistake is.
            if outcome.as_ref().err().is_none_or(|faults| self.tag.is_some() && faults.iter().all(is_unknown_field)) {
                return outcome;
            }
        }
        self.merge(entries)
    }

    fn of_one_variant<'a>(&self, entries: &'a [&'a Entry]) -> &'a [&'a Entry] {
        let trial = Trial { dialect: self.dialect, tag: self.tag, entries };
        let count = self.tag.and_then(|_| trial.run::<P>(&Patches::default()).layers_of_variant);
        count.and_then(|count| entries.get(..count)).unwrap_or(entries)
    }

    fn merge(&mut self, entries: &[&Entry]) -> Result<P, Vec<Fault>> {
        let trial = Trial { dialect: self.dialect, tag: None, entries };
        let (mut patches, mut faults) = (Patches::default(), Vec::<Fault>::new());
        if self.is_enum {
            // Other entries may make it another variant, which reads other fields.
            self.cleared.clear();
        }
        while faults.len() < MAX_FAULTS_IN_A_VALUE {
            let outcome = trial.run::<P>(&patches);
            let fault = match &outcome.value {
                Err(fault) => fault.clone(),
                Ok(_) => {
                    if !self.is_enum
                        && let Some(site) = shadowing_field(trial, &patches, &outcome)
                    {
                        patches.at.insert(site, Patch::Omit);
                        continue;
                    }
                    let mut unread = misspelt_fields(trial, &patches, &outcome, &mut self.cleared);
                    unread.retain(|site| !patches.at.contains_key(site));
                    if unread.is_empty() {
                        return outcome.value.ok().filter(|_| faults.is_empty()).ok_or(faults);
                    }
                    patches.at.extend(unread.into_iter().map(|site| (site, Patch::Refuse)));
                    continue;
                }
            };
            if let Cause::Duplicate(name) = fault.cause()
                && fault.site() == Site::WHOLE
                && let Some([nearer, farther]) = spellings::<P>(trial, &patches, &outcome.top_fields, name)
            {
                patches.at.insert(farther.site, Patch::Omit);
                if nearer.distance == farther.distance {
                    faults.push(fault.at(Site::WHOLE, entries[nearer.distance]));
                }
                continue;
            }
            let can_go_on = patch_over(&fault, &mut patches);
            if !faults.iter().any(|earlier| fault.may_follow_from(earlier)) {
                faults.push(fault);
            }
            if !can_go_on {
                break;
            }
        }
        Err(faults)
    }
}

fn is_unknown_field(fault: &Fault) -> bool {
    fault.cause() == Cause::Unknown
}

/// Changes the next reading so that it gets past the fault. Tells whether there was a way left to do that.
fn patch_over(fault: &Fault, patches: &mut Patches) -> bool {
    let site = fault.site();
    let patch = match (fault.cause(), patches.at.get(&site)) {
        (Cause::Missing(field), _) if !patches.supplied.contains(&(site, field)) => {
            patches.supplied.push((site, field));
            return true;
        }
        _ if site == Site::WHOLE => return false,
        (_, Some(Patch::Omit)) => return false,
        (Cause::Unknown, _) | (_, Some(_)) => Patch::Omit,
        (_, None) => Patch::StandIn,
    };
    patches.at.insert(site, patch);
    true
}
