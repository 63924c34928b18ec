//! Chooses the versions that become arms.

use proc_macro2::Span;

use crate::generate::layout::inlines_goto;
use crate::model::{Class, Handler};
use crate::shape::{FunctionId, Hook};
use crate::syntax::{Function, Param};
use crate::tokens::{Token, mentions, text, unraw};

// `docs/performance.md` states these two.
const MANY_VERSIONS: usize = 8;
const SHORT_BODY: usize = 64;

/// Marks the handlers whose bodies mean the same in an arm, and would have the same errors there.
pub fn mark(class: &mut Class) {
    if class.is_in_chain() || !shows_hygiene() {
        return;
    }
    let mut places = vec![Vec::new(); class.shape.functions.len()];
    for (place, handler) in class.own.handlers.iter().enumerate() {
        if let Some(function) = handler.function {
            places[function].push(place);
        }
    }
    for (function, places) in places.iter().enumerate() {
        if places.len() < MANY_VERSIONS
            || !may_have_arms(class, function, places)
            || is_recursive(class, function, places)
        {
            continue;
        }
        let only_in_arm = only_in_arm(class, function);
        let model = class.own.declaration(function).unwrap_or(places[0]);
        for &place in places {
            let (handler, model) = (&class.own.handlers[place], &class.own.handlers[model]);
            class.own.handlers[place].in_arm = only_in_arm[handler.block] && fits(handler, model);
        }
        if places.iter().any(|&place| class.own.handlers[place].in_arm) {
            class.own.with_arms.push(function);
        }
    }
}

fn may_have_arms(class: &Class, function: FunctionId, versions: &[usize]) -> bool {
    let handlers = &class.own.handlers;
    match Hook::of(function) {
        // Where each `goto` has a copy of the `match`, the methods are what stops a hook's own `goto` being copied too.
        Some(hook) => hook == Hook::Update || matches!(hook, Hook::Enter | Hook::Exit) && !inlines_goto(class),
        None => {
            class.is_method(function)
                && class.own.declaration(function).is_some_and(|first| is_plain(&handlers[first]))
                && !versions.iter().any(|&place| handlers[place].syntax.attribute("track_caller").is_some())
        }
    }
}

/// Without optimization the frame of a `match` has room for the variables of all its arms, so it must not pile up.
fn is_recursive(class: &Class, function: FunctionId, versions: &[usize]) -> bool {
    let (mut pending, mut seen) = (vec![function], vec![false; class.shape.functions.len()]);
    let hooks = Hook::in_transitions();
    while let Some(caller) = pending.pop() {
        for block in &class.shape.blocks {
            let Some(version) = block.version(caller) else { continue };
            // A version's call of its own function may be through `super`, which goes past the `match`.
            let others = version.calls.iter().filter(|&&called| called != caller);
            for &called in others.chain(if version.escapes { &hooks[..] } else { &[] }) {
                if !std::mem::replace(&mut seen[called], true) {
                    pending.push(called);
                }
            }
        }
    }
    let calls_itself = |&place: &usize| {
        let syntax = &class.own.handlers[place].syntax;
        calls_on_self(syntax.body.children(), &syntax.name.text)
    };
    seen[function] || versions.iter().any(calls_itself)
}

fn calls_on_self(tokens: &[Token], name: &str) -> bool {
    for (at, token) in tokens.iter().enumerate() {
        let is_call = at > 1 && token.word().is_some_and(|word| unraw(word) == name) && tokens[at - 2].is("self");
        if is_call || calls_on_self(token.children(), name) {
            return true;
        }
    }
    false
}

/// By block. A version that never runs has no arm, and one that `super` or `global` reaches is called from there too.
fn only_in_arm(class: &Class, function: FunctionId) -> Vec<bool> {
    let mut blocks = vec![false; class.shape.blocks.len()];
    for state in class.shape.concrete() {
        if let Some(block) = class.running(state, function) {
            blocks[block] = true;
        }
    }
    for site in &class.shape.sites {
        if site.function == function
            && let Some(block) = class.lookup.reached(&class.shape, site)
        {
            blocks[block] = false;
        }
    }
    blocks
}

/// A mistake about a result, a generic parameter or `&self` is reported with the signature, which an arm lacks.
fn is_plain(Handler { receiver, syntax, .. }: &Handler) -> bool {
    receiver.mutable
        && receiver.lifetime.is_empty()
        && syntax.written_generics.is_empty()
        && syntax.where_clause.is_empty()
        && syntax.return_type().is_empty()
        && !syntax.params.iter().any(|param| mentions(&param.ty, "impl"))
}

fn fits(handler: &Handler, model: &Handler) -> bool {
    let Function { attributes, params, body, .. } = &handler.syntax;
    for (place, Param { pattern, ty }) in params.iter().enumerate() {
        let is_name = pattern.len() == 1 && pattern[0].word().is_some() || pattern.len() == 2 && pattern[0].is("mut");
        if !is_name || handler.hook().is_none() && text(ty) != text(&model.syntax.params[place].ty) {
            return false;
        }
    }
    is_plain(handler)
        && attributes.iter().all(|attribute| attribute.is_lint() || attribute.name == "doc")
        && room_after(body.children(), SHORT_BODY).is_some()
        && same_hygiene(handler.receiver.self_span, model.receiver.self_span)
}

/// `None` if there are too many tokens, or a `?`, a `return` or an attribute, which may concern the function.
fn room_after(tokens: &[Token], room: usize) -> Option<usize> {
    let mut room = room.checked_sub(tokens.len())?;
    for token in tokens {
        match token {
            Token::Punct(punct) if matches!(punct.as_char(), '?' | '#') => return None,
            Token::Ident(_, word) if &**word == "return" => return None,
            Token::Group(tree) => room = room_after(&tree.tokens, room)?,
            _ => {}
        }
    }
    Some(room)
}

/// Whether a `self` with one span finds a `self` with the other. Stable Rust tells only through `Debug`.
fn same_hygiene(a: Span, b: Span) -> bool {
    format!("{a:?}") == format!("{:?}", a.resolved_at(b))
}

/// `Debug` promises nothing, so try it on two spans that are known to differ. Outside the compiler none do.
fn shows_hygiene() -> bool {
    !proc_macro::is_available() || !same_hygiene(Span::call_site(), Span::mixed_site())
}
