//! `jump!`, `restart!` and `at!`, which name labels.

use proc_macro2::{Literal, TokenStream};

use super::{Replacement, Rewriter, reach};
use crate::errors::{in_place, suggest};
use crate::paths::{local, number, script_loop};
use crate::shape::StateKey;
use crate::tokens::{Token, split_expressions};

impl Rewriter<'_> {
    /// A class with no labels leaves these names to the user's own macros.
    fn invocation<'t>(&self, tokens: &'t [Token]) -> Option<(&'t Token, &'t Token)> {
        let [name, bang, inside @ Token::Group(_), ..] = tokens else { return None };
        (bang.is_punct('!') && !self.class.shape.labels.is_empty()).then_some((name, inside))
    }

    pub(super) fn label_macro(&mut self, tokens: &[Token]) -> Option<Replacement> {
        let (name, inside) = self.invocation(tokens)?;
        if name.is("jump") && !self.is_label() {
            let message =
                "`jump!` is for labels; from a function, use `restart!(label)` or `self.goto(at!(State, label))`";
            return Some((3, in_place(name.span(), message)));
        }
        let state = self.class.shape.blocks[self.handler.block].state;
        let expression = self.label(inside.children(), inside, state).map(|label| {
            if name.is("jump") {
                let (run, script) = (local("run"), script_loop());
                code!({ #run.jump(#label); break #script; })
            } else {
                let (private, this) = (self.class.private(), self.this(name.span()));
                code!(#private::restart(#this, #label))
            }
        });
        Some((3, expression.unwrap_or_else(|error| error)))
    }

    /// `at!(target, label)` at the start of `goto`'s arguments.
    pub(super) fn at_macro(&mut self, arguments: &[Token]) -> Option<Replacement> {
        let (name, inside) = self.invocation(arguments).filter(|(name, _)| name.is("at"))?;
        let &[target, label] = split_expressions(inside.children()).as_slice() else {
            return Some((
                3,
                in_place(name.span(), "write this like `at!(Patrol, rest)`: a target, then one of its labels"),
            ));
        };
        let state = reach::named_state(self.class, target).and_then(|(_, state)| self.class.shape.entered(state));
        let (private, target) = (self.class.private(), self.rewritten(target));
        Some((
            3,
            self.label(label, inside, state).map_or_else(|error| error, |label| code!(#private::At(#target, #label))),
        ))
    }

    /// The number of the label that `tokens` names. Where the state is known, it must have that label.
    fn label(&self, tokens: &[Token], brackets: &Token, state: Option<StateKey>) -> Result<Literal, TokenStream> {
        let (shape, lookup) = (&self.class.shape, &self.class.lookup);
        let name = if let [only] = tokens { only.name() } else { None };
        let name = name.ok_or_else(|| in_place(brackets.span(), "name one label here, as in `jump!(rest)`"))?;
        let is_found = |function| {
            let has = |state| lookup.first(shape, state, function).is_some();
            // An abstract state may leave a label to the states that extend it.
            let members = |family| shape.concrete().into_iter().filter(move |&member| shape.is_within(member, family));
            state.is_none_or(|state| has(state) || shape.states[state].is_abstract && members(state).all(has))
        };
        let labels =
            || shape.functions.iter().enumerate().filter(|&(id, function)| function.label.is_some() && is_found(id));
        let function = self.class.names.functions.get(&name.text).filter(|&&function| is_found(function));
        function.and_then(|&function| shape.functions[function].label).map(number).ok_or_else(|| {
            let declare = format!("declare it with `#[label] async fn {}`", name.text);
            let advice = suggest(&name.text, &mut labels().map(|(_, label)| label.name.as_str()), &declare);
            let owner = state.map_or(&shape.class().name, |state| &shape.states[state].name);
            in_place(name.span(), format!("`{owner}` has no label `{}`; {advice}", name.text))
        })
    }
}
