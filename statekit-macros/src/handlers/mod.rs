//! Rewrites the bodies of handlers, and notes in the shape what they call. Every other token keeps its span.

mod calls;
mod labels;
mod reach;
mod script;

use proc_macro2::{Ident, Span, TokenStream};
use quote::ToTokens;

use crate::errors::{Errors, in_place};
use crate::model::{Class, Handler};
use crate::parse::split_inner_attributes;
use crate::shape::Hook;
use crate::syntax::Wait;
use crate::tokens::{Token, group, is_lone_colon, starts_with, stream};

pub fn rewrite(class: &mut Class, errors: &mut Errors) {
    let mut handlers = std::mem::take(&mut class.own.handlers);
    for handler in &mut handlers {
        let facts = reach::scan(class, handler.syntax.body.children());
        let version = handler.function.and_then(|function| class.shape.blocks[handler.block].version_mut(function));
        if let Some(version) = version {
            (version.escapes, version.calls) = (facts.escapes && handler.receiver.mutable, facts.calls);
            version.gotos = facts.gotos;
        }

        let patterns = handler.syntax.params.iter().map(|param| &param.pattern);
        let variable = patterns.filter_map(|it| variable_named_global(it)).next();
        let variable = variable.or_else(|| variable_named_global(handler.syntax.body.children()));
        if let Some(span) = variable {
            errors.at(span, "in a handler `global` calls a global version, as in `global.f()`; rename this variable");
        }

        let mut rewriter = Rewriter { class, handler, global_is_variable: variable.is_some(), in_async: false };
        handler.rewritten = match &handler.syntax.script {
            Some(block) => Some(script::compile(&mut rewriter, block)),
            None => {
                rewriter.in_async = handler.syntax.qualifiers.iter().any(|qualifier| qualifier.is("async"));
                rewriter.changed(split_inner_attributes(handler.syntax.body.children()).1)
            }
        };
    }
    class.own.handlers = handlers;
}

struct Rewriter<'a> {
    class: &'a mut Class,
    handler: &'a Handler,
    global_is_variable: bool,
    /// Inside a real `async` block or function, where `.await` means what it always does.
    in_async: bool,
}

/// How many tokens to replace, and with what.
type Replacement = (usize, TokenStream);

impl Rewriter<'_> {
    fn rewritten(&mut self, tokens: &[Token]) -> TokenStream {
        self.changed(tokens).unwrap_or_else(|| stream(tokens))
    }

    /// `None` if the tokens stay as they are.
    fn changed(&mut self, tokens: &[Token]) -> Option<TokenStream> {
        let (mut out, mut at) = (None, 0);
        while let Some(token) = tokens.get(at) {
            let Some((length, replacement)) = self.replacement(tokens, at) else {
                if let Some(out) = &mut out {
                    token.to_tokens(out);
                }
                at += 1;
                continue;
            };
            out.get_or_insert_with(|| stream(&tokens[..at])).extend(replacement);
            at += length;
        }
        out
    }

    fn replacement(&mut self, tokens: &[Token], at: usize) -> Option<Replacement> {
        let (before, rest) = tokens.split_at(at);
        match &rest[0] {
            Token::Group(_) if rest[0].braces().is_some() && starts_function(before) => None,
            Token::Group(tree) => {
                let outside = self.in_async;
                self.in_async |=
                    before.iter().rev().take_while(|it| !it.is_punct(';')).take(8).any(|it| it.is("async"));
                let inside = self.changed(&tree.tokens);
                self.in_async = outside;
                Some((1, group(tree.delimiter, rest[0].span(), inside?).into_token_stream()))
            }
            Token::Ident(_, word) => match &**word {
                "self" => self.goto_call(rest),
                "super" | "global" | "jump" | "restart" | "sleep" | "until" if is_member(before) => None,
                "super" => self.inherited_call(rest),
                "global" if !self.global_is_variable => self.inherited_call(rest),
                "jump" | "restart" => self.label_macro(rest),
                "sleep" | "until" => self.misplaced_wait(rest),
                _ => None,
            },
            Token::Punct(_) => self.other_await(rest),
            Token::Literal(_) => None,
        }
    }

    /// `self`, shown in errors at `span`.
    fn this(&self, span: Span) -> Ident {
        Ident::new("self", self.handler.receiver.self_span.located_at(span))
    }

    fn is_label(&self) -> bool {
        self.handler.syntax.script.is_some()
    }

    fn goto_call(&mut self, tokens: &[Token]) -> Option<Replacement> {
        let [this, dot, name, arguments, ..] = tokens else { return None };
        let inside = arguments.parens().filter(|_| dot.is_punct('.') && name.is("goto"))?;
        if let Some(hook) = self.handler.hook().filter(|&hook| hook.is_for_family() || hook == Hook::Changed) {
            let message = format!(
                "`{}` runs in the middle of a transition and cannot make another; call `goto` from `enter` or `exit`",
                hook.name()
            );
            return Some((4, in_place(name.span(), message)));
        }
        if let Some(error) = self.foreign_data(inside) {
            return Some((4, error));
        }
        let (length, target) = self.at_macro(inside)?;
        let rest = self.rewritten(&inside[length..]);
        let arguments = group(proc_macro2::Delimiter::Parenthesis, arguments.span(), code!(#target #rest));
        Some((4, code!(#this #dot #name #arguments)))
    }

    /// Finds data in `goto((Family { .. }, Target))` that the target has no place for.
    fn foreign_data(&self, arguments: &[Token]) -> Option<TokenStream> {
        let parts = crate::tokens::split_expressions(arguments.first()?.parens()?);
        let (target, families) = parts.split_last()?;
        let shape = &self.class.shape;
        let entered = shape.entered(reach::named_state(self.class, target)?.1)?;
        let mut families = families.iter().filter_map(|family| reach::named_state(self.class, family));
        let (span, family) = families.find(|&(_, family)| !shape.is_within(entered, family))?;
        let (entered, family) = (&shape.states[entered].name, &shape.states[family].name);
        Some(in_place(
            span,
            format!(
                "`{entered}` does not extend `{family}`, so it has no place for this data; name the target last, \
                 after its families"
            ),
        ))
    }

    /// A wait that the script has not taken as a statement of its own.
    fn misplaced_wait(&mut self, tokens: &[Token]) -> Option<Replacement> {
        let [name, arguments, dot, keyword, ..] = tokens else { return None };
        let inside = arguments.parens().filter(|_| dot.is_punct('.') && keyword.is("await") && !self.in_async)?;
        let message = if !self.is_label() {
            "only state code can wait; move this into a `#[label] async fn`"
        } else if crate::tokens::split_expressions(inside).len() != 1 {
            if Wait::of(name) == Some(Wait::Sleep) {
                "`sleep` takes one argument, the seconds"
            } else {
                "`until` takes one argument, a `bool`"
            }
        } else {
            "a wait cannot stand in a closure, a `for` loop or an expression, whose progress could not be saved; make \
             it a statement of its own, inside nothing but `if`, `match`, `loop` and `while`"
        };
        Some((4, in_place(name.span(), message)))
    }

    fn other_await(&mut self, tokens: &[Token]) -> Option<Replacement> {
        let [dot, keyword, ..] = tokens else { return None };
        (dot.is_punct('.') && keyword.is("await") && self.is_label() && !self.in_async).then(|| {
            let message = "a label is not a future, and can only await `sleep(seconds)` and `until(condition)`; to \
                           wait for something else, test it in an `until`";
            // As an index, the error takes over the type of the whole expression.
            let error = in_place(keyword.span(), message);
            (2, code!([#error]))
        })
    }
}

/// Whether the braces after `before` are the body of a nested function, in which `self` is not the handler's.
fn starts_function(before: &[Token]) -> bool {
    let start = before.iter().rposition(|token| token.is_punct(';') || token.braces().is_some());
    before[start.map_or(0, |end| end + 1)..].windows(2).any(|pair| pair[0].is("fn") && pair[1].word().is_some())
}

/// Whether the word after `before` is a field, a method, part of a path or a lifetime.
fn is_member(before: &[Token]) -> bool {
    match before {
        [.., first, last] if first.is_joint('.') && last.is_punct('.') => false,
        [.., last] if last.is_punct(':') => !is_lone_colon(before, before.len() - 1),
        [.., last] => last.is_punct('.') || last.is_punct('\''),
        [] => false,
    }
}

fn variable_named_global(tokens: &[Token]) -> Option<Span> {
    tokens.iter().enumerate().find_map(|(at, token)| {
        if !token.is("global") {
            return variable_named_global(token.children());
        }
        let (before, after) = (&tokens[..at], &tokens[at + 1..]);
        let is_binding = before.last().is_some_and(|last| last.is_any(&["let", "mut"]) || last.is_punct('|'));
        let is_field_name = is_lone_colon(tokens, at + 1) && !is_binding;
        let is_item =
            ["::", "!"].iter().any(|next| starts_with(after, next)) || after.first().and_then(Token::parens).is_some();
        (!is_member(before) && !is_field_name && !is_item && !starts_with(after, ".")).then(|| token.span())
    })
}
