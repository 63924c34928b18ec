//! A transition, as the history keeps it and the page gets it.

use std::sync::Arc;

use serde::Serialize;

#[derive(Serialize)]
pub struct Transition {
    pub number: u64,
    #[serde(flatten)]
    pub moment: Moment,
    pub class: Arc<str>,
    pub id: Arc<str>,
    pub from: &'static str,
    pub to: &'static str,
    pub way: Way,
    pub cause: Cause,
    /// A condition's name, a rule's verb, or the place of a call.
    pub detail: Option<Arc<str>>,
}

/// A point on the game's clock, which stands still while the game is paused.
#[derive(Clone, Copy, Default, Serialize)]
pub struct Moment {
    pub tick: u64,
    pub time: f64,
}

#[derive(Clone, Copy, Default, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Way {
    #[default]
    Goto,
    Push,
    Replace,
    Pop,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Cause {
    #[default]
    Goto,
    Condition,
    Timeout,
    Rule,
    /// The page forced it.
    Inspector,
    /// Two censuses differ, and no event says why.
    Sampled,
}
