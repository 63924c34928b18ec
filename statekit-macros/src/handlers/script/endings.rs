//! Decides where a script tests whether a transition has ended it.
//!
//! A test reads `self`, so it cannot stand while a local holds `self` mutably borrowed. Types are unknown here. To
//! guess a borrow wrongly would let code run on after a transition, while to miss one is only a compile error, so it
//! takes evidence to put a test off.

use proc_macro2::Delimiter;

use super::locals::bound_by;
use crate::handlers::reach::scan;
use crate::model::Class;
use crate::syntax::Statement;
use crate::tokens::{Token, contains, is_lone_colon, mentions, starts_with, unraw};

/// A test that is due, with the names whose last use it has to wait for.
#[derive(Default)]
pub struct Pending(Option<Vec<String>>);

impl Pending {
    /// At the start of a block whose head may have made a transition. `declaration` has what the head binds from.
    pub fn after_head(class: &Class, head: &[Token], declaration: &[Token], block: &[Statement]) -> Self {
        let names = bound_by(head);
        let last_use = block.iter().rposition(|it| names.iter().any(|name| mentions(&it.written, name)));
        // Until `self` is named again, the block is merely the rest of the statement that made the transition.
        let leaves_self_alone =
            block[..last_use.map_or(0, |last| last + 1)].iter().all(|it| !mentions(&it.written, "self"));
        Self(Some(if leaves_self_alone || holds_borrow(class, declaration, block) { names } else { Vec::new() }))
    }

    pub fn set(&mut self) {
        self.0.get_or_insert_default();
    }

    /// Takes note of a `let`, which may borrow from `self` or from a local that does.
    pub fn declare(&mut self, class: &Class, declaration: &[Token], rest: &[Statement]) {
        if let Some(names) = &mut self.0
            && (names.iter().any(|name| mentions(declaration, name)) || holds_borrow(class, declaration, rest))
        {
            names.extend(bound_by(declaration));
        }
    }

    /// Whether to test now, with these statements still to come.
    pub fn take(&mut self, rest: &[Statement]) -> bool {
        let is_used = |name: &String| rest.iter().any(|later| mentions(&later.written, name));
        self.0.take_if(|names| !names.iter().any(is_used)).is_some()
    }
}

/// Whether the body of a `for` loop may test. Its iterator lives throughout, and holds `self` if the body does not.
pub fn can_test_inside(head: &[Token], body: &[Statement]) -> bool {
    !head.first().is_some_and(|keyword| keyword.is("for")) || body.iter().any(|it| mentions(&it.written, "self"))
}

fn holds_borrow(class: &Class, declaration: &[Token], uses: &[Statement]) -> bool {
    let equals =
        declaration.iter().position(|it| it.is_punct('=')).filter(|_| declaration.iter().any(|it| it.is("let")));
    let (binding, value) = declaration.split_at(equals.unwrap_or(0));
    let ty = (0..binding.len()).find(|&at| is_lone_colon(binding, at)).map_or(&[][..], |colon| &binding[colon..]);
    let is_written_through = |name: &String| uses.iter().any(|statement| writes_through(&statement.written, name));
    let is_lazy = |token: &Token| token.is_any(&["map", "filter", "filter_map", "flat_map", "from_fn", "repeat_with"]);
    let last_call = value.iter().rev().find(|token| token.word().is_some());
    contains(ty, &|token| token.is_punct('&') || token.is_punct('\''))
        || lends_self(class, value)
        || (starts_with(value, "=|") || value.get(1).is_some_and(|it| it.is("move")) || last_call.is_some_and(is_lazy))
        || !contains(binding, &|token| token.is("mut")) && bound_by(declaration).iter().any(is_written_through)
}

/// Finds `self` alone, `&mut *self`, and a method of `self` that returns a borrow by its name or its signature.
fn lends_self(class: &Class, value: &[Token]) -> bool {
    let returns_borrow = |word: &str| {
        let function = class.names.functions.get(unraw(word));
        let signature = function.map(|&function| &class.shape.functions[function].signature);
        let result = signature.and_then(|signature| signature.types.last());
        result.map_or(word.ends_with("_mut"), |ty| ["&", "<>", "<,"].iter().any(|sign| ty.contains(sign)))
    };
    value.iter().enumerate().any(|(at, token)| match &value[at + 1..] {
        _ if !token.is("self") => false,
        [dot, method, arguments, ..] if dot.is_punct('.') => {
            arguments.parens().is_some() && method.word().is_some_and(returns_borrow)
        }
        rest => !starts_with(rest, "."),
    })
}

/// Of the standard collections.
const CHANGING_METHODS: &[&str] =
    &["push", "push_back", "push_front", "push_str", "pop", "insert", "remove", "clear", "extend", "retain", "sort"];

/// Finds `*name = …`, `name.field += …`, `name.push(…)` and the like, which a variable that is not `mut` allows only
/// as a borrow.
fn writes_through(tokens: &[Token], name: &str) -> bool {
    tokens.iter().enumerate().any(|(at, token)| {
        if !token.is(name) || crate::handlers::is_member(&tokens[..at]) {
            return writes_through(token.children(), name);
        }
        let is_place =
            |it: &&Token| it.is_punct('.') || it.punct().is_none() && it.parens().is_none() && it.braces().is_none();
        let path = tokens[at + 1..].iter().take_while(is_place).count();
        let rest = &tokens[at + 1 + path..];
        let assigns = ["=", "+=", "-=", "*=", "/=", "%=", "|=", "&=", "^="].iter().any(|sign| starts_with(rest, sign));
        let is_other = starts_with(rest, "==") || starts_with(rest, "=>");
        let method = tokens[at + path].word().filter(|_| path > 0 && rest.first().and_then(Token::parens).is_some());
        assigns && !is_other && (path > 0 || at > 0 && tokens[at - 1].is_punct('*'))
            || method.is_some_and(|method| method.ends_with("_mut") || CHANGING_METHODS.contains(&method))
    })
}

/// Adds `test` after the statements that need one inside the blocks of an expression, as in `let x = if c { … };`.
pub fn with_tests(class: &Class, tokens: &[Token], test: &[Token]) -> Vec<Token> {
    let mut out = Vec::new();
    // A `return` in a closure, an `async` block or a function would not end the script.
    let (mut is_apart, mut start) = (false, 0);
    for (at, token) in tokens.iter().enumerate() {
        let before = at.checked_sub(1).map(|before| &tokens[before]);
        let opens_closure = token.is_punct('|')
            && before.is_none_or(|it| it.is("move") || it.punct().is_some_and(|punct| !"|?".contains(punct)));
        is_apart |= opens_closure || token.is_any(&["async", "fn", "impl", "const", "macro_rules"]);
        let block = token
            .braces()
            .filter(|it| !is_apart && !before.is_some_and(|it| it.is_punct('!')) && scan(class, it).may_end_code());
        out.push(block.map_or_else(
            || token.clone(),
            |it| Token::group(Delimiter::Brace, token.span(), with_tests(class, it, test)),
        ));
        if token.is_punct(';') {
            let statement = &tokens[start..at];
            let holds_self =
                statement.first().is_some_and(|first| first.is("let")) && holds_borrow(class, statement, &[]);
            if !is_apart && !holds_self && scan(class, statement).may_end_code() {
                out.extend_from_slice(test);
            }
            (is_apart, start) = (false, at + 1);
        }
    }
    out
}
