//! Waits that stand where no script can be cut. Those that can have left the tokens by now.

use proc_macro2::TokenTree;
use quote::quote;

use super::rewriter::{Replacement, Rewriter, arguments};
use crate::diagnostic::suggest;
use crate::shape::Role;
use crate::tokens::{Tree, name_of};

const OUTSIDE_SCRIPT: &str = "only state code can wait; move this into a `#[label] async fn` or a `#[latent] async fn`";

const INSIDE_EXPRESSION: &str = "a wait cannot stand in a closure, a macro or the middle of an expression, whose progress \
     could not be saved; make it a statement of its own before this one, as in `let value = wait.await;`";

fn starts_with_await(tokens: &[TokenTree]) -> bool {
    matches!(tokens, [dot, keyword, ..] if dot.is_punct('.') && keyword.is("await"))
}

const ONLY_UNTIL: &str = "only `until(condition)` takes `.within(seconds)`";

/// The argument of the `.within(…)` that `tokens` starts with.
fn limit_of(tokens: &[TokenTree]) -> Option<&proc_macro2::Group> {
    let [dot, method, limit, ..] = tokens else { return None };
    limit.parentheses().filter(|_| dot.is_punct('.') && method.is("within"))
}

impl Rewriter<'_> {
    /// `tokens` starts with `sleep`, `until` or `next_update`.
    pub(super) fn misplaced_wait(&mut self, tokens: &[TokenTree]) -> Option<Replacement> {
        let [name, inside, rest @ ..] = tokens else { return None };
        let inside = inside.parentheses().filter(|_| !self.in_async && self.handler.is_some())?;
        let limit = limit_of(rest);
        let length = if limit.is_some() { 5 } else { 2 };
        starts_with_await(&tokens[length..]).then_some(())?;
        let takes =
            |inside: &proc_macro2::Group, count| arguments(&inside.stream()).is_none_or(|all| all.len() == count);
        let message = match name.to_string().as_str() {
            _ if self.script().is_none() => OUTSIDE_SCRIPT,
            "sleep" | "next_update" if limit.is_some() => ONLY_UNTIL,
            "sleep" if !takes(inside, 1) => "`sleep` takes one argument, the seconds",
            "until" if !takes(inside, 1) => "`until` takes one argument, a `bool`",
            "until" if limit.is_some_and(|limit| !takes(limit, 1)) => "`within` takes one argument, the seconds",
            "next_update" if !takes(inside, 0) => "`next_update` takes no argument",
            _ => INSIDE_EXPRESSION,
        };
        Some((length + 2, self.refuse(name.span(), message)))
    }

    /// `tokens` starts with `self`.
    pub(super) fn misplaced_latent_call(&mut self, tokens: &[TokenTree]) -> Option<Replacement> {
        let [_, dot, name, inside, rest @ ..] = tokens else { return None };
        (self.handler.is_some() && dot.is_punct('.') && inside.parentheses().is_some()).then_some(())?;
        self.refuse_latent(name.ident()?, rest).map(|(length, error)| (4 + length, error))
    }

    /// If `name` is a latent function, or is awaited as one: the error for its call, and how much of what follows the call goes with it.
    pub(super) fn refuse_latent(&mut self, name: &proc_macro2::Ident, rest: &[TokenTree]) -> Option<Replacement> {
        if self.class.function_as(name, Role::Latent).is_none() {
            return self.refuse_await(name, rest);
        }
        let limit = if limit_of(rest).is_some() { 3 } else { 0 };
        let (is_awaited, text) = (starts_with_await(&rest[limit..]), name_of(name));
        let message = match self.script() {
            None => format!(
                "`{text}` is latent, so only a label or a latent function can call it; move this call into one, and go there with `restart!(label)`"
            ),
            Some(_) if limit > 0 => format!("{ONLY_UNTIL}; pass the seconds to `{text}`, and limit its waits there"),
            Some(_) if is_awaited => INSIDE_EXPRESSION.to_owned(),
            Some(_) => format!("`{text}` is latent, so its call needs `.await`, as in `self.{text}(…).await`"),
        };
        Some((limit + if is_awaited { 2 } else { 0 }, self.refuse(name.span(), message)))
    }

    /// The same for a name that is no latent function's. The call goes too, or the compiler would report it again.
    fn refuse_await(&mut self, name: &proc_macro2::Ident, rest: &[TokenTree]) -> Option<Replacement> {
        (self.script().is_some() && !self.in_async && starts_with_await(rest)).then_some(())?;
        let (shape, text) = (&self.class.shape, name_of(name));
        let message = match self.class.function(name).map(|function| shape.functions[function].role) {
            Some(Role::Label) => format!("`{text}` is a label, which cannot be called; go to it with `jump!({text})`"),
            Some(_) => format!(
                "`{text}` is not latent, so a script cannot await it; remove `.await`, or make it a `#[latent] async fn`"
            ),
            None => {
                let latent = shape.functions.values().filter(|it| it.role == Role::Latent).map(|it| it.name.as_str());
                let advice =
                    suggest(&text, latent, "declare it as a `#[latent] async fn`, since a script awaits no future");
                format!("`{}` has no latent function `{text}`; {advice}", shape.class().name)
            }
        };
        Some((2, self.refuse(name.span(), message)))
    }

    pub(super) fn other_await(&mut self, tokens: &[TokenTree]) -> Option<Replacement> {
        (self.script().is_some() && !self.in_async && starts_with_await(tokens)).then(|| {
            let message = "a script is not a future, and can only await `sleep(seconds)`, `until(condition)`, `next_update()` \
                           and latent functions of `self`; to wait for something else, test it in an `until`";
            // As an index, the error takes over the type of the whole expression.
            let error = self.refuse(tokens[1].span(), message);
            (2, quote!([#error]))
        })
    }
}
