//! Follows a label's local variables by name, to refuse one that is used after a wait.

use std::cell::RefCell;
use std::rc::Rc;

use proc_macro2::{Span, TokenStream};

use crate::errors::in_place;
use crate::handlers::is_member;
use crate::tokens::{Token, ident, is_lone_colon, split_expressions, starts_with, unraw};

#[derive(Clone, Default)]
pub struct Locals {
    live: Vec<String>,
    /// In scope as the user sees it, but declared before a wait.
    lost: Vec<String>,
    /// Each use that was found, throughout the label. All are reported at the first, since the compiler shows equal
    /// errors once.
    reported: Rc<RefCell<Vec<(String, Span)>>>,
}

impl Locals {
    pub fn bind(&mut self, names: Vec<String>) {
        self.lost.retain(|lost| !names.contains(lost));
        self.live.extend(names);
    }

    pub fn pass_wait(&mut self) {
        self.lost.append(&mut self.live);
    }

    /// For each lost local that `tokens` uses, a `let` that declares it as an error.
    pub fn check(&mut self, tokens: &[Token]) -> TokenStream {
        let mut errors = TokenStream::new();
        while let Some((name, span)) = self.lost.iter().find_map(|name| Some((name.clone(), first_use(tokens, name)?)))
        {
            let message = format!(
                "the local `{name}` would have to live across a wait, where it could not be saved; keep it in the \
                 state's data or in a field"
            );
            self.reported.borrow_mut().push((name.clone(), span));
            let first = self.reported.borrow().iter().find(|(earlier, _)| *earlier == name).map_or(span, |it| it.1);
            let (variable, error) = (ident(&name, span), in_place(first, message));
            errors.extend(code!(let mut #variable = #error;));
            self.bind(vec![name]);
        }
        errors
    }
}

/// The names that a `let` statement, or the head of an `if`, a loop or an arm, declares for what follows it.
pub fn bound_by(tokens: &[Token]) -> Vec<String> {
    let mut names = Vec::new();
    for at in 0..tokens.len() {
        if let Some(end) = pattern_end(tokens, at).filter(|_| !tokens[at].is_punct('|')) {
            pattern_names(&tokens[at..end], &mut names);
        }
    }
    names
}

/// Where the pattern ends, if one starts at `at`: after `let`, `for` or a closure's `|`, or as an arm of a `match`.
fn pattern_end(tokens: &[Token], at: usize) -> Option<usize> {
    let find = |test: &dyn Fn(usize) -> bool| (at + 1..tokens.len()).find(|&it| test(it));
    let is_equals = |it: usize| tokens[it].is_punct('=') && !tokens[it - 1].is_joint('.');
    let before = at.checked_sub(1).map(|before| &tokens[before]);
    if tokens[at].is("let") {
        return find(&|it| is_equals(it) || is_lone_colon(tokens, it) || tokens[it].is_punct(';'))
            .or(Some(tokens.len()));
    }
    if tokens[at].is("for") {
        return find(&|it| tokens[it].is("in"));
    }
    if tokens[at].is_punct('|') && before.is_none_or(|it| it.is("move") || it.is_punct(',') || it.is_punct('=')) {
        return find(&|it| tokens[it].is_punct('|'));
    }
    if before.is_none_or(|it| it.is_punct(',') || it.braces().is_some()) && !tokens[at].is_any(&["if", "match", "else"])
    {
        let is_arrow = |it: usize| tokens[it].is_joint('=') && starts_with(&tokens[it + 1..], ">");
        let arrow = find(&|it| is_arrow(it) || tokens[it].is_punct(',') || tokens[it].is_punct(';'))
            .filter(|&it| is_arrow(it))?;
        return find(&|it| it == arrow || tokens[it].is("if"));
    }
    None
}

fn pattern_names(pattern: &[Token], names: &mut Vec<String>) {
    let is_closure = starts_with(pattern, "|");
    for (at, token) in pattern.iter().enumerate() {
        pattern_names(token.children(), names);
        let is_variable = is_variable(pattern, at) || is_closure && is_lone_colon(pattern, at + 1);
        let name = token.name().filter(|name| is_variable && !name.text.starts_with(char::is_uppercase));
        names.extend(name.map(|name| name.text));
    }
}

/// Whether the word at `at` is neither a member, part of a path, a macro, nor a field's name in a struct.
fn is_variable(tokens: &[Token], at: usize) -> bool {
    let after = &tokens[at + 1..];
    let is_macro = starts_with(after, "!") && !starts_with(after, "!=");
    !is_member(&tokens[..at]) && !starts_with(after, ":") && !is_macro
}

fn first_use(tokens: &[Token], name: &str) -> Option<Span> {
    // A `let` hides the name once its value has been worked out.
    let (mut at, mut is_being_hidden) = (0, false);
    while let Some(token) = tokens.get(at) {
        if is_being_hidden && (token.is_punct(';') || token.braces().is_some()) {
            return None;
        }
        if let Some(end) = pattern_end(tokens, at) {
            let mut names = Vec::new();
            pattern_names(&tokens[at..end], &mut names);
            if names.iter().any(|bound| bound == name) {
                if !token.is_any(&["let", "for"]) {
                    return None;
                }
                (at, is_being_hidden) = (end, true);
                continue;
            }
        }
        let is_named_argument = starts_with(&tokens[at + 1..], "=") && at > 0 && tokens[at - 1].is_punct(',');
        if token.word().map(unraw) == Some(name) && is_variable(tokens, at) {
            return (!is_named_argument).then(|| token.span());
        }
        if at > 1 && tokens[at - 2].is_any(&["matches", "assert_matches"]) && tokens[at - 1].is_punct('!') {
            let (mut names, parts) = (Vec::new(), split_expressions(token.children()));
            let pattern = parts.get(1).map_or(&[][..], |arm| arm.split(|it| it.is("if")).next().unwrap_or_default());
            pattern_names(pattern, &mut names);
            if names.iter().any(|bound| bound == name) {
                return first_use(parts[0], name).or_else(|| first_use(&tokens[at + 1..], name));
            }
        }
        let is_macro_input = at > 0 && tokens[at - 1].is_punct('!');
        let found =
            first_use(token.children(), name).or_else(|| formatted(token.children(), name).filter(|_| is_macro_input));
        if found.is_some() {
            return found;
        }
        at += 1;
    }
    None
}

/// The string that has `{name}` or `{name:…}` in it, unless `name = …` follows.
fn formatted(arguments: &[Token], name: &str) -> Option<Span> {
    let captures =
        |text: String| ["}", ":"].iter().any(|end| text.replace("{{", "").contains(&format!("{{{name}{end}")));
    let string = arguments.iter().find(|token| token.string().is_some_and(captures))?;
    (!arguments.iter().any(|token| token.is(name))).then(|| string.span())
}
