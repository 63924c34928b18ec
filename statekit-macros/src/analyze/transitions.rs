//! Conditions and `after`.

use std::collections::HashMap;

use proc_macro2::Ident;
use quote::quote;
use syn::{GenericArgument, Type};

use super::checker::Checker;
use super::hooks::parentheses;
use super::lengths::kind_of_length;
use super::model::{Block, HandlerId};
use super::regions::out_of_reach;
use crate::shape::{After, BlockId, Condition, Role, StateKey, Way};
use crate::syntax::{Function, Move, bare, last_segment};
use crate::tokens::{mentions, text};

pub fn gather(checker: &mut Checker, blocks: &[Block]) {
    let mut tests = HashMap::new();
    for id in checker.model.handlers.ids() {
        let condition = condition(checker, id, &mut tests);
        let block = checker.model.handlers[id].block;
        checker.model.shape.blocks[block].conditions.extend(condition);
    }
    for block in blocks {
        if let Some((seconds, to)) = block.options().and_then(|(_, options)| options.after.as_ref())
            && let Some((way, target)) = resolve(checker, block.id, to)
        {
            let length = kind_of_length(&checker.model, block.naming, seconds, &|name| name == "cx");
            checker.model.shape.blocks[block.id].after =
                Some(After { seconds: text(seconds), length, target, way, naming: block.naming });
            checker.model.afters.push((block.id, seconds.clone()));
        }
    }
}

fn resolve(checker: &mut Checker, block: BlockId, to: &Move) -> Option<(Way, Option<StateKey>)> {
    let is_pop = to
        .target
        .as_ref()
        .is_none_or(|name| name == "pop" && to.way == Way::Goto && checker.model.state(name).is_none());
    let way = if is_pop { Way::Pop } else { to.way };
    if way != Way::Goto && checker.model.shape.stack == 0 {
        checker.errors.at(to.span, checker.model.shape.lacks_stack());
        return None;
    }
    let Some(name) = to.target.as_ref().filter(|_| !is_pop) else { return Some((way, None)) };
    let target = checker.target(name)?;
    let shape = &checker.model.shape;
    let mistake = out_of_reach(shape, shape.blocks[block].state, target, way != Way::Goto);
    mistake.map(|message| checker.errors.at(name.span(), message)).is_none().then_some((way, Some(target)))
}

/// What a condition asks. `super` and `global` mean something else in each block, so such a test is like no other.
#[derive(PartialEq, Eq, Hash)]
enum Test {
    Written(String),
    OwnTo(HandlerId),
}

impl Test {
    fn of(id: HandlerId, syntax: &Function) -> Self {
        let names = syntax.params().into_iter().map(|param| &param.pat);
        let body = &syntax.body;
        let written = quote!(#(#names)* #body);
        let is_relative = ["super", "global"].iter().any(|word| mentions(written.clone(), word));
        if is_relative { Self::OwnTo(id) } else { Self::Written(written.to_string()) }
    }
}

fn condition(checker: &mut Checker, id: HandlerId, tests: &mut HashMap<Test, usize>) -> Option<Condition> {
    let model = &checker.model;
    let handler = &checker.model.handlers[id];
    let syntax = &handler.syntax;
    let function = handler.function?;
    let transition = syntax.transition.as_ref().filter(|transition| !transition.malformed)?;
    let declared = &model.shape.functions[function];
    if declared.role != Role::Method {
        let message = "a hook or a label cannot be a condition; move `#[transition]` to a function of its own";
        checker.errors.at(transition.span, message);
        return None;
    }
    if declared.fixed.is_some() {
        return None;
    }

    let context = model.shape.context.as_ref().map(|context| format!(", cx: &{}", context.text));
    let has_params = match syntax.params()[..] {
        [only] => context.is_some() && matches!(bare(&only.ty), Type::Reference(it) if it.mutability.is_none()),
        ref params => params.is_empty(),
    };
    if handler.receiver.mutable || !has_params || declared.signature.generics > 0 || declared.signature.is_async {
        let message =
            format!("a condition only looks; write `fn {}(&self{})`", declared.name, context.unwrap_or_default());
        checker.errors.over(parentheses(handler), message);
        return None;
    }

    let is_bool = syntax.result().and_then(last_segment).is_some_and(|(name, _)| name == "bool");
    let (to, supplies) = match (&transition.to, syntax.result().and_then(supplied_state)) {
        (Some(to), _) if is_bool => (to.clone(), false),
        (None, Some(supplied)) => {
            (Move { span: supplied.span(), way: Way::Goto, target: Some(supplied.clone()) }, true)
        }
        (to, _) => {
            let message = "a condition either returns `bool` and has `#[transition(to = Target)]`, or returns \
                           `Option<Target>` and has a plain `#[transition]`";
            checker
                .errors
                .at(to.as_ref().map_or(transition.span, |to| to.target.as_ref().map_or(to.span, Ident::span)), message);
            return None;
        }
    };
    let is_tuple = syntax.result().and_then(optional).is_some_and(|ty| matches!(ty, Type::Tuple(_)));
    let picks = |name: &Ident| {
        let is_id_enum = model.shape.classes.values().any(|class| *name == format!("{}State", class.name));
        supplies && !is_tuple && model.state(name).is_none() && (name == "Id" || name == "Destination" || is_id_enum)
    };
    let block = handler.block;
    let unused_number = tests.len();
    let test = *tests.entry(Test::of(id, syntax)).or_insert(unused_number);
    let (way, target) =
        if to.target.as_ref().is_some_and(picks) { (Way::Goto, None) } else { resolve(checker, block, &to)? };
    Some(Condition { function, target, way, supplies, test })
}

/// `T` in `Option<T>`.
fn optional(ty: &Type) -> Option<&Type> {
    let (name, arguments) = last_segment(ty)?;
    match arguments[..] {
        [GenericArgument::Type(inside)] if name == "Option" => Some(bare(inside)),
        _ => None,
    }
}

/// `Target` in `Option<Target>` and in `Option<(Family, Target)>`.
fn supplied_state(result: &Type) -> Option<&Ident> {
    let last = match optional(result)? {
        Type::Tuple(tuple) => tuple.elems.last()?,
        single => single,
    };
    Some(last_segment(last)?.0)
}
