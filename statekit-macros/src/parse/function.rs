use super::attributes::split_attributes;
use super::generics::{angle_brackets, generics, split_where};
use super::items::{NotAFunction, Parts};
use super::{Parser, options, split_inner_attributes};
use crate::lists::Listed;
use crate::syntax::{Function, Param, Receiver};
use crate::tokens::{Token, is_lone_colon, split_commas, starts_with};

impl Parser<'_> {
    /// `Ok(None)` if a `cfg` removes it.
    pub(super) fn function(&mut self, parts: &Parts) -> Result<Option<Function>, NotAFunction> {
        let is_qualifier = |token: &&Token| {
            token.is_any(&["const", "async", "unsafe", "extern"]) || matches!(token, Token::Literal(_))
        };
        let (qualifiers, rest) = parts.rest.split_at(parts.rest.iter().take_while(is_qualifier).count());
        let [keyword, name, rest @ .., body] = rest else { return Err(NotAFunction) };
        let (brackets, [parentheses, rest @ ..]) = angle_brackets(rest) else { return Err(NotAFunction) };
        let (true, Some(name), Some(inputs), Some(statements)) =
            (keyword.is("fn"), name.name(), parentheses.parens(), body.braces())
        else {
            return Err(NotAFunction);
        };
        let Some(mut attributes) = self.attributes(parts.attributes) else { return Ok(None) };

        let inputs = split_commas(inputs);
        let receiver = inputs.first().and_then(|first| receiver(first));
        let params = inputs[usize::from(receiver.is_some())..].iter().filter_map(|input| self.param(input)).list();
        let transition = self.take(&mut attributes, "transition").map(|it| options::transition(&it, self.errors));
        let script = self.take(&mut attributes, "label").map(|label| {
            if let [_, options @ ..] = label.inside.as_slice()
                && !options.is_empty()
            {
                self.errors.over(options, "`#[label]` takes no options; a label is named after its function");
            }
            self.block(split_inner_attributes(statements).1, true)
        });
        let (output, where_clause) = split_where(rest);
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
            body: body.clone(),
            transition,
            script,
        }))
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
