//! `goto`, and `jump!`, `restart!` and `at!`, which name labels.

use proc_macro2::{Delimiter, Group, Ident, Literal, Span, TokenStream, TokenTree};
use quote::{quote, quote_spanned};
use syn::Expr;
use syn::spanned::Spanned;

use super::rewriter::{Mistake, Replacement, Rewriter, arguments, if_users_own};
use crate::analyze::{Handler, named_state, out_of_reach};
use crate::diagnostic::suggest;
use crate::shape::{Line, Role, StateKey};
use crate::tokens::{Tree, group, local, name_of, number, script_loop, trees};

impl Rewriter<'_> {
    pub(super) fn goto_call(&mut self, tokens: &[TokenTree]) -> Option<Replacement> {
        let [this, dot, name, inside, ..] = tokens else { return None };
        let inside = inside
            .parentheses()
            .filter(|_| dot.is_punct('.') && name.ident().is_some_and(|it| self.class.takes_target(it)))?;
        if let Some(hook) = self.handler?.hook().filter(|hook| hook.is_locked) {
            let message = format!(
                "`{}` runs in the middle of a transition and cannot make another; call `goto` from `enter` or `exit`",
                hook.name
            );
            return Some((4, self.refuse(name.span(), message)));
        }
        let written = trees(inside.stream());
        let class = self.class;
        let has_regions = !self.class.shape.regions.is_empty();
        let target = has_regions.then(|| named_state(class, arguments(&inside.stream())?.first()?)).flatten();
        let mistake = target.and_then(|it| {
            Some((it.span, out_of_reach(&class.shape, class.home(self.handler?), it.key, !name.is("goto"))?))
        });
        if let Some((span, message)) = mistake {
            return Some((4, self.refuse(span, message)));
        }
        if let Some(error) = self.foreign_data(written.first()?) {
            return Some((4, error));
        }
        let line = class.shape.line_of_home(class.home(self.handler?));
        if line == Line::MAIN || !name.is("goto") {
            return None;
        }
        let passed = self.rewritten(&written);
        let inside = group(Delimiter::Parenthesis, inside.span(), self.written_in(line, passed));
        Some((4, quote!(#this #dot #name #inside)))
    }

    /// Marks the target of a `goto` with the region that it is written in, which may have closed by the time it runs.
    fn written_in(&self, line: Line, passed: TokenStream) -> TokenStream {
        let all = arguments(&passed);
        let Some((target, rest)) = all.as_ref().and_then(|all| all.split_first()) else { return passed };
        let private = self.class.private();
        let span = Span::call_site().located_at(target.span());
        quote_spanned!(span=> #private::engine::written_in::<#line, _>(#target) #(, #rest)*)
    }

    /// Finds data in `goto((Family { .. }, Target))` that the target has no place for.
    fn foreign_data(&mut self, target: &TokenTree) -> Option<TokenStream> {
        let class = self.class;
        let parts = arguments(&target.parentheses()?.stream())?;
        let (target, families) = parts.split_last()?;
        let entered = class.shape.entered(named_state(class, target)?.key)?;
        let mut families = families.iter().filter_map(|family| named_state(class, family));
        let family = families.find(|family| !class.shape.is_inside(entered, family.key))?;
        let entered = &class.shape.states[entered].name;
        let name = &class.shape.states[family.key].name;
        let message = format!(
            "`{entered}` does not extend `{name}`, so it has no place for this data; name the target last, after its families"
        );
        Some(self.refuse(family.span, message))
    }

    /// `jump!` or `restart!`.
    pub(super) fn label_macro(
        &mut self,
        handler: &Handler,
        name: &Ident,
        input: &Group,
    ) -> Result<TokenStream, Mistake> {
        let misplaced = match self.script().filter(|_| name == "jump") {
            None if name == "jump" => Some("from a function, use `restart!(label)` or `self.goto(at!(State, label))`"),
            Some(Role::Latent) => Some(
                "from a latent function, return a value that tells the label where to go, or use `restart!(label)`",
            ),
            _ => None,
        };
        if let Some(advice) = misplaced {
            return Err((name.span(), format!("`jump!` is for labels; {advice}")));
        }
        let [TokenTree::Ident(label)] = &trees(input.stream())[..] else {
            return Err((input.span(), format!("name one label here, as in `{name}!(rest)`{}", if_users_own(name))));
        };
        let home = self.class.home(handler);
        let label = self.label(label, home)?;
        if name == "jump" {
            let run = local("run");
            let script = script_loop();
            return Ok(quote!({ #run.jump(#label); break #script; }));
        }
        let private = self.class.private();
        let this = handler.receiver.this(name.span());
        let line = self.class.shape.line_of_home(home);
        Ok(quote!(#private::script::restart(#this, #line, #label)))
    }

    pub(super) fn at_macro(&mut self, name: &Ident, input: &Group) -> Result<TokenStream, Mistake> {
        let class = self.class;
        let malformed = || {
            let form = "write this like `at!(Patrol, rest)`: a target, then one of its labels";
            (name.span(), format!("{form}{}", if_users_own(name)))
        };
        let mut tokens = trees(input.stream());
        tokens.pop_if(|last| last.is_punct(','));
        let [target @ .., comma, TokenTree::Ident(label)] = &tokens[..] else { return Err(malformed()) };
        let target = self.rewritten(target);
        let written: Option<Vec<Expr>> = arguments(&target);
        if !comma.is_punct(',') || written.as_ref().is_some_and(|all| all.len() != 1) {
            return Err(malformed());
        }
        let named = written.and_then(|all| named_state(class, &all[0]));
        let state = named.as_ref().and_then(|named| class.shape.surely_entered(named.key));
        let label = match self.label(label, state) {
            // Every state can be entered at its start, whether it has code or not.
            Err(_) if label == "begin" => number(0),
            Err((span, message)) if named.is_none() => return Err((span, message + &if_users_own(name))),
            found => found?,
        };
        let private = class.private();
        Ok(quote!(#private::engine::at(#target, #label)))
    }

    /// The number of a label. Where the state is known, it must have that label.
    fn label(&mut self, name: &Ident, state: Option<StateKey>) -> Result<Literal, Mistake> {
        let class = self.class;
        let shape = &class.shape;
        let is_found = |function| {
            let has = |state| class.lookup.first(shape, state, function).is_some();
            // An abstract state may leave a label to the states that extend it.
            let members = |family| shape.concrete().filter(move |&member| shape.is_within(member, family));
            state.is_none_or(|state| has(state) || shape.states[state].is_abstract && members(state).all(has))
        };
        if let Some(function) = class.function_as(name, Role::Label).filter(|&function| is_found(function)) {
            self.found.labels.insert(function);
            return Ok(number(shape.label_number(function).unwrap_or(0)));
        }
        if class.handlers.values().any(|handler| handler.clashes && handler.syntax.signature.ident == *name) {
            return Ok(number(0));
        }
        let text = name_of(name);
        let labels = shape.functions.iter().filter(|&(id, function)| function.role == Role::Label && is_found(id));
        let advice = suggest(
            &text,
            labels.map(|(_, label)| label.name.as_str()),
            &format!("declare it with `#[label] async fn {text}`"),
        );
        let owner = state.map_or(&shape.class().name, |state| &shape.states[state].name);
        Err((name.span(), format!("`{owner}` has no label `{text}`; {advice}")))
    }
}
