//! Regions, and what they ask of functions and of targets.

use proc_macro2::Span;

use super::checker::Checker;
use super::model::Block;
use crate::limits;
use crate::shape::{Line, Region, Role, Shape, StateKey};
use crate::syntax::StateOptions;

pub fn declare(checker: &mut Checker, blocks: &[Block]) {
    let own = |block: &'_ Block| checker.model.shape.blocks[block.id].state;
    let states: Vec<_> = blocks.iter().filter_map(|block| Some((own(block)?, &block.options()?.1))).collect();
    for &(key, options) in &states {
        match (options.region, &options.within) {
            (Some(span), _) => add(checker, key, span, options),
            (None, Some(host)) => {
                checker.errors.at(host.span(), "only a region has a host; add `region`, or write `extends`")
            }
            (None, None) => {}
        }
    }
    for (key, name) in states.iter().filter_map(|(key, options)| Some((*key, options.within.as_ref()?))) {
        let place =
            checker.model.shape.regions.iter().position(|region| region.key == key && !checker.is_inherited(key));
        let Some((place, host)) = place.and_then(|place| Some((place, checker.state(name)?))) else { continue };
        let shape = &mut checker.model.shape;
        if shape.is_inside(host, key) {
            let message = format!(
                "`{name}` is inside `{}`, and a region cannot host itself; name a family outside it",
                shape.states[key].name
            );
            checker.errors.at(name.span(), message);
        } else {
            shape.regions[place].host = Some(host);
        }
    }
}

fn add(checker: &mut Checker, key: StateKey, span: Span, options: &StateOptions) {
    let is_inherited = checker.is_inherited(key);
    let shape = &mut checker.model.shape;
    let name = &shape.states[key].name;
    // An `extends` that gave no base has been reported already.
    let base = options.extends.as_ref().filter(|_| shape.states[key].base.is_some());
    let (span, message) = if is_inherited {
        (
            span,
            format!(
                "`{name}` is inherited, and only the class that declares it says whether it is a region; remove this"
            ),
        )
    } else if let Some(base) = base {
        (
            base.span(),
            format!("a region extends nothing; to have `{name}` live only in `{base}`, write `within = {base}`"),
        )
    } else if shape.is_within(shape.initial, key) {
        (
            span,
            format!("the initial state is the main line's, and it is in `{name}`; give the region a `default` instead"),
        )
    } else if shape.regions.len() == limits::REGIONS {
        (span, limits::exceeded(limits::REGIONS + 1, "regions", limits::REGIONS))
    } else if options.default.is_none() {
        (span, format!("a region needs a state to start in; give `{name}` `default = Child`"))
    } else {
        return shape.regions.push(Region { key, host: None });
    };
    checker.errors.at(span, message);
}

/// There would be one result from each line.
pub fn results_in_one_line(checker: &mut Checker) {
    let model = &checker.model;
    let shape = &checker.model.shape;
    for (function, declared) in shape.functions.iter().filter(|_| !shape.regions.is_empty()) {
        let is_condition =
            || shape.blocks.values().flat_map(|block| &block.conditions).any(|it| it.function == function);
        let [(line, first), (other_line, second), ..] = shape.lines_with(function)[..] else { continue };
        if declared.role != Role::Method || declared.signature.result.is_none() || is_condition() {
            continue;
        }
        let is_there = |home| [line, other_line].contains(&shape.line_of_home(home)) && home.is_some();
        let version = model.handlers.values().rfind(|it| it.function == Some(function) && is_there(model.home(it)));
        let span =
            version.map(|it| it.syntax.span()).or_else(|| Some(model.ignored.iter().find(|it| it.0 == function)?.1));
        let [first, second] = [first, second].map(|state| &shape.states[state].name);
        let message = format!(
            "`{}` returns a value, and `{first}` and `{second}`, which can be current together, both have a version; keep its versions in one line",
            declared.name
        );
        span.into_iter().for_each(|span| checker.errors.at(span, &message));
    }
}

/// Why a transition from a block of the state `home` cannot go to `target`, if so. `is_stacking` for a push or a
/// replacement.
pub fn out_of_reach(shape: &Shape, home: Option<StateKey>, target: StateKey, is_stacking: bool) -> Option<String> {
    let name = &shape.states[target].name;
    if is_stacking && shape.line_of(target) != Line::MAIN {
        return Some(format!(
            "`{name}` is in a region, and the stack is the main line's; go there with `goto` or `to`"
        ));
    }
    let mut entered = shape.hosts(target).take_while(|&host| !home.is_some_and(|home| shape.is_inside(home, host)));
    let host = &shape.states[entered.find(|&host| shape.entered(host).is_none())?].name;
    Some(format!(
        "going to `{name}` from outside `{host}` enters that host, which is abstract; give it `default = Child`"
    ))
}
