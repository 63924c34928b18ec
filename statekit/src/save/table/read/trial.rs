//! Runs the user's `Deserialize` once.

use std::cell::RefCell;
use std::prelude::rust_2024::*;

use serde::de::DeserializeOwned;

use super::fault::{Cause, Fault, with_raised};
use super::reader::{Notes, Reader};
use super::view::View;
use crate::serial::notes;

/// The user's type, as far as a trial needs it. So what makes trials is compiled once, and not for each type.
#[derive(Clone, Copy)]
pub struct Type(fn(Reader<'_, '_>) -> Result<(), Fault>);

pub struct Trial<'a> {
    pub of: Type,
    pub result: Result<(), Fault>,
    /// With the faults that the type raised and then dropped.
    pub raised: Vec<Fault>,
    pub notes: Notes<'a>,
}

impl Type {
    pub fn of<T: DeserializeOwned>() -> Self {
        Self(|reader| T::deserialize(reader).map(drop))
    }

    pub fn try_on<'a>(self, view: &View<'_, 'a>) -> Trial<'a> {
        let mut result = Ok(());
        let (raised, notes) = run(view, &mut |reader| result = self.0(reader));
        Trial { of: self, result, raised, notes }
    }

    /// Leaves the view with the first reading of its format that fits, or else with the one that gets furthest.
    pub fn try_each_reading<'a>(self, view: &mut View<'_, 'a>) -> Trial<'a> {
        let mut best: Option<(Trial<'a>, _)> = None;
        for syntax in view.syntax.readings() {
            view.syntax = syntax;
            let trial = self.try_on(view);
            if trial.result.is_ok() {
                return trial;
            }
            if best.as_ref().is_none_or(|(best, _)| trial.notes.progress > best.notes.progress) {
                best = Some((trial, syntax));
            }
        }
        let (trial, syntax) = best.expect("every format has a reading");
        view.syntax = syntax;
        trial
    }
}

impl<'a> Trial<'a> {
    pub fn cause(&self) -> Option<Cause> {
        self.result.as_ref().err().map(|fault| fault.cause)
    }

    /// Whether reading another view takes another course than this trial, which has succeeded.
    pub fn would_notice(&self, other: &View<'_, 'a>) -> bool {
        let other = self.of.try_on(other);
        other.result.is_err() || other.raised.len() != self.raised.len()
    }
}

/// The value itself, once the trials have settled on a view.
pub fn value<T: DeserializeOwned>(view: &View<'_, '_>) -> Result<T, Fault> {
    let mut value = None;
    run(view, &mut |reader| value = Some(T::deserialize(reader)));
    value.expect("it has just been read")
}

fn run<'a>(view: &View<'_, 'a>, read: &mut dyn FnMut(Reader<'_, 'a>)) -> (Vec<Fault>, Notes<'a>) {
    let notes = RefCell::default();
    let reader = Reader { view, notes: &notes, value: view.root, is_key: view.is_key };
    let in_a_table = notes::Notes { is_in_a_table: true, ..Default::default() };
    let (_, raised) = with_raised(|| notes::taking(in_a_table, || read(reader)));
    (raised, notes.into_inner())
}
