//! A tree of states as plain data. States are numbered in source order, and hooks tally those numbers.

use std::iter;

pub struct Tree {
    pub(crate) globals: Vec<Version>,
    pub(crate) states: Vec<State>,
    pub(crate) initial: usize,
}

pub(crate) struct State {
    pub name: String,
    pub base: Option<usize>,
    pub is_abstract: bool,
    /// Which class declares it and its hooks, when the tree is split into three.
    pub class: usize,
    /// `enter_family` and `exit_family`.
    pub has_family_hooks: bool,
    /// `enter` and `exit`, which tally the state's number plus `OWN_HOOKS`.
    pub has_own_hooks: bool,
    pub versions: Vec<Version>,
}

pub(crate) const OWN_HOOKS: usize = 50;

#[derive(Clone, Copy)]
pub(crate) struct Version {
    pub function: Function,
    pub body: Body,
    pub class: usize,
}

#[derive(Clone, Copy)]
pub(crate) enum Body {
    Tally(usize),
    TallyThenSuper(usize),
    Goto(usize),
}

/// Named as the kinds of events are.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Function {
    Tick,
    SeePlayer,
    HearNoise,
    Damage,
    Bump,
    Alert,
    Done,
}

impl Function {
    pub const ALL: [Self; 7] =
        [Self::Tick, Self::SeePlayer, Self::HearNoise, Self::Damage, Self::Bump, Self::Alert, Self::Done];

    pub fn name(self) -> &'static str {
        ["tick", "see_player", "hear_noise", "damage", "bump", "alert", "done"][self as usize]
    }

    /// Each version of such a function is a `goto`, and takes no argument.
    pub fn moves(self) -> bool {
        matches!(self, Self::Alert | Self::Done)
    }
}

impl Tree {
    pub(crate) fn concrete(&self) -> impl Iterator<Item = usize> {
        (0..self.states.len()).filter(|&state| !self.states[state].is_abstract)
    }

    /// The state and its families, inside out.
    pub(crate) fn lineage(&self, state: usize) -> impl Iterator<Item = usize> {
        iter::successors(Some(state), |&state| self.states[state].base)
    }

    /// The bodies that a call runs in this state.
    pub(crate) fn called(&self, state: usize, function: Function) -> Vec<Body> {
        let versions = self.lineage(state).flat_map(|family| &self.states[family].versions).chain(&self.globals);
        let mut bodies: Vec<_> = versions.filter(|it| it.function == function).map(|it| it.body).collect();
        let last = bodies.iter().position(|body| !matches!(body, Body::TallyThenSuper(_)));
        bodies.truncate(last.expect("a global version calls no `super`") + 1);
        bodies
    }
}
