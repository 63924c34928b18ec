//! Runs the user's `Deserialize` once.

use std::cell::RefCell;
use std::prelude::rust_2024::*;

use serde::de::DeserializeOwned;

use super::fault::{Cause, Fault, with_raised};
use super::reader::{Notes, Reader};
use super::view::View;
use crate::serial::notes;

pub struct Trial<'a, T> {
    pub result: Result<T, Fault>,
    /// With the faults that the type raised and then dropped.
    pub raised: Vec<Fault>,
    pub notes: Notes<'a>,
}

impl<'a, T: DeserializeOwned> Trial<'a, T> {
    pub fn of(view: &View<'_, 'a>) -> Self {
        let notes = RefCell::default();
        let reader = Reader { view, notes: &notes, value: view.root, is_key: view.is_key };
        let in_a_table = notes::Notes { is_in_a_table: true, ..Default::default() };
        let (result, raised) = with_raised(|| notes::taking(in_a_table, || T::deserialize(reader)).0);
        Self { result, raised, notes: notes.into_inner() }
    }

    /// Leaves the view with the first reading of its format that fits, or else with the one that gets furthest.
    pub fn of_best_reading(view: &mut View<'_, 'a>) -> Self {
        let mut best: Option<(Self, _)> = None;
        for syntax in view.syntax.readings() {
            view.syntax = syntax;
            let trial = Self::of(view);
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

    pub fn cause(&self) -> Option<Cause> {
        self.result.as_ref().err().map(|fault| fault.cause)
    }

    /// Whether reading another view takes another course than this trial, which has succeeded.
    pub fn would_notice(&self, other: &View<'_, 'a>) -> bool {
        let other = Self::of(other);
        other.result.is_err() || other.raised.len() != self.raised.len()
    }
}
