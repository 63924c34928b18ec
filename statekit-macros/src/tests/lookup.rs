//! Compares the resolver with an interpreter that works on names, straight from the manual's rules.

use proptest::collection::vec;
use proptest::option;
use proptest::prelude::*;

use super::seeded;
use crate::shape::{
    self, After, BlockId, Candidate, Condition, FunctionId, Hook, Level, Lookup, Shape, Site, StateKey, Version, Way,
};

const STATES: usize = 6;
const FAMILY_HOOK: usize = 4;
const CONDITION: usize = 9;
const FUNCTIONS: [usize; 4] = [0, FAMILY_HOOK, 8, CONDITION];

/// A class and a state, or no state for the global block.
type Place = (usize, Option<usize>);

#[derive(Clone, Debug)]
struct Written {
    has: [bool; 4],
    repeats_extends: bool,
    /// The target, if the function `CONDITION` is one here.
    condition: Option<usize>,
    after: Option<usize>,
}

#[derive(Clone, Debug)]
struct Family {
    unreal: bool,
    bases: Vec<Option<usize>>,
    /// By class, then by state, with the global block last.
    blocks: Vec<Vec<Option<Written>>>,
}

fn families() -> impl Strategy<Value = Family> {
    let target = || option::weighted(0.4, 0..STATES);
    let written = (any::<[bool; 4]>(), prop::bool::weighted(0.2), target(), target())
        .prop_map(|(has, repeats_extends, condition, after)| Written { has, repeats_extends, condition, after });
    let blocks = vec(vec(option::weighted(0.6, written), STATES + 1), 1..5);
    (any::<bool>(), vec(option::weighted(0.7, 0..STATES), STATES), blocks).prop_map(|(unreal, bases, blocks)| {
        let mut family = Family { unreal, bases: vec![None; STATES], blocks };
        for (state, base) in bases.into_iter().enumerate() {
            let is_known =
                |base: &usize| *base < state && family.home(*base).is_some_and(|home| Some(home) <= family.home(state));
            family.bases[state] = base.filter(is_known);
        }
        family
    })
}

impl Family {
    fn block(&self, (class, state): Place) -> Option<&Written> {
        self.blocks[class][state.unwrap_or(STATES)].as_ref()
    }

    fn home(&self, state: usize) -> Option<usize> {
        (0..self.blocks.len()).find(|&class| self.block((class, Some(state))).is_some())
    }

    fn real(&self) -> usize {
        self.blocks.len() - 1
    }

    fn names_base(&self, place @ (class, state): Place) -> bool {
        state.is_some_and(|state| {
            self.bases[state].is_some()
                && (self.home(state) == Some(class) || self.block(place).unwrap().repeats_extends)
        })
    }

    fn upward(&self, class: usize, state: Option<usize>) -> Vec<Place> {
        (0..=class).rev().map(|class| (class, state)).filter(|&place| self.block(place).is_some()).collect()
    }

    fn state_blocks(&self, class: usize, state: usize) -> Vec<Place> {
        let mut order = Vec::new();
        for place in self.upward(class, Some(state)) {
            order.push(place);
            if self.unreal && self.names_base(place) {
                return [order, self.state_blocks(place.0, self.bases[state].unwrap())].concat();
            }
        }
        let base = self.bases[state].filter(|_| !self.unreal);
        [order, base.map(|base| self.state_blocks(class, base)).unwrap_or_default()].concat()
    }

    fn order(&self, state: usize, function: usize) -> Vec<Place> {
        if function == FAMILY_HOOK {
            return self.upward(self.real(), Some(state));
        }
        [self.state_blocks(self.real(), state), self.upward(self.real(), None)].concat()
    }

    fn after(&self, place @ (class, state): Place, function: usize) -> Vec<Place> {
        let rest =
            |order: Vec<Place>| order.into_iter().skip_while(|&other| other != place).skip(1).collect::<Vec<_>>();
        match state {
            None if function == FAMILY_HOOK => Vec::new(),
            None => rest(self.upward(class, None)),
            Some(state) if !self.unreal || function == FAMILY_HOOK => rest(self.order(state, function)),
            Some(state) => {
                let states = rest(self.state_blocks(class, state));
                let viewer = states.first().map(|parent| parent.0).or(class.checked_sub(1));
                [states, viewer.map(|viewer| self.upward(viewer, None)).unwrap_or_default()].concat()
            }
        }
    }

    fn first(&self, order: Vec<Place>, function: usize) -> Option<Place> {
        let column = FUNCTIONS.iter().position(|&it| it == function).unwrap();
        order.into_iter().find(|&place| self.block(place).unwrap().has[column])
    }

    /// Those of the state blocks, each with whether it is an `after`.
    fn candidates(&self, state: usize) -> Vec<(Place, bool)> {
        let (mut candidates, mut timed) = (Vec::new(), Vec::new());
        for place in self.state_blocks(self.real(), state) {
            let block = self.block(place).unwrap();
            candidates.extend(block.condition.map(|_| (place, false)));
            if block.after.is_some() && !timed.contains(&place.1) {
                timed.push(place.1);
                candidates.push((place, true));
            }
        }
        candidates
    }

    fn shape(&self) -> Shape {
        let states =
            self.bases.iter().map(|&base| shape::State { base: base.map(StateKey), ..Default::default() }).collect();
        let mut shape = Shape { unrealscript: self.unreal, states, ..Shape::default() };
        for class in 0..self.blocks.len() {
            for state in [None].into_iter().chain((0..STATES).map(Some)) {
                let Some(written) = self.block((class, state)) else { continue };
                let functions = FUNCTIONS.into_iter().zip(written.has).filter(|(_, has)| *has);
                shape.blocks.push(shape::Block {
                    class: Level(class),
                    part: None,
                    state: state.map(StateKey),
                    names_base: self.names_base((class, state)),
                    versions: functions
                        .map(|(function, _)| Version { function: FunctionId(function), ..Version::default() })
                        .collect(),
                    conditions: written
                        .condition
                        .map(|target| Condition {
                            function: FunctionId(CONDITION),
                            test: 0,
                            target: Some(StateKey(target)),
                            supplies: false,
                            way: Way::Goto,
                        })
                        .into_iter()
                        .collect(),
                    after: written
                        .after
                        .filter(|_| state.is_some())
                        .map(|target| After { target: Some(StateKey(target)), ..After::default() }),
                });
            }
        }
        shape
    }
}

#[test]
fn the_resolver_agrees_with_the_interpreter() {
    assert_eq!([Hook::ENTER.function().0, Hook::EXIT_FAMILY.function().0], FUNCTIONS[..2]);
    let result = seeded(400).run(&families(), |family| {
        let shape = family.shape();
        let (lookup, place) = (Lookup::new(&shape), |block: BlockId| {
            (shape.blocks[block].class.0, shape.blocks[block].state.map(|state| state.0))
        });
        for state in (0..STATES).filter(|&state| family.home(state).is_some()) {
            let key = StateKey(state);
            let order: Vec<_> = lookup.order(key).iter().copied().map(place).collect();
            prop_assert_eq!(order, family.state_blocks(family.real(), state));
            for function in FUNCTIONS {
                let expected = family.first(family.order(state, function), function);
                prop_assert_eq!(lookup.first(&shape, key, FunctionId(function)).map(place), expected);
                let site = Site {
                    block: BlockId(0),
                    function: FunctionId(function),
                    is_global: false,
                    base: Some(key),
                    part: None,
                };
                prop_assert_eq!(lookup.reached(&shape, &site).map(place), expected);
            }
            let candidates = lookup.candidates(&shape, key).into_iter().map(|candidate| match candidate {
                Candidate::Conditions(block) => (place(block), false),
                Candidate::After(block) => (place(block), true),
            });
            prop_assert_eq!(candidates.collect::<Vec<_>>(), family.candidates(state));
            let mut order = family.order(state, CONDITION).into_iter();
            prop_assert_eq!(
                lookup.declaring(&shape, Some(key), FunctionId(CONDITION)).map(place),
                order.find(|&it| family.block(it).unwrap().condition.is_some())
            );
            let own = family.upward(family.real(), Some(state));
            prop_assert_eq!(
                lookup.has_timer(&shape, key),
                own.into_iter().any(|it| family.block(it).unwrap().after.is_some())
            );
        }
        for (block, function) in shape.blocks.ids().flat_map(|block| FUNCTIONS.map(|function| (block, function))) {
            let reached = |is_global| {
                lookup
                    .reached(&shape, &Site { block, function: FunctionId(function), is_global, base: None, part: None })
                    .map(place)
            };
            prop_assert_eq!(reached(false), family.first(family.after(place(block), function), function));
            prop_assert_eq!(reached(true), family.first(family.upward(family.real(), None), function));
        }
        Ok(())
    });
    result.unwrap();
}

#[test]
fn the_guard_is_needed_only_when_a_hook_can_reach_goto() {
    let reaches = |functions: &str| {
        let source = format!("#[statekit::states(open)] mod m {{ use super::*; impl<K> C<K> {{ {functions} }} }}");
        super::Compiler::of(&source).shape("m").hooks_reach_goto()
    };
    assert!(reaches("fn enter(&mut self) { self.goto(Null) }"));
    assert!(reaches("fn exit(&mut self) { self.unseen() }"));
    assert!(reaches("fn exit(&mut self) { helper(self) }"));
    assert!(reaches(
        "fn exit(&mut self) { self.a() } fn a(&mut self) { self.b() } fn b(&mut self) { self.goto(Null) }"
    ));
    assert!(!reaches("fn update(&mut self, _: f32) { self.goto(Null) }"));
    assert!(!reaches(
        "fn enter(&mut self) { self.log.push(self.state().id()); self.a() } fn a(&mut self) { self.a() }"
    ));
    assert!(!reaches("fn enter(&mut self) { self.a() } fn a(&self) { helper(self) }"));
}

#[test]
fn redirects_are_provided_for_only_when_exit_can_reach_goto() {
    let reaches = |functions: &str| {
        let source = format!("#[statekit::states(open)] mod m {{ use super::*; impl<K> C<K> {{ {functions} }} }}");
        super::Compiler::of(&source).shape("m").exit_reaches_goto()
    };
    assert!(reaches("fn exit(&mut self) { self.unseen() }"));
    assert!(reaches("fn exit(&mut self) { self.a() } fn a(&mut self) { self.goto(Null) }"));
    assert!(!reaches("fn exit(&mut self) { self.count += 1 } fn enter(&mut self) { self.goto(Null) }"));
}
