//! A transition, as the history keeps it and the page gets it.

use std::panic::Location;
use std::sync::Arc;

use serde::Serialize;

#[derive(Serialize)]
pub struct Transition {
    pub number: u64,
    /// That of the same object's last one, if it has made any.
    pub previous: Option<u64>,
    #[serde(flatten)]
    pub moment: Moment,
    pub id: Arc<str>,
    #[serde(flatten)]
    pub step: Arc<Step>,
}

/// What a transition has in common with many others, so that it is kept and put into words once.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Step {
    pub class: Arc<str>,
    pub from: &'static str,
    pub to: &'static str,
    pub from_authored: Option<Arc<str>>,
    /// The authored state of the main line afterwards, whichever line has moved.
    pub authored: Option<Arc<str>>,
    /// The state of each live line afterwards.
    pub states: Vec<&'static str>,
    /// Those of them that are in regions which have opened or woken with it.
    pub opened: Vec<&'static str>,
    pub way: Way,
    pub cause: &'static str,
    /// A condition's name, or a rule's verb.
    pub detail: Option<&'static str>,
    pub why: String,
    /// What a search goes through, in lower case.
    pub words: String,
}

/// A point on the game's clock, which stands still while the game is paused.
#[derive(Clone, Copy, Default, Serialize)]
pub struct Moment {
    pub tick: u64,
    pub time: f64,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Way {
    Goto,
    Push,
    Replace,
    Pop,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Cause {
    Call(&'static Location<'static>),
    Condition(&'static str),
    Timeout,
    Rule(&'static str),
    /// The page forced it.
    Inspector,
    /// A census differs from what was known, and no event says why.
    Sampled,
}

impl Cause {
    /// Its kind and its detail.
    pub fn parts(self) -> (&'static str, Option<&'static str>) {
        match self {
            Self::Call(_) => ("goto", None),
            Self::Condition(name) => ("condition", Some(name)),
            Self::Timeout => ("timeout", None),
            Self::Rule(verb) => ("rule", Some(verb)),
            Self::Inspector => ("inspector", None),
            Self::Sampled => ("sampled", None),
        }
    }

    pub fn in_words(self, way: Way) -> String {
        let way = match way {
            Way::Goto => "",
            Way::Push => "push · ",
            Way::Replace => "replace · ",
            Way::Pop => "pop · ",
        };
        match self {
            Self::Call(location) => format!("{way}{location}"),
            Self::Condition(name) => format!("{way}when {name}"),
            Self::Timeout => format!("{way}timeout"),
            Self::Rule(verb) => format!("{way}on {verb}"),
            Self::Inspector => format!("{way}forced from the inspector"),
            Self::Sampled => format!("{way}sampled"),
        }
    }
}
