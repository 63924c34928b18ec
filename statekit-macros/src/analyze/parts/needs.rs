//! A part that needs a stack or a context which its class lacks.

use proc_macro2::{Delimiter, TokenTree};
use quote::quote;
use syn::parse::Parser;
use syn::punctuated::Punctuated;
use syn::{Expr, Token, Type, parse_quote};

use crate::analyze::checker::Checker;
use crate::shape::{Hook, Level, PartId, Shape, Way};
use crate::syntax::{Function, Impl, Move, bare};
use crate::tokens::{Tree, find, group, name_of};

const STACK_METHODS: &[&str] = &["push_state", "replace_state", "pop_state"];

pub fn check(checker: &mut Checker, impls: &mut [(Impl, usize)]) {
    let mut needs_stack = false;
    for id in checker.model.parts.ids() {
        let shape = &checker.model.shape;
        let all = || impls.iter().map(|(block, _)| block);
        let blocks = || all().filter(|block| block.part == Some(id));
        let functions = || blocks().flat_map(|block| &block.functions);
        let is_users = |method: &str| {
            shape.functions.values().any(|it| it.name == method)
                || all().flat_map(|block| &block.functions).any(|it| it.name() == method)
        };
        let calls = || functions().flat_map(moves_in).filter(|(method, _)| !is_users(method));

        let lacks_stack = shape.stack == 0
            && (blocks().any(stacks_by_itself) || calls().any(|(method, _)| STACK_METHODS.contains(&method.as_str())));
        let lacks_context = shape.context.is_none()
            && (functions().any(|it| takes_context(it, shape)) || calls().any(|(_, passes_context)| passes_context));
        let part = &checker.model.parts[id];
        let forgets_context = part.is_shared && shape.context.is_some() && calls().any(|(_, passes)| !passes);

        let name = part.name();
        let class = &shape.class().name;
        let root = &shape.classes[Level(0)].name;
        let add = |what: &str, option: &str| {
            format!(
                "the part `{name}` needs {what}, and `{class}` has none; add {option} to the `#[states]` of `{root}`"
            )
        };
        let message = match (lacks_stack, lacks_context) {
            (true, true) => add("a stack and a context", "`stack = 1` and `context = Type`"),
            (true, false) => add("a stack", "`stack = 1`, or however many states can be paused,"),
            (false, true) => add("a context", "`context = Type`"),
            _ if forgets_context => format!(
                "the part `{name}` makes transitions with no context, and `{class}` has one; pass it on in the part, as \
                 in `self.goto(Target, cx)`"
            ),
            _ => continue,
        };
        checker.errors.over(&part.listed, message);
        mend(impls, id, shape);
        needs_stack |= lacks_stack;
    }
    // The class's own blocks may use the stack too, for the part's sake.
    if needs_stack && checker.model.shape.parent().is_none() {
        checker.model.shape.stack = 1;
    }
}

fn is_on_stack(to: &Move) -> bool {
    to.way != Way::Goto || to.target.as_ref().is_some_and(|target| target == "pop")
}

/// Whether an `after` or a condition of the block works the stack.
fn stacks_by_itself(block: &Impl) -> bool {
    let after = block.state.iter().filter_map(|(_, options)| options.after.as_ref()).map(|(_, to)| to);
    let conditions = block.functions.iter().filter_map(|function| function.transition.as_ref()?.to.as_ref());
    after.chain(conditions).any(is_on_stack)
}

/// Each call of `goto` and its like on `self`, and whether that passes a context.
fn moves_in(function: &Function) -> Vec<(String, bool)> {
    let mut moves = Vec::new();
    find(function.body.stream(), &mut |tokens, at| {
        if let [this, dot, TokenTree::Ident(method), TokenTree::Group(arguments), ..] = &tokens[at..]
            && this.is("self")
            && dot.is_punct('.')
            && (method == "goto" || STACK_METHODS.iter().any(|name| method == name))
            && let Ok(arguments) = Punctuated::<Expr, Token![,]>::parse_terminated.parse2(arguments.stream())
        {
            moves.push((name_of(method), arguments.len() > usize::from(method != "pop_state")));
        }
        false
    });
    moves
}

/// Whether it is one that the engine calls, and ends in a reference.
fn takes_context(function: &Function, shape: &Shape) -> bool {
    let is_hook = Hook::ALL.iter().any(|hook| hook.name == function.name() && (shape.stack > 0 || !hook.needs_stack));
    (is_hook || function.script.is_some() || function.transition.is_some() || function.timer.is_some())
        && function.params().last().is_some_and(|last| matches!(bare(&last.ty), Type::Reference(_)))
}

/// Leaves the part its states and functions, and nothing that could cause more errors.
fn mend(impls: &mut [(Impl, usize)], part: PartId, shape: &Shape) {
    for (block, _) in impls.iter_mut().filter(|(block, _)| block.part == Some(part)) {
        if let Some((_, options)) = &mut block.state {
            options.after = None;
        }
        for function in &mut block.functions {
            if shape.context.is_none() && takes_context(function, shape) {
                function.signature.inputs.pop();
            }
            function.transition.iter_mut().for_each(|transition| transition.malformed = true);
            function.attributes.push(parse_quote!(#[allow(unused)]));
            function.body = group(Delimiter::Brace, function.body.span(), quote!(::core::unreachable!()));
        }
    }
}
