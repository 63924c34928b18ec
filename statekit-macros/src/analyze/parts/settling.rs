//! What several of a class's modules say about one state, or about one version.

use std::collections::{BTreeMap, HashMap, HashSet};

use proc_macro2::Ident;

use crate::analyze::checker::Checker;
use crate::analyze::model::Model;
use crate::shape::PartId;
use crate::syntax::{Function, Impl, StateOptions};
use crate::tokens::name_of;

/// The blocks are in the order of their rank: the class's, those of its own parts, those of its shared ones.
pub fn settle(checker: &mut Checker, impls: &mut [(Impl, usize)]) {
    if checker.model.parts.len() == 0 {
        return;
    }
    let mut by_state = BTreeMap::<_, Vec<_>>::new();
    for (block, _) in impls.iter_mut() {
        by_state.entry(block.state.as_ref().map(|(name, _)| name_of(name))).or_default().push(block);
    }
    for (state, mut blocks) in by_state {
        let is_settled = state.as_ref().is_none_or(|state| is_settled(checker, state, &blocks));
        if is_settled {
            rival_versions(checker, state.as_deref(), &blocks);
        }
        if let Some(state) = state {
            gather_options(checker, &state, &mut blocks, is_settled);
        }
    }
    // The class's initial state goes before a shared part's, as before a parent's.
    let model = &checker.model;
    let is_initial = |block: &Impl| block.state.as_ref().is_some_and(|(_, options)| options.initial.is_some());
    if impls.iter().any(|(block, _)| is_initial(block) && !model.is_shared(block.part)) {
        let shared = impls.iter_mut().filter(|(block, _)| model.is_shared(block.part));
        shared.filter_map(|(block, _)| block.state.as_mut()).for_each(|(_, options)| options.initial = None);
    }
}

/// Two parts that have never heard of each other may well give one name to two things.
fn is_settled(checker: &mut Checker, state: &str, blocks: &[&mut Impl]) -> bool {
    let model = &checker.model;
    let Some(first) = blocks[0].part.filter(|_| !model.state_keys.contains_key(state)) else { return true };
    let is_rival = |&part: &PartId| part != first && model.parts[part].is_shared == model.parts[first].is_shared;
    let Some(second) = blocks.iter().filter_map(|block| block.part).find(is_rival) else { return true };
    let message = format!(
        "{} both declare the state `{state}`; rename one, or make them one state with `#[state] impl {state} for Self \
         {{}}` in this module",
        both(model, [first, second])
    );
    checker.errors.over(&model.parts[second].listed, message);
    false
}

fn both(model: &Model, [first, second]: [PartId; 2]) -> String {
    format!("the parts `{}` and `{}`", model.parts[first].name(), model.parts[second].name())
}

/// A block's `after` is known by a name that no function has.
const AFTER: &str = "after(…)";

fn rival_versions(checker: &mut Checker, state: Option<&str>, blocks: &[&mut Impl]) {
    let model = &checker.model;
    let mut settled = HashSet::new();
    let mut found = HashMap::new();
    for block in blocks {
        let options = block.state.as_ref().map(|(_, options)| options);
        let ignored = options.iter().flat_map(|options| &options.ignores).map(|name| (name_of(name), true));
        let after = options.filter(|options| options.after.is_some()).map(|_| AFTER.to_owned());
        let written = block.functions.iter().filter(|it| it.receiver.is_some()).map(Function::name).chain(after);
        for (name, is_ignored) in written.map(|name| (name, false)).chain(ignored) {
            let Some(part) = block.part.filter(|_| model.is_shared(block.part)) else {
                settled.insert(name);
                continue;
            };
            let &mut (first, was_ignored) = found.entry(name.clone()).or_insert((part, is_ignored));
            if first == part || is_ignored && was_ignored || !settled.insert(name.clone()) {
                continue;
            }
            let class = &model.shape.class().name;
            let place = state.map_or("their global blocks".to_owned(), |state| format!("`{state}`"));
            let part_name = model.parts[part].name();
            let calls = if name == AFTER {
                String::new()
            } else {
                format!(", which can call `super::<{part_name}>.{name}(…)`")
            };
            let message = format!(
                "{} both have `{name}` in {place}; give `{class}` its own there{calls}",
                both(model, [first, part])
            );
            checker.errors.over(&model.parts[part].listed, message);
        }
    }
}

/// Moves all that declares the state to its first block, where the other rules look for it.
fn gather_options(checker: &mut Checker, state: &str, blocks: &mut [&mut Impl], is_settled: bool) {
    let model = &checker.model;
    let mut parts = HashSet::new();
    let blocks = blocks.iter_mut().filter(|block| parts.insert(block.part));
    let mut blocks = blocks.filter_map(|block| Some((model.is_shared(block.part), &mut block.state.as_mut()?.1)));
    let Some((is_first_shared, first)) = blocks.next() else { return };
    let mut has_own_after = first.after.is_some();
    for (is_shared, later) in blocks {
        let mut clashes = Vec::new();
        let mut take =
            |option, ours: &mut Option<Ident>, theirs: &mut Option<Ident>| match (ours.as_ref(), theirs.take()) {
                (Some(ours), Some(theirs)) if *ours != theirs => clashes.push((option, theirs.span())),
                (None, theirs) => *ours = theirs,
                _ => {}
            };
        take("extends", &mut first.extends, &mut later.extends);
        take("within", &mut first.within, &mut later.within);
        // The class may replace a shared part's, as it may a parent's.
        later.default.take_if(|_| is_shared && !is_first_shared && first.default.is_some());
        take("default", &mut first.default, &mut later.default);
        let history = later.history.take();
        clashes.extend(first.history.zip(history).filter(|(a, b)| a.1 != b.1).map(|(_, (span, _))| ("history", span)));
        first.history = first.history.or(history);
        clashes.extend(later.after.take_if(|_| has_own_after && !is_shared).map(|(_, to)| ("after", to.span)));
        has_own_after |= later.after.is_some();
        take_flags(first, later);

        for (option, span) in clashes.into_iter().filter(|_| is_settled) {
            checker.errors.at(span, format!("another block gives `{state}` another `{option}`; keep one"));
        }
    }
}

fn take_flags(first: &mut StateOptions, later: &mut StateOptions) {
    first.initial = first.initial.or(later.initial.take());
    first.is_abstract = first.is_abstract.or(later.is_abstract.take());
    first.region = first.region.or(later.region.take());
}
