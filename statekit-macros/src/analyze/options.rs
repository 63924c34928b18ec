//! The options of the class.

use proc_macro2::Span;
use syn::punctuated::Punctuated;
use syn::spanned::Spanned;
use syn::{Ident, Meta, Path, Token, Type, TypeParamBound, parse_quote};

use super::checker::Checker;
use crate::diagnostic::{list, suggest};
use crate::limits;
use crate::shape::{Context, Hook, Level, Promise};
use crate::syntax::{ClassOptions, Function, Impl, Mentions, bare, named_lifetimes, with_unit_for};
use crate::tokens::{name_of, text};

pub fn check(checker: &mut Checker, options: ClassOptions, blocks: &[(Impl, usize)]) {
    let ClassOptions { context, open, extends, parts: _, derive, unrealscript, stack, authored, id, runtime, aliases } =
        options;
    (checker.model.parent, checker.model.runtime) = (extends, runtime);
    if checker.model.shape.parent().is_some() {
        let start = |ty: &Type| quote::ToTokens::to_token_stream(ty).into_iter().next().span();
        refuse_inherited(checker, context.as_ref().map(start), "context");
        refuse_inherited(checker, unrealscript, "lookup");
        refuse_inherited(checker, stack.map(|size| size.span()), "stack");
        refuse_inherited(checker, authored, "authored");
    } else {
        checker.model.shape.stack = stack.map_or(0, |size| stack_size(checker, &size));
        checker.model.shape.authored = authored.is_some();
        checker.model.authored_option = authored;
        checker.model.shape.unrealscript = unrealscript.is_some();
        checker.model.context = context.map(|ty| check_context(checker, bare(&ty).clone(), blocks));
    }
    checker.model.id_attributes = id.into_iter().map(|attribute| id_attribute(checker, attribute)).collect();
    let level = checker.model.shape.level();
    checker.model.shape.classes[level].aliases = aliases.iter().map(syn::LitStr::value).collect();
    match derive {
        Some((span, _)) if open.is_none() => {
            let message = "`derive` is a promise that an open class makes for its subclasses; remove it, since this \
                           class's `State` has whichever traits its data has";
            checker.errors.at(span, message);
        }
        Some((_, traits)) => traits.iter().for_each(|name| promise(checker, name)),
        None => {}
    }
}

fn stack_size(checker: &mut Checker, written: &syn::LitInt) -> usize {
    written.base10_parse().ok().filter(|size| (1..=limits::STACK).contains(size)).unwrap_or_else(|| {
        checker.errors.at(
            written.span(),
            format!("`stack` is how many states can be paused; write a number from 1 to {}", limits::STACK),
        );
        1
    })
}

/// Takes out of a `derive` the traits that every id enum has.
fn id_attribute(checker: &mut Checker, mut attribute: Meta) -> Meta {
    const GIVEN: &[&str] = &["Clone", "Copy", "Debug", "PartialEq", "Eq", "PartialOrd", "Ord", "Hash"];
    let Meta::List(list) = &mut attribute else { return attribute };
    let traits = list.parse_args_with(Punctuated::<Path, Token![,]>::parse_terminated).ok();
    if let Some(traits) = traits.filter(|_| list.path.is_ident("derive")) {
        let is_new = |path: &&Path| {
            let name = path.segments.last().map(|last| name_of(&last.ident)).unwrap_or_default();
            let is_of_serde = name == "Serialize" || name == "Deserialize";
            if is_of_serde {
                checker
                    .errors
                    .over(path, format!("ids have `{name}` through statekit's `serde` feature; remove it here"));
            }
            !is_of_serde && !GIVEN.contains(&name.as_str())
        };
        let traits = traits.iter().filter(is_new);
        list.tokens = quote::quote!(#(#traits),*);
    }
    attribute
}

fn refuse_inherited(checker: &mut Checker, span: Option<Span>, option: &str) {
    let root = &checker.model.shape.classes[Level(0)].name;
    if let Some(span) = span {
        checker.errors.at(span, format!("a subclass inherits `{option}`; remove it here, and set it on `{root}`"));
    }
}

/// Gives the type as a generic argument has to spell it.
fn check_context(checker: &mut Checker, mut ty: Type, blocks: &[(Impl, usize)]) -> Type {
    let header = &checker.model.header;
    if let Some(kind) = header.kind.as_ref().filter(|kind| ty.mentions(&kind.name())) {
        checker
            .errors
            .over(&ty, "the context is the same for every subclass, so it cannot name the subclass parameter");
        ty = with_unit_for(&ty, kind);
    }
    if let Type::Reference(reference) = &ty
        && reference.mutability.is_some()
        && blocks.iter().flat_map(|(block, _)| &block.functions).any(|function| is_hook_that_takes(function, &ty))
    {
        let message = format!("hooks take `&mut` the context; write `context = {}`", text(&reference.elem));
        checker.errors.at(reference.and_token.span, message);
        ty = (*reference.elem).clone();
    }
    let params = (0..header.params.len()).filter(|&param| ty.mentions(&header.params[param].name())).collect();
    let text = text(&ty);
    let argument = as_argument(ty);
    checker.model.shape.context = Some(Context { text, lifetimes: named_lifetimes(&argument, "cx").1.len(), params });
    argument
}

/// Behind `&mut`, `dyn Trait` may borrow. As a generic argument it would mean `dyn Trait + 'static`.
fn as_argument(ty: Type) -> Type {
    let Type::TraitObject(mut object) = ty else { return ty };
    if !object.bounds.iter().any(|bound| matches!(bound, TypeParamBound::Lifetime(_))) {
        object.bounds.push(parse_quote!('_));
    }
    Type::Paren(syn::TypeParen {
        attrs: Vec::new(),
        paren_token: Default::default(),
        elem: Box::new(Type::TraitObject(object)),
    })
}

fn is_hook_that_takes(function: &Function, ty: &Type) -> bool {
    (function.script.is_some()
        || Hook::ALL.iter().any(|hook| !hook.needs_stack && function.signature.ident == hook.name))
        && function.params().last().is_some_and(|last| bare(&last.ty) == ty)
}

fn promise(checker: &mut Checker, name: &Ident) {
    let model = &mut checker.model;
    let written = name_of(name);
    if let Some(promise) = Promise::ALL.into_iter().find(|promise| promise.name() == written) {
        model.shape.promises.push(promise);
        model.serde_promise = model.serde_promise.or(promise.needs_serde().then(|| name.span()));
        return;
    }
    let names = Promise::ALL.map(Promise::name);
    let names = names.each_ref().map(String::as_str);
    let advice = suggest(&written, names, &format!("use {}", list(&names)));
    checker.errors.at(name.span(), format!("a class cannot promise `{written}`; {advice}"));
}
