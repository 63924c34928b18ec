//! What a piece of a handler does with `self`, as far as its tokens show.

use proc_macro2::Span;

use super::is_member;
use crate::model::Class;
use crate::shape::{FunctionId, Hook, StateKey};
use crate::tokens::{Token, split_expressions, starts_with, unraw};

#[derive(Default)]
pub struct Facts {
    /// It calls `goto`, or gives `self` to code that the macro cannot see.
    pub escapes: bool,
    /// The class's `&mut self` functions that it calls.
    pub calls: Vec<FunctionId>,
    pub gotos: Vec<StateKey>,
    /// It moves state code without a transition.
    pub restarts: bool,
}

impl Facts {
    /// Whether it could end the state code that is running.
    pub fn may_end_code(&self) -> bool {
        self.escapes || self.restarts || !self.calls.is_empty()
    }
}

pub fn scan(class: &Class, tokens: &[Token]) -> Facts {
    let mut facts = Facts::default();
    scan_into(class, tokens, &mut facts);
    facts
}

fn scan_into(class: &Class, tokens: &[Token], facts: &mut Facts) {
    for (at, token) in tokens.iter().enumerate() {
        let after = &tokens[at + 1..];
        match token.word() {
            None => scan_into(class, token.children(), facts),
            Some("restart") => facts.restarts |= starts_with(after, "!"),
            Some("self") if !starts_with(after, "::") => {
                facts.restarts |= replaces_state(&tokens[..at], after);
                use_of_self(class, after, facts);
            }
            Some("super" | "global") if !is_member(&tokens[..at]) => {
                let dot = after.iter().take(6).position(|token| token.is_punct('.'));
                if let Some(function) = dot.and_then(|dot| function(class, after.get(dot + 1)?)) {
                    call(class, function, facts);
                }
            }
            Some(_) => {}
        }
    }
}

/// Finds `self.state = …` and `&mut self.state`. Only the derive knows the field's name, and this is the usual one.
fn replaces_state(before: &[Token], after: &[Token]) -> bool {
    let [_, field, rest @ ..] = after else { return false };
    let is_assigned = starts_with(rest, "=") && !starts_with(rest, "==");
    let is_lent = before.last().is_some_and(|last| last.is("mut")) && !starts_with(rest, ".");
    field.is("state") && (is_assigned || is_lent)
}

fn function(class: &Class, name: &Token) -> Option<FunctionId> {
    class.names.functions.get(unraw(name.word()?)).copied()
}

fn call(class: &Class, function: FunctionId, facts: &mut Facts) {
    if class.shape.functions[function].signature.mutable && !facts.calls.contains(&function) {
        facts.calls.push(function);
    }
}

fn use_of_self(class: &Class, after: &[Token], facts: &mut Facts) {
    let [dot, member, rest @ ..] = after else { return facts.escapes = true };
    let arguments = rest.first().and_then(Token::parens);
    let is_call = arguments.is_some() || starts_with(rest, "::");
    if dot.is_punct('.') && (!is_call || member.is("state")) {
        return;
    }
    match function(class, member).filter(|&function| dot.is_punct('.') && Hook::of(function).is_none()) {
        Some(function) => call(class, function, facts),
        None => facts.escapes = true,
    }
    let target =
        arguments.filter(|_| member.is("goto")).and_then(|it| named_state(class, split_expressions(it).first()?));
    if let Some((_, target)) = target.filter(|(_, target)| !facts.gotos.contains(target)) {
        facts.gotos.push(target);
    }
}

/// The state that an expression for a target names, if it plainly does.
pub fn named_state(class: &Class, target: &[Token]) -> Option<(Span, StateKey)> {
    match target {
        [tuple] if tuple.parens().is_some() => named_state(class, split_expressions(tuple.children()).last()?),
        [name, bang, inside] if name.is("at") && bang.is_punct('!') => {
            named_state(class, split_expressions(inside.children()).first()?)
        }
        _ => {
            let mut path = target.iter().take_while(|token| token.word().is_some() || token.is_punct(':'));
            path.find_map(|token| Some((token.span(), *class.names.states.get(unraw(token.word()?))?)))
        }
    }
}
