//! Holds each version of a function to its first declaration.

use proc_macro2::{Delimiter, TokenStream};
use quote::ToTokens;
use syn::visit::{self, Visit};
use syn::{Lifetime, Safety, Type, TypeParamBound, Visibility};

use super::checker::Checker;
use super::hooks;
use super::model::{Handler, HandlerId};
use crate::shape::{FunctionId, Hook, Lending, Openness, Role, Signature};
use crate::syntax::{Function, Mentions, without_lifetimes};
use crate::tokens::{group, text};

/// Names that the macro takes to be the standard library's.
const STANDARD: &[&str] = &[
    "bool", "char", "str", "f32", "f64", "i8", "i16", "i32", "i64", "i128", "isize", "u8", "u16", "u32", "u64", "u128",
    "usize", "String", "Vec", "Option", "Box",
];

pub fn outline(handler: &Handler) -> Signature {
    let syntax = &handler.syntax;
    let spell = |ty: &Type| text(without_lifetimes(ty));
    let own_lifetime = handler.receiver.lifetime.as_ref();
    Signature {
        mutable: handler.receiver.mutable,
        is_async: is_future(syntax),
        generics: type_params(syntax),
        takes_impl_trait: syntax.signature.mentions("impl"),
        params: syntax.params().iter().map(|param| spell(&param.ty)).collect(),
        result: syntax.result().map(spell),
        lending: syntax
            .result()
            .map_or(Lending::Plain, |ty| lending_of(ty, &|lifetime| Some(lifetime) == own_lifetime)),
    }
}

fn is_future(function: &Function) -> bool {
    function.script.is_none() && function.signature.asyncness.is_some()
}

fn type_params(function: &Function) -> usize {
    function.signature.generics.params.len() - function.signature.generics.lifetimes().count()
}

/// Whether a value of this type may borrow: through an elided lifetime, or a named one that passes the test.
pub fn lending_of(ty: &Type, borrows: &dyn Fn(&Lifetime) -> bool) -> Lending {
    struct Search<'a>(Lending, &'a dyn Fn(&Lifetime) -> bool);

    impl Visit<'_> for Search<'_> {
        fn visit_lifetime(&mut self, lifetime: &Lifetime) {
            if lifetime.ident == "_" || self.1(lifetime) {
                self.0 = Lending::Borrow;
            }
        }

        fn visit_type(&mut self, ty: &Type) {
            // An opaque type captures every lifetime, unless it says otherwise.
            let limits_capture = |bound: &TypeParamBound| match bound {
                TypeParamBound::Lifetime(lifetime) => lifetime.ident == "static",
                bound => matches!(bound, TypeParamBound::PreciseCapture(_)),
            };
            self.0 = self.0.max(match ty {
                Type::FnPtr(_) => return,
                Type::Reference(reference) if reference.lifetime.is_none() => Lending::Borrow,
                Type::ImplTrait(opaque) if !opaque.bounds.iter().any(limits_capture) => Lending::Borrow,
                Type::Path(path) if !STANDARD.iter().any(|name| path.path.segments[0].ident == name) => Lending::Unseen,
                Type::Macro(_) | Type::Infer(_) => Lending::Unseen,
                _ => Lending::Plain,
            });
            visit::visit_type(self, ty);
        }

        fn visit_parenthesized_generic_arguments(&mut self, _: &syn::ParenthesizedGenericArguments) {}
    }

    let mut search = Search(Lending::Plain, borrows);
    search.visit_type(ty);
    search.0
}

pub fn openness(function: &Function) -> Openness {
    match function.visibility {
        Visibility::Inherited => Openness::Private,
        Visibility::Restricted(_) => Openness::Restricted,
        Visibility::Public(_) => Openness::Public,
    }
}

/// A subclass's future would have to hold its parent's, and that one the subclass's in turn.
const ASYNC_IN_OPEN_CLASS: &str = "is an `async fn` of an open class";

/// Why no `match` can choose among versions of this function, if so. `is_inheritable` if an open class introduces it.
pub fn fixed_reason(function: &Function, is_inheritable: bool) -> Option<String> {
    let signature = &function.signature;
    let reasons = [
        (signature.constness.is_some(), "is `const`"),
        (signature.asyncness.is_some() && is_inheritable, ASYNC_IN_OPEN_CLASS),
        (matches!(signature.safety, Safety::Unsafe(_)), "is `unsafe`"),
        (signature.abi.is_some(), "is `extern`"),
        (function.result().is_some_and(|ty| ty.mentions("impl")), "returns `impl Trait`"),
    ];
    reasons.into_iter().find(|(holds, _)| *holds).map(|(_, reason)| reason.to_owned())
}

pub fn cannot_dispatch(name: &str, reason: &str) -> String {
    let advice = match reason {
        ASYNC_IN_OPEN_CLASS => "mark it `#[label]` or `#[latent]` if it is state code, or else return a boxed future",
        "returns `impl Trait`" => "return a named type or a `Box<dyn Trait>`",
        _ => "make it an ordinary `fn`",
    };
    format!("`{name}` {reason}, so it can only have one version, a global one; {advice}")
}

/// Reports what keeps the handler from being a version of the function.
pub fn fits(checker: &mut Checker, id: HandlerId, function: FunctionId) -> bool {
    let model = &checker.model;
    let handler = &checker.model.handlers[id];
    let syntax = &handler.syntax;
    let declared = &model.shape.functions[function];
    let first = model.declarations.get(&function);
    if let Some(message) = clash(&declared.name, declared.role, syntax.script) {
        checker.errors.at(syntax.span(), message);
        checker.model.handlers[id].clashes = true;
        return false;
    }
    let is_first = first == Some(&id);
    match declared.role {
        Role::Hook | Role::Label => return hooks::is_sound(checker, id, Hook::of(function)),
        Role::Latent => {
            return hooks::is_sound_latent(checker, id) && (is_first || is_sound_override(checker, id, function));
        }
        Role::Method => {}
    }
    let is_alone = is_first && model.home(handler).is_none() && syntax.transition.is_none();
    if let Some(reason) = declared.fixed.clone().or_else(|| fixed_reason(syntax, false)).filter(|_| !is_alone) {
        // If the first declaration is a state's, the error is there already.
        if is_first
            || declared.fixed.is_none()
            || first.is_none_or(|&first| model.home(&model.handlers[first]).is_none())
        {
            checker.errors.at(syntax.span(), cannot_dispatch(&declared.name, &reason));
        }
        return false;
    }
    is_first || is_sound_override(checker, id, function)
}

/// Where a version is marked as another kind of function than its first declaration.
fn clash(name: &str, declared: Role, marked: Option<Role>) -> Option<String> {
    let kind = |role| if role == Role::Label { "label" } else { "latent function" };
    let mark = if declared == Role::Label { "label" } else { "latent" };
    Some(match (declared, marked) {
        (Role::Hook, Some(own)) => format!("`{name}` is a hook, so it cannot be a {}; rename it", kind(own)),
        (Role::Method, Some(own)) => {
            format!("`{name}` is an ordinary function where it is first declared; rename this {}", kind(own))
        }
        (Role::Label | Role::Latent, own) if own != Some(declared) => {
            format!(
                "`{name}` is a {}; write this version as `#[{mark}] async fn {name}` too, or rename it",
                kind(declared)
            )
        }
        _ => return None,
    })
}

/// Whether two types cannot be one. Where that is unsure, the compiler decides.
fn surely_differ(first: &Type, own: &Type) -> bool {
    let is_standard = |ty: &Type| ty.names().iter().all(|name| STANDARD.contains(&name.as_str()));
    let first = without_lifetimes(first);
    let own = without_lifetimes(own);
    first != own && is_standard(&first) && is_standard(&own)
}

fn is_sound_override(checker: &mut Checker, id: HandlerId, function: FunctionId) -> bool {
    let model = &checker.model;
    let handler = &checker.model.handlers[id];
    let syntax = &handler.syntax;
    let declared = &model.shape.functions[function];
    let name = &declared.name;
    let first = &declared.signature;
    let params = syntax.params();
    if openness(syntax) > declared.openness && declared.role != Role::Latent {
        let message = format!(
            "`{name}` has the visibility of its first declaration, which is narrower; widen that one, or remove this"
        );
        checker.errors.over(&syntax.visibility, message);
    }

    let own_first = model.declarations.get(&function).map(|&first| &model.handlers[first].syntax);
    let is_alike = own_first.is_some_and(|first| {
        first.signature.output == syntax.signature.output
            && first.params().iter().map(|it| &it.ty).eq(params.iter().map(|it| &it.ty))
    });
    let unit: Type =
        Type::Tuple(syn::TypeTuple { attrs: Vec::new(), paren_token: Default::default(), elems: Default::default() });
    let differs =
        |first: &str, own: &Type| !is_alike && syn::parse_str(first).is_ok_and(|first| surely_differ(&first, own));
    let result = first.result.as_deref().unwrap_or("()");
    let leaves_out_context =
        || params.is_empty() && first.params.len() == 1 && model.automatic_functions().contains(&function);
    let (tokens, expected) = if handler.receiver.mutable != first.mutable {
        (
            syntax.signature.receiver().to_token_stream(),
            format!("takes `&{}self`", if first.mutable { "mut " } else { "" }),
        )
    } else if is_future(syntax) != first.is_async {
        (
            syntax.signature.asyncness.to_token_stream(),
            format!("is {}`async`", if first.is_async { "" } else { "not " }),
        )
    } else if params.len() != first.params.len() && !leaves_out_context() {
        let expected =
            if first.params.is_empty() { "nothing".to_owned() } else { format!("`{}`", first.params.join(", ")) };
        let parentheses = group(Delimiter::Parenthesis, syntax.signature.paren_token.span.join(), TokenStream::new());
        (parentheses.to_token_stream(), format!("takes {expected} after `self`"))
    } else if type_params(syntax) != first.generics {
        (
            syntax.signature.generics.to_token_stream(),
            format!("has {} generic parameter(s), not counting lifetimes", first.generics),
        )
    } else if let Some((first, own)) = first.params.iter().zip(&params).find(|(first, own)| differs(first, &own.ty)) {
        (own.ty.to_token_stream(), format!("takes `{first}` here"))
    } else if (first.result.is_some() || syntax.result().is_some()) && differs(result, syntax.result().unwrap_or(&unit))
    {
        (syntax.result().to_token_stream(), format!("returns `{result}` here"))
    } else {
        return true;
    };
    let class = &model.shape.classes[declared.class].name;
    let message = format!(
        "`{name}` has one signature, and its first declaration in `{class}` {expected}; change this version to match"
    );
    checker.errors.over(if tokens.is_empty() { syntax.signature.ident.to_token_stream() } else { tokens }, message);
    false
}
