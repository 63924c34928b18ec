//! The fixed signatures of hooks, labels and latent functions. The types of the parameters are left to the compiler.

use std::collections::HashSet;

use proc_macro2::{Delimiter, TokenStream};
use quote::ToTokens;
use syn::{PatType, Safety, Type};

use super::checker::Checker;
use super::model::{Handler, HandlerId, Model};
use crate::shape::{FunctionId, Hook, HookParam, Place, Role};
use crate::syntax::{Mentions, bare};
use crate::tokens::{Tree, find, group};

type Mistake = (TokenStream, String);

/// `hook` is `None` for a label.
pub fn is_sound(checker: &mut Checker, id: HandlerId, hook: Option<&Hook>) -> bool {
    let model = &checker.model;
    let handler = &checker.model.handlers[id];
    let mistake = hook.and_then(|hook| misplaced(model, handler, hook)).or_else(|| hook_mistake(model, handler, hook));
    mistake.map(|(tokens, message)| checker.errors.over(tokens, message)).is_none()
}

pub fn is_sound_latent(checker: &mut Checker, id: HandlerId) -> bool {
    let mistake = latent_mistake(&checker.model, &checker.model.handlers[id]);
    mistake.map(|(tokens, message)| checker.errors.over(tokens, message)).is_none()
}

fn misplaced(model: &Model, handler: &Handler, hook: &Hook) -> Option<Mistake> {
    let message = match (hook.place, model.home(handler)) {
        (Place::Global, Some(_)) => {
            format!("`{}` runs after every switch; move it to the class's global block", hook.name)
        }
        (Place::Family, None) => format!("`{}` belongs to a family; move it to a `#[state]` block", hook.name),
        _ => return None,
    };
    Some((handler.syntax.signature.ident.to_token_stream(), message))
}

pub fn parentheses(handler: &Handler) -> TokenStream {
    group(Delimiter::Parenthesis, handler.syntax.signature.paren_token.span.join(), TokenStream::new())
        .to_token_stream()
}

/// A signature with these parameters between `self` and the context.
pub fn spelt(model: &Model, handler: &Handler, params: &[&str]) -> String {
    let context = model.shape.context.as_ref().map(|context| format!("cx: &mut {}", context.text));
    let params: Vec<_> = ["&mut self"].iter().chain(params).copied().chain(context.as_deref()).collect();
    let keyword = if handler.syntax.script.is_some() { "async fn" } else { "fn" };
    format!("`{keyword} {}({})`", handler.syntax.name(), params.join(", "))
}

fn context_mistake(model: &Model, handler: &Handler, expected: &str) -> Option<Mistake> {
    let ends_in_reference =
        handler.syntax.params().last().is_some_and(|last| matches!(bare(&last.ty), Type::Reference(_)));
    let message = match (&model.shape.context, ends_in_reference) {
        (Some(_), false) if handler.syntax.script == Some(Role::Latent) => {
            format!("this class has a context, which `{}` must take last; write {expected}", handler.syntax.name())
        }
        (None, true) => format!("this class has no context; add `context = Type` to `#[states]`, or write {expected}"),
        _ => return None,
    };
    Some((parentheses(handler), message))
}

/// The tokens at fault if the signature is generic, or has a qualifier that it should not have or lacks its `async`.
fn odd_part(handler: &Handler) -> Option<TokenStream> {
    let signature = &handler.syntax.signature;
    let has_other = signature.constness.is_some() || signature.abi.is_some() || signature.safety != Safety::Default;
    if signature.generics.params.len() > signature.generics.lifetimes().count() {
        return Some(signature.generics.to_token_stream());
    }
    (has_other || signature.asyncness.is_some() != handler.syntax.script.is_some())
        .then(|| signature.ident.to_token_stream())
}

fn hook_mistake(model: &Model, handler: &Handler, hook: Option<&Hook>) -> Option<Mistake> {
    let params = hook.map_or(&[HookParam::Dt][..], |hook| hook.params);
    let expected = spelt(model, handler, &params.iter().map(|param| param.written()).collect::<Vec<_>>());
    if let Some(mistake) = context_mistake(model, handler, &expected) {
        return Some(mistake);
    }
    let (asked, _) = model.split_context(handler);
    if model.is_open() {
        let ids = format!("{}State", model.shape.class().name);
        if let Some(own_ids) =
            asked.iter().find_map(|it| find(it.ty.to_token_stream(), &mut |all, at| all[at].is(&ids)))
        {
            let message = "in an open class the ids are those of the real class; write `Id<Self>` for this type";
            return Some((own_ids.into(), message.to_owned()));
        }
    }
    let tokens = if !handler.receiver.mutable {
        handler.syntax.signature.receiver().to_token_stream()
    } else if asked.len() > params.len() {
        parentheses(handler)
    } else {
        handler.syntax.result().map(ToTokens::to_token_stream).or_else(|| odd_part(handler))?
    };
    Some((
        tokens,
        format!("a {}'s signature is fixed; write {expected}", if hook.is_none() { "label" } else { "hook" }),
    ))
}

fn latent_mistake(model: &Model, handler: &Handler) -> Option<Mistake> {
    let expected = spelt(model, handler, &["…", HookParam::Dt.written()]);
    let signature = &handler.syntax.signature;
    if let Some(mistake) = context_mistake(model, handler, &expected) {
        return Some(mistake);
    }
    let params = handler.syntax.params();
    let dt = params.iter().rev().nth(model.shape.context.is_some().into());
    // Another name may be an alias of `f32`.
    let is_other_primitive = |name: &String| name != "f32" && name.starts_with(char::is_lowercase) && name.len() <= 5;
    if dt.is_none_or(|dt| matches!(&dt.ty.names()[..], [only] if is_other_primitive(only))) {
        return Some((
            parentheses(handler),
            format!("a latent function's last parameters are a label's; write {expected}"),
        ));
    }
    if !handler.receiver.mutable {
        return Some((
            signature.receiver().to_token_stream(),
            format!("a latent function takes `&mut self`; write {expected}"),
        ));
    }
    let odd = odd_part(handler).or_else(|| signature.mentions("impl").then(|| signature.ident.to_token_stream()))?;
    Some((
        odd,
        format!("a latent function is `async` and not generic, since its arguments are saved; write {expected}"),
    ))
}

impl Model {
    /// The conditions and the timer functions, of a class that has a context for them to leave out.
    pub(super) fn automatic_functions(&self) -> HashSet<FunctionId> {
        if self.shape.context.is_none() {
            return HashSet::new();
        }
        let conditions = self.shape.blocks.values().flat_map(|block| &block.conditions).map(|it| it.function);
        let timers = self.shape.timers.iter().map(|timer| timer.function);
        let own =
            self.handlers.values().map(|it| &it.syntax).filter(|it| it.transition.is_some() || it.timer.is_some());
        own.filter_map(|it| self.function(&it.signature.ident)).chain(conditions).chain(timers).collect()
    }

    /// The parameters of a hook or a script, and apart from them the context, if it takes that.
    pub fn split_context<'h>(&self, handler: &'h Handler) -> (Vec<&'h PatType>, Option<&'h PatType>) {
        let mut params = handler.syntax.params();
        let context =
            params.pop_if(|last| self.shape.context.is_some() && matches!(bare(&last.ty), Type::Reference(_)));
        (params, context)
    }
}
