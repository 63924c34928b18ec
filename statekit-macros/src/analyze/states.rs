//! Declares the states, and checks the tree that they form.

use std::collections::{HashMap, HashSet};

use proc_macro2::{Ident, Span};
use syn::{Attribute, Expr, ExprLit, Lit};

use super::checker::{Checker, cannot_be_entered};
use super::model::{Block, Model, OwnState};
use crate::limits;
use crate::shape::{self, BlockId, PartId, State, StateKey};
use crate::syntax::{Impl, StateOptions};
use crate::tokens::name_of;

const NULL: &str = "Null";

type Rule = fn(&mut Checker, StateKey, BlockId, &StateOptions);

/// Each `impl` comes with its naming.
pub fn declare_all(checker: &mut Checker, impls: Vec<(Impl, usize)>) -> Vec<Block> {
    add_null(checker, &impls);
    let mut seen = HashSet::new();
    let declared: Vec<_> = impls.iter().map(|(syntax, _)| declare(checker, syntax, &mut seen)).collect();
    let ids =
        add_blocks(&mut checker.model, impls.iter().zip(&declared).map(|((it, _), (state, _))| (it.part, *state)));
    let block = |((syntax, naming), (state, is_repeated)): ((Impl, usize), (Option<StateKey>, bool))| {
        let id = ids[&(layer(&checker.model, syntax.part), state)];
        Block { id, syntax, naming, is_repeated }
    };
    let blocks: Vec<_> = impls.into_iter().zip(declared).map(block).collect();

    for rule in [base as Rule, abstractness, default_child, enterable_default, aliases, replacements] {
        for block in &blocks {
            if let (Some(key), Some((_, options))) = (checker.model.shape.blocks[block.id].state, block.options()) {
                rule(checker, key, block.id, options);
            }
        }
    }
    depth_of_states(checker);
    let has_lost_base = |block: &&Block| {
        block.options().is_some_and(|(_, options)| options.extends.is_some())
            && !checker.model.shape.blocks[block.id].names_base
    };
    checker.model.lost_bases = blocks.iter().filter(has_lost_base).map(|block| block.id).collect();
    initial(checker, &blocks);
    blocks
}

fn add_null(checker: &mut Checker, impls: &[(Impl, usize)]) {
    let states = || impls.iter().filter_map(|(block, _)| block.state.as_ref());
    if checker.model.shape.parent().is_some() || states().any(|(_, options)| options.initial.is_some()) {
        return;
    }
    if let Some((name, _)) = states().find(|(name, _)| name_of(name) == NULL) {
        let message = "a class with no initial state gets one named `Null`; mark a state `initial`, or rename this one";
        return checker.errors.at(name.span(), message);
    }
    checker.model.shape.has_null = true;
    add_state(checker, &Ident::new(NULL, Span::call_site()), &[]);
}

fn add_state(checker: &mut Checker, name: &Ident, attributes: &[Attribute]) -> StateKey {
    let model = &mut checker.model;
    let class = model.shape.level();
    let summary = summary(attributes);
    let key = model.shape.states.push(State { name: name_of(name), class, summary, ..State::default() });
    model.state_keys.insert(name_of(name), key);
    model
        .states
        .insert(key, OwnState { name: name.clone(), attributes: attributes.to_vec(), data: None, data_part: None });
    key
}

/// Gives the state that the `impl` adds to, and whether it is a repeated one. `seen` has each module's states.
fn declare(
    checker: &mut Checker,
    syntax: &Impl,
    seen: &mut HashSet<(Option<PartId>, StateKey)>,
) -> (Option<StateKey>, bool) {
    let Some((name, _)) = &syntax.state else { return (None, false) };
    let model = &checker.model;
    let text = name_of(name);
    let suffixes: &[&str] =
        if model.is_in_chain() { &["", "State", "Class", "Kind", "Methods"] } else { &["", "State"] };
    if text.strip_prefix(&model.shape.class().name).is_some_and(|suffix| suffixes.contains(&suffix)) {
        checker.errors.at(name.span(), format!("`{text}` names the class or a type made for it; rename this state"));
        return (None, true);
    }
    let known = model.state(name);
    let state = known.unwrap_or_else(|| add_state(checker, name, &syntax.attributes));
    let is_repeated = !seen.insert((syntax.part, state));
    if is_repeated {
        checker.errors.at(name.span(), format!("the state `{text}` is declared twice; merge the two blocks"));
    } else if known.is_some() {
        checker.model.mentions.push(name.clone());
    }
    (Some(state), is_repeated)
}

/// The shared part whose blocks those of this module are. `None` for the class's own.
fn layer(model: &Model, part: Option<PartId>) -> Option<PartId> {
    part.filter(|_| model.is_shared(part))
}

/// Adds them by layer, from the last in the lookup order to the first, and in each the global one before the others.
fn add_blocks(
    model: &mut Model,
    impls: impl Iterator<Item = (Option<PartId>, Option<StateKey>)> + Clone,
) -> HashMap<(Option<PartId>, Option<StateKey>), BlockId> {
    let class = model.shape.level();
    let shared = model.parts.ids().rev().map(Some).filter(|&part| model.is_shared(part));
    let mut ids = HashMap::new();
    for own in shared.chain([None]).collect::<Vec<_>>() {
        let states = impls.clone().filter(|&(part, _)| layer(model, part) == own).map(|(_, state)| state);
        for state in [None].into_iter().chain(states).collect::<Vec<_>>() {
            let block =
                shape::Block { class, part: own.map(|part| model.parts[part].name()), state, ..Default::default() };
            ids.entry((own, state)).or_insert_with(|| model.shape.blocks.push(block));
        }
    }
    ids
}

fn base(checker: &mut Checker, key: StateKey, block: BlockId, options: &StateOptions) {
    let Some((name, base)) = options.extends.as_ref().and_then(|name| Some((name, checker.state(name)?))) else {
        return;
    };
    let is_inherited = checker.is_inherited(key);
    let shape = &mut checker.model.shape;
    let state = &shape.states[key];
    if is_inherited && state.base != Some(base) {
        let old = state.base.map_or("nothing".to_owned(), |old| format!("`{}`", shape.states[old].name));
        let message = format!(
            "a subclass cannot change what an inherited state extends, and `{}` extends {old}; remove `extends`, \
             or declare a new state",
            state.name
        );
        return checker.errors.at(name.span(), message);
    }
    if let Some(end) = shape.lineage(base).position(|ancestor| ancestor == key) {
        let cycle: Vec<_> = shape.lineage(base).take(end + 1).map(|it| shape.states[it].name.as_str()).collect();
        let message =
            format!("`{}` extends `{}`, which is a cycle; remove one `extends`", state.name, cycle.join("` extends `"));
        return checker.errors.at(name.span(), message);
    }
    shape.states[key].base = Some(base);
    shape.blocks[block].names_base = true;
}

fn depth_of_states(checker: &mut Checker) {
    let model = &mut checker.model;
    let is_too_deep = |key: &StateKey| model.shape.lineage(*key).nth(limits::STATE_DEPTH + 1).is_some();
    let too_deep: Vec<_> = model.states.keys().copied().filter(is_too_deep).collect();
    if let Some(first) = too_deep.first() {
        let message =
            format!("this state is more than {} levels of `extends` deep; flatten the tree", limits::STATE_DEPTH);
        checker.errors.at(model.states[first].name.span(), message);
    }
    for key in too_deep {
        model.shape.states[key].base = None;
    }
}

fn abstractness(checker: &mut Checker, key: StateKey, _: BlockId, options: &StateOptions) {
    let Some(span) = options.is_abstract.or(options.region.filter(|_| !checker.is_inherited(key))) else { return };
    if checker.is_inherited(key) && !checker.model.shape.states[key].is_abstract {
        let message =
            "a subclass cannot make an inherited state abstract, since its parent may enter it; remove `abstract`";
        return checker.errors.at(span, message);
    }
    checker.model.shape.states[key].is_abstract = true;
}

fn default_child(checker: &mut Checker, key: StateKey, _: BlockId, options: &StateOptions) {
    let Some(name) = &options.default else { return };
    let child = checker.state(name);
    let is_inherited = checker.is_inherited(key);
    let shape = &mut checker.model.shape;
    let state = &shape.states[key];
    let own_name = &shape.states[key].name;
    let mistake = match child {
        None => None,
        Some(_) if !state.is_abstract => {
            Some(format!("only an abstract state has a `default`; mark `{own_name}` `abstract`, or remove this"))
        }
        Some(_) if is_inherited && state.default.is_none() => Some(format!(
            "a subclass can replace a `default` but not add one; give `{own_name}` one in the class that declares it"
        )),
        Some(child) if child == key || !shape.is_within(child, key) => {
            Some(format!("`default` must name a state that extends `{own_name}`, and `{}` does not", name_of(name)))
        }
        Some(child) => return shape.states[key].default = Some(child),
    };
    if let Some(message) = mistake {
        checker.errors.at(name.span(), message);
    }
    make_enterable(checker, key);
}

fn enterable_default(checker: &mut Checker, key: StateKey, _: BlockId, options: &StateOptions) {
    let states = &checker.model.shape.states;
    if let (Some(name), Some(child)) = (&options.default, states[key].default)
        && states[child].is_abstract
        && states[child].default.is_none()
    {
        checker.errors.at(name.span(), cannot_be_entered(&name_of(name)));
        make_enterable(checker, child);
    }
}

/// Mends a state that was meant to be entered, so that what enters it causes no further error.
fn make_enterable(checker: &mut Checker, key: StateKey) {
    if !checker.is_inherited(key) {
        checker.model.shape.states[key].is_abstract = false;
    }
}

fn stands_for(state: &State, name: &String) -> bool {
    state.name == *name || state.aliases.contains(name) || state.replaces.contains(name)
}

fn aliases(checker: &mut Checker, key: StateKey, _: BlockId, options: &StateOptions) {
    let model = &mut checker.model;
    for written in &options.aliases {
        let alias = written.value();
        match model.shape.states.values().find(|state| stands_for(state, &alias)) {
            Some(state) => checker.errors.at(
                written.span(),
                format!("`{alias}` already stands for the state `{}`; remove this alias", state.name),
            ),
            None => model.shape.states[key].aliases.push(alias),
        }
    }
    let Some(own) = model.states.get(&key) else { return };
    let name = &model.shape.states[key].name;
    let level = model.shape.level();
    if let Some(taken) =
        model.shape.states.values().take_while(|state| state.class < level).find(|it| stands_for(it, name))
    {
        let message = format!("`{name}` is an alias of the inherited state `{}`; rename this state", taken.name);
        checker.errors.at(own.name.span(), message);
    }
}

fn replacements(checker: &mut Checker, key: StateKey, _: BlockId, options: &StateOptions) {
    let shape = &mut checker.model.shape;
    for written in &options.replaces {
        let retired = written.value();
        if let Some(state) = shape.states.values().find(|state| stands_for(state, &retired)) {
            let message = format!(
                "`{retired}` still stands for the state `{}`; `replaces` names a state that is gone",
                state.name
            );
            checker.errors.at(written.span(), message);
        } else if shape.entered(key).is_none() {
            checker.errors.at(written.span(), cannot_be_entered(&shape.states[key].name));
        } else {
            shape.states[key].replaces.push(retired);
        }
    }
}

fn initial(checker: &mut Checker, blocks: &[Block]) {
    let mut initials =
        blocks.iter().filter_map(Block::options).filter_map(|(name, options)| Some((name_of(name), options.initial?)));
    if let Some((first, span)) = initials.next() {
        for (_, span) in initials {
            checker.errors.at(span, format!("`{first}` is the initial state already; keep one `initial`"));
        }
        let key = checker.model.state_keys[&first];
        if checker.model.shape.entered(key).is_none() {
            checker.errors.at(span, cannot_be_entered(&first));
        }
        checker.model.shape.initial = key;
    }
    if checker.model.shape.states.len() == 0 {
        add_null(checker, &[]);
    }
    let shape = &mut checker.model.shape;
    if shape.entered(shape.initial).is_none() {
        shape.states[shape.initial].is_abstract = false;
    }
}

/// The first paragraph of the docs, on one line.
fn summary(attributes: &[Attribute]) -> String {
    let docs = attributes.iter().filter_map(|attribute| match attribute.meta.require_name_value() {
        Ok(syn::MetaNameValue { path, value: Expr::Lit(ExprLit { lit: Lit::Str(text), .. }), .. })
            if path.is_ident("doc") =>
        {
            Some(text.value())
        }
        _ => None,
    });
    let docs = docs.collect::<Vec<_>>().join("\n");
    let lines = docs.lines().map(str::trim).skip_while(|line| line.is_empty());
    lines.take_while(|line| !line.is_empty()).collect::<Vec<_>>().join(" ")
}
