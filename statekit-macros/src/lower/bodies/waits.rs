//! Waits that stand where no script can be cut. Those that can have left the tokens by now.

use proc_macro2::{Group, Ident, TokenTree};
use quote::quote;

use super::rewriter::{Replacement, Rewriter, arguments, if_users_own};
use crate::diagnostic::suggest;
use crate::shape::Role;
use crate::tokens::{Tree, name_of, trees};

const OUTSIDE_SCRIPT: &str = "only state code can wait; move this into a `#[label] async fn` or a `#[latent] async fn`";

const INSIDE_EXPRESSION: &str = "a wait cannot stand in a closure, a macro or the middle of an expression, whose progress \
     could not be saved; make it a statement of its own before this one, as in `let value = wait.await;`";

fn starts_with_await(tokens: &[TokenTree]) -> bool {
    matches!(tokens, [dot, keyword, ..] if dot.is_punct('.') && keyword.is("await"))
}

/// The `.within(…)` and `.unless(…)` that follow a wait.
#[derive(Default)]
struct Limits<'t> {
    within: Vec<&'t Group>,
    unless: Vec<&'t Group>,
}

impl<'t> Limits<'t> {
    fn of(mut tokens: &'t [TokenTree]) -> Self {
        let mut limits = Self::default();
        while let [dot, method, TokenTree::Group(argument), rest @ ..] = tokens
            && dot.is_punct('.')
            && method.is_any(&["within", "unless"])
        {
            if method.is("within") { &mut limits.within } else { &mut limits.unless }.push(argument);
            tokens = rest;
        }
        limits
    }

    /// How many tokens they are.
    fn length(&self) -> usize {
        3 * (self.within.len() + self.unless.len())
    }

    fn mistake(&self, is_call: bool) -> Option<&'static str> {
        Some(if !is_call && !self.unless.is_empty() {
            "only a latent call takes `.unless(condition)`; move this wait into a `#[latent]` function, or use one `until`"
        } else if self.within.len() > 1 {
            "a wait takes one `.within(seconds)`; keep the shortest"
        } else if self.within.iter().any(|argument| !takes(argument, 1)) {
            "`within` takes one argument, the seconds"
        } else if self.unless.iter().any(|argument| !takes(argument, 1)) {
            "`unless` takes one argument, a `bool`"
        } else {
            return None;
        })
    }
}

fn takes(inside: &Group, count: usize) -> bool {
    arguments(&inside.stream()).is_none_or(|all| all.len() == count)
}

impl Rewriter<'_> {
    /// `tokens` starts with `sleep`, `until` or `next_update`.
    pub(super) fn misplaced_wait(&mut self, tokens: &[TokenTree]) -> Option<Replacement> {
        let [name, inside, rest @ ..] = tokens else { return None };
        let inside = inside.parentheses().filter(|_| !self.in_async && self.handler.is_some())?;
        let limits = Limits::of(rest);
        starts_with_await(&rest[limits.length()..]).then_some(())?;
        let message = match name.to_string().as_str() {
            _ if self.script().is_none() => OUTSIDE_SCRIPT,
            "sleep" | "next_update" if !limits.within.is_empty() => {
                "only `until(condition)`, `called!(event)` and a latent call take `.within(seconds)`"
            }
            "sleep" if !takes(inside, 1) => "`sleep` takes one argument, the seconds",
            "until" if !takes(inside, 1) => "`until` takes one argument, a `bool`",
            "next_update" if !takes(inside, 0) => "`next_update` takes no argument",
            _ => limits.mistake(false).unwrap_or(INSIDE_EXPRESSION),
        };
        Some((limits.length() + 4, self.refuse(name.span(), message)))
    }

    /// `rest` follows a `called!`.
    pub(super) fn misplaced_event(&mut self, name: &Ident, input: &Group, rest: &[TokenTree]) -> Replacement {
        let limits = Limits::of(rest);
        let is_awaited = starts_with_await(&rest[limits.length()..]);
        let event = match &trees(input.stream())[..] {
            [TokenTree::Ident(function)] => {
                self.marked(name, function, "event", &|id| self.class.shape.event_number(id))
            }
            _ => Err((input.span(), format!("name one `#[event]` function here{}", if_users_own(name)))),
        };
        let misplaced = match self.script() {
            None => OUTSIDE_SCRIPT,
            Some(_) if !is_awaited => "`called!` is a wait, so it needs `.await`, as in `called!(anim_end).await;`",
            Some(_) => limits.mistake(false).unwrap_or(INSIDE_EXPRESSION),
        };
        let (span, message) = event.err().unwrap_or_else(|| (name.span(), misplaced.to_owned()));
        (3 + limits.length() + if is_awaited { 2 } else { 0 }, self.refuse(span, message))
    }

    /// `tokens` starts with `self`.
    pub(super) fn misplaced_latent_call(&mut self, tokens: &[TokenTree]) -> Option<Replacement> {
        let [_, dot, name, inside, rest @ ..] = tokens else { return None };
        (self.handler.is_some() && dot.is_punct('.') && inside.parentheses().is_some()).then_some(())?;
        self.refuse_latent(name.ident()?, rest).map(|(length, error)| (4 + length, error))
    }

    /// If `name` is a latent function, or is awaited as one: the error for its call, and how much of what follows the call goes with it.
    pub(super) fn refuse_latent(&mut self, name: &Ident, rest: &[TokenTree]) -> Option<Replacement> {
        if self.class.function_as(name, Role::Latent).is_none() {
            return self.refuse_await(name, rest);
        }
        let limits = Limits::of(rest);
        let limit = limits.length();
        let is_awaited = starts_with_await(&rest[limit..]);
        let text = name_of(name);
        let message = match self.script() {
            None => format!(
                "`{text}` is latent, so only a label or a latent function can call it; move this call into one, and go there with `restart!(label)`"
            ),
            Some(_) if is_awaited => limits.mistake(true).unwrap_or(INSIDE_EXPRESSION).to_owned(),
            Some(_) => format!("`{text}` is latent, so its call needs `.await`, as in `self.{text}(…).await`"),
        };
        Some((limit + if is_awaited { 2 } else { 0 }, self.refuse(name.span(), message)))
    }

    /// The same for a name that is no latent function's. The call goes too, or the compiler would report it again.
    fn refuse_await(&mut self, name: &Ident, rest: &[TokenTree]) -> Option<Replacement> {
        let limit = Limits::of(rest).length();
        (self.script().is_some() && !self.in_async && starts_with_await(&rest[limit..])).then_some(())?;
        let shape = &self.class.shape;
        let text = name_of(name);
        let message = match self.class.function(name).map(|function| shape.functions[function].role) {
            Some(Role::Label) => format!("`{text}` is a label, which cannot be called; go to it with `jump!({text})`"),
            Some(_) if self.class.function(name).is_some_and(|it| shape.functions[it].signature.is_async) => format!(
                "`{text}` gives a real future, which a script cannot await; make it `#[latent]`, or await it from \
                 outside the class"
            ),
            Some(_) => format!(
                "`{text}` is not latent, so a script cannot await it; remove `.await`, or make it a `#[latent] async fn`"
            ),
            None if text == "push_state" && shape.stack == 0 => shape.lacks_stack(),
            None if ["pop_state", "replace_state"].contains(&text.as_str()) && shape.stack > 0 => {
                format!("`{text}` leaves this state and ends its code, so there is nothing to await; remove `.await`")
            }
            None => {
                let latent = shape.functions.values().filter(|it| it.role == Role::Latent).map(|it| it.name.as_str());
                let advice =
                    suggest(&text, latent, "declare it as a `#[latent] async fn`, since a script awaits no future");
                format!("`{}` has no latent function `{text}`; {advice}", shape.class().name)
            }
        };
        Some((limit + 2, self.refuse(name.span(), message)))
    }

    pub(super) fn other_await(&mut self, tokens: &[TokenTree]) -> Option<Replacement> {
        (self.script().is_some() && !self.in_async && starts_with_await(tokens)).then(|| {
            let message = "a script is not a future, and can only await `sleep(seconds)`, `until(condition)`, `next_update()`, \
                           `called!(event)` and latent functions of `self`; to wait for something else, test it in an `until`";
            // As an index, the error takes over the type of the whole expression.
            let error = self.refuse(tokens[1].span(), message);
            (2, quote!([#error]))
        })
    }
}
