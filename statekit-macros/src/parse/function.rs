use proc_macro2::Delimiter;

use super::attributes::split_attributes;
use super::generics::{angle_brackets, generics, split_where};
use super::items::{NotAFunction, Parts};
use super::{Parser, options, split_inner_attributes};
use crate::lists::Listed;
use crate::syntax::{Function, Param, Receiver};
use crate::tokens::{Token, is_lone_colon, reread, split_commas, starts_with};

impl Parser<'_> {
    /// `Ok(None)` if a `cfg` removes it.
    pub(super) fn function(&mut self, parts: &Parts, in_state: bool) -> Result<Option<Function>, NotAFunction> {
        let is_qualifier = |token: &&Token| {
            token.is_any(&["const", "async", "unsafe", "extern"]) || matches!(token, Token::Literal(_))
        };
        let (qualifiers, rest) = parts.rest.split_at(parts.rest.iter().take_while(is_qualifier).count());
        let [keyword, name, rest @ .., body] = rest else { return Err(NotAFunction) };
        let (brackets, [parentheses, rest @ ..]) = angle_brackets(rest) else { return Err(NotAFunction) };
        let is_function = keyword.is("fn") && (body.braces().is_some() || body.is_punct(';'));
        let (true, Some(name), Some(inputs)) = (is_function, name.name(), parentheses.parens()) else {
            return Err(NotAFunction);
        };
        let Some(mut attributes) = self.attributes(parts.attributes) else { return Ok(None) };
        let body = if body.is_punct(';') { self.missing_body(body) } else { body.clone() };
        let (statements, (output, where_clause)) = (body.children(), split_where(rest));

        let inputs = split_commas(inputs);
        let receiver = inputs.first().and_then(|first| receiver(first));
        let params = inputs[usize::from(receiver.is_some())..].iter().filter_map(|input| self.param(input)).list();
        if receiver.as_ref().is_some_and(|receiver| !receiver.mutable) {
            let returns_option = in_state && output.get(2).is_some_and(|first| first.is("Option"));
            self.unmarked_condition(&mut attributes, returns_option);
        }
        // Anywhere else an `async fn` may be just that.
        if in_state && receiver.is_some() && qualifiers.iter().any(|qualifier| qualifier.is("async")) {
            self.unmarked_label(&mut attributes, &name, statements);
        }
        let transition = self.take(&mut attributes, "transition").map(|it| options::transition(&it, self.errors));
        let script = self.take(&mut attributes, "label").map(|label| {
            if let [_, options @ ..] = label.inside.as_slice()
                && !options.is_empty()
            {
                self.errors.over(options, "`#[label]` takes no options; a label is named after its function");
            }
            self.block(split_inner_attributes(statements).1, true)
        });
        Ok(Some(Function {
            attributes,
            visibility: parts.visibility.to_vec(),
            qualifiers: qualifiers.to_vec(),
            keyword: keyword.clone(),
            name,
            written_generics: brackets.to_vec(),
            generics: generics(brackets, &[]).params,
            parentheses: parentheses.clone(),
            receiver,
            params,
            output: output.to_vec(),
            where_clause: where_clause.to_vec(),
            body,
            transition,
            script,
        }))
    }

    fn missing_body(&mut self, semicolon: &Token) -> Token {
        let message = "a function needs a body here, in an abstract state too; write `{}`, or `{ unreachable!() }`";
        self.errors.at(semicolon.span(), message);
        Token::group(Delimiter::Brace, semicolon.span(), reread(code!(#![allow(unused)] ::core::unreachable!())))
    }

    fn param(&mut self, input: &[Token]) -> Option<Param> {
        let (attributes, input) = split_attributes(input);
        let mut pattern = Vec::new();
        for attribute in &self.attributes(attributes)? {
            pattern.extend_from_slice(&attribute.written);
        }
        let colon = (0..input.len()).find(|&at| is_lone_colon(input, at)).unwrap_or(input.len());
        pattern.extend_from_slice(&input[..colon]);
        Some(Param { pattern, ty: input.get(colon + 1..).unwrap_or_default().to_vec() })
    }
}

/// `&self`, `&'a mut self`, `self: &mut Self` and the like.
fn receiver(written: &[Token]) -> Option<Receiver> {
    let input = split_attributes(written).1;
    let (keyword, reference) = match input {
        [reference @ .., keyword] if keyword.is("self") => (keyword, reference),
        [keyword, _, reference @ .., ty] if keyword.is("self") && ty.is("Self") => (keyword, reference),
        _ => return None,
    };
    let [ampersand, rest @ ..] = reference else { return None };
    let (lifetime, rest) = rest.split_at_checked(if starts_with(rest, "'") { 2 } else { 0 })?;
    let mutable = matches!(rest, [only] if only.is("mut"));
    (ampersand.is_punct('&') && (mutable || rest.is_empty())).then(|| Receiver {
        written: written.to_vec(),
        mutable,
        lifetime: lifetime.to_vec(),
        self_span: keyword.span(),
    })
}
