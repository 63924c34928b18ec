//! Splits a label into statements, as far down as a wait may stand.

use super::Parser;
use super::attributes::split_attributes;
use super::items::next_item;
use crate::syntax::{Block, Statement, StatementKind, Tokens, Wait};
use crate::tokens::{Token, block_after_head, split_expressions, starts_with};

impl Parser<'_> {
    /// Where waits are not allowed they are left as tokens, and reported when those are rewritten.
    pub(super) fn block(&mut self, mut tokens: &[Token], may_wait: bool) -> Block {
        let mut statements = Vec::new();
        while let [first, rest @ ..] = tokens {
            if first.is_punct(';') {
                tokens = rest;
                continue;
            }
            let (attributes, rest) = split_attributes(tokens);
            let (length, kind) = self.statement(rest, may_wait);
            let written = tokens[..attributes.len() + length].to_vec();
            tokens = &tokens[written.len()..];
            let waits = matches!(kind, StatementKind::Wait(..)) || kind.blocks().iter().any(|block| block.has_wait());
            if self.attributes(attributes).is_some() {
                statements.push(Statement { written, waits, kind });
            }
        }
        Block { statements }
    }

    /// The first statement, and its length without the `;`.
    fn statement(&mut self, tokens: &[Token], may_wait: bool) -> (usize, StatementKind) {
        if is_item(tokens) {
            return (next_item(&mut { tokens }).map_or(0, |item| item.written.len()), StatementKind::Item);
        }
        if let Some(found) = self.compound(tokens, may_wait) {
            return found;
        }
        let length = braced_macro(tokens).or_else(|| tokens.iter().position(|token| token.is_punct(';')));
        let statement = &tokens[..length.unwrap_or(tokens.len())];
        let kind = match statement {
            [keyword, ..] if keyword.is("let") => StatementKind::Let,
            [name, argument, dot, keyword] if may_wait && dot.is_punct('.') && keyword.is("await") => {
                let wait =
                    Wait::of(name).filter(|_| argument.parens().is_some_and(|it| split_expressions(it).len() == 1));
                wait.map_or(StatementKind::Expression, |wait| StatementKind::Wait(wait, argument.clone()))
            }
            _ => StatementKind::Expression,
        };
        (statement.len(), kind)
    }

    /// A statement that ends with a block and so needs no `;`.
    fn compound(&mut self, tokens: &[Token], may_wait: bool) -> Option<(usize, StatementKind)> {
        let length = compound_length(tokens)?;
        let (label, rest) = split_label(&tokens[..length]);
        let (body, head) = rest.split_last()?;
        let kind = match head.first().and_then(Token::word) {
            Some("if") => {
                let (mut arms, mut rest) = (Vec::new(), rest);
                while let Some(end) = branch_end(rest) {
                    arms.push((rest[..end].to_vec(), self.block(rest[end].children(), may_wait)));
                    rest = &rest[end + 1..];
                }
                StatementKind::If(arms)
            }
            Some("match") => StatementKind::Match(head.to_vec(), self.arms(body.children(), may_wait)),
            Some("const") => StatementKind::Expression,
            keyword => {
                let may_wait = may_wait && !matches!(keyword, Some("for" | "unsafe"));
                StatementKind::Loop(label.to_vec(), head.to_vec(), self.block(body.children(), may_wait))
            }
        };
        Some((length, kind))
    }

    fn arms(&mut self, mut tokens: &[Token], may_wait: bool) -> Vec<(Tokens, Block)> {
        let mut arms = Vec::new();
        while let Some(arrow) = tokens.windows(2).position(|pair| pair[0].is_joint('=') && pair[1].is_punct('>')) {
            let (head, rest) = tokens.split_at(arrow + 2);
            let length = compound_length(rest).or_else(|| Some(split_expressions(rest).first()?.len())).unwrap_or(0);
            let (body, rest) = rest.split_at(length);
            tokens = &rest[usize::from(starts_with(rest, ","))..];
            let body = if let [only] = body { only.braces().unwrap_or(body) } else { body };
            let body = self.block(body, may_wait);
            if self.attributes(split_attributes(head).0).is_some() {
                arms.push((head.to_vec(), body));
            }
        }
        arms
    }
}

fn is_item(tokens: &[Token]) -> bool {
    match tokens {
        [keyword, next, ..] if keyword.is_any(&["const", "unsafe", "async"]) => {
            next.word().is_some_and(|word| word != "move")
        }
        [keyword, ..] => keyword.is_any(&[
            "use",
            "static",
            "fn",
            "struct",
            "enum",
            "impl",
            "trait",
            "type",
            "mod",
            "pub",
            "extern",
            "macro_rules",
        ]),
        [] => false,
    }
}

fn split_label(tokens: &[Token]) -> (&[Token], &[Token]) {
    tokens.split_at(if starts_with(tokens, "'") && tokens.len() > 3 { 3 } else { 0 })
}

/// The index of the block of the `if`, `else if` or `else` that `tokens` starts with.
fn branch_end(tokens: &[Token]) -> Option<usize> {
    match tokens {
        [keyword, block, ..] if keyword.is("else") && block.braces().is_some() => Some(1),
        [keyword, rest @ ..] if keyword.is("else") => Some(block_after_head(rest)? + 1),
        _ => block_after_head(tokens),
    }
}

fn compound_length(tokens: &[Token]) -> Option<usize> {
    let (label, rest) = split_label(tokens);
    let first = rest.first()?;
    let mut length = 1 + match first.word() {
        None => first.braces().map(|_| 0)?,
        Some("if" | "match" | "while" | "for" | "loop" | "unsafe" | "const") => block_after_head(rest)?,
        Some(_) => return None,
    };
    while first.is("if") && rest.get(length).is_some_and(|next| next.is("else")) {
        length += branch_end(&rest[length..])? + 1;
    }
    (!goes_on(&rest[length..])).then_some(label.len() + length)
}

/// The length of `path! { … }`.
fn braced_macro(tokens: &[Token]) -> Option<usize> {
    let path = tokens.iter().take_while(|token| token.name().is_some() || token.is_punct(':')).count();
    let [bang, body, rest @ ..] = &tokens[path..] else { return None };
    (path > 0 && bang.is_punct('!') && body.braces().is_some() && !goes_on(rest)).then_some(path + 2)
}

/// Whether what follows a block makes it the start of a longer expression.
fn goes_on(rest: &[Token]) -> bool {
    starts_with(rest, ".") || starts_with(rest, "?")
}
