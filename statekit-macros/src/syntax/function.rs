//! A function of a block, with the framework's attributes taken off it.

use proc_macro2::{Delimiter, Group, Span, TokenTree};
use quote::quote;
use syn::parse::ParseStream;
use syn::spanned::Spanned;
use syn::{Attribute, FnArg, Meta, ReceiverKind, Signature, Token, Type, Visibility};

use super::attributes::take;
use super::config::Config;
use super::options::{mark_options, transition};
use super::slips;
use super::tree::{Function, MarkOptions, Receiver, Surroundings};
use super::types::{Mentions, bare, last_segment};
use crate::diagnostic::Errors;
use crate::shape::Role;
use crate::tokens::{Tree, group};

/// A function as syn parses it, but for its body.
pub struct Written {
    pub attributes: Vec<Attribute>,
    pub visibility: Visibility,
    pub signature: Signature,
    /// Its braces, or a `;`.
    body: TokenTree,
}

impl Written {
    pub fn parse(input: ParseStream) -> syn::Result<Self> {
        let attributes = input.call(Attribute::parse_outer)?;
        let visibility = input.parse()?;
        let signature = input.parse()?;
        if !input.peek(Token![;]) && !input.peek(syn::token::Brace) {
            return Err(input.error("expected a body"));
        }
        Ok(Self { attributes, visibility, signature, body: input.parse()? })
    }
}

/// `None` if a `cfg` removes it.
pub fn function(written: Written, around: &Surroundings, errors: &mut Errors) -> Option<Function> {
    let Written { mut attributes, visibility, mut signature, body } = written;
    if !around.config.apply(&mut attributes) {
        return None;
    }
    configure(&mut signature, around.config);
    let body = body.braces().cloned().unwrap_or_else(|| missing_body(body.span(), errors));
    let receiver = receiver(&signature, around.self_type);
    if let Some(receiver) = &receiver {
        slips::mend_function(&mut attributes, (&signature, receiver, &body), around, errors);
    }

    let transition = take(&mut attributes, "transition", errors).map(|attribute| transition(&attribute, errors));
    let label = take(&mut attributes, "label", errors);
    let mut options = MarkOptions::default();
    label.iter().for_each(|label| mark_options(label, "label", &mut options, errors));
    let [latent, timer, switchable, event] = ["latent", "timer", "switchable", "event"].map(|name| {
        let is_imported = around.imported.iter().any(|imported| imported == name);
        let marks = attributes.extract_if(.., |attribute| is_mark(attribute, name) && !is_imported);
        marks.inspect(|mark| mark_options(mark, name, &mut options, errors)).last().map(|mark| mark.path().span())
    });
    if let (Some(_), Some(latent)) = (&label, latent) {
        errors.at(latent, "a label cannot be called, so it cannot be `#[latent]`; keep one of the two");
    }
    let script = label.map(|_| Role::Label).or(latent.map(|_| Role::Latent));
    if script.is_some() {
        around.config.ask_about(body.stream());
    }
    Some(Function {
        attributes,
        visibility,
        signature,
        receiver,
        body,
        transition,
        script,
        timer,
        switchable,
        event,
        options,
    })
}

/// With other options than ours, an attribute of this name is another crate's.
fn is_mark(attribute: &Attribute, name: &str) -> bool {
    let has_our_option = |list: &syn::MetaList| {
        list.tokens.clone().into_iter().next().is_some_and(|it| it.is_any(&["alias", "restarts"]))
    };
    attribute.path().is_ident(name)
        && (matches!(attribute.meta, Meta::Path(_)) || attribute.meta.require_list().is_ok_and(has_our_option))
}

fn configure(signature: &mut Signature, config: &Config) {
    config.apply_to_generics(&mut signature.generics);
    let inputs = std::mem::take(&mut signature.inputs).into_pairs().filter_map(|mut pair| {
        let (FnArg::Receiver(syn::Receiver { attrs, .. }) | FnArg::Typed(syn::PatType { attrs, .. })) =
            pair.value_mut();
        config.apply(attrs).then_some(pair)
    });
    signature.inputs = inputs.collect();
}

fn missing_body(semicolon: Span, errors: &mut Errors) -> Group {
    errors.at(semicolon, "a function needs a body here, in an abstract state too; write `{}`, or `{ unreachable!() }`");
    group(Delimiter::Brace, semicolon, quote!(#![allow(unused)] ::core::unreachable!()))
}

/// `&self`, `&'a mut self`, `self: &mut Self`, `self: &Door` and the like.
fn receiver(signature: &Signature, self_type: &Type) -> Option<Receiver> {
    let receiver = signature.receiver()?;
    let (lifetime, mutability) = match &receiver.kind {
        ReceiverKind::Reference(_, lifetime, mutability) => (lifetime, mutability),
        ReceiverKind::Typed(_, ty) => {
            let Type::Reference(reference) = bare(ty) else { return None };
            let class = last_segment(self_type)?.0.to_string();
            // `&Rc<Self>` is no reference to the object itself.
            let (_, arguments) = last_segment(&reference.elem)?;
            if arguments.iter().any(|argument| argument.mentions("Self") || argument.mentions(&class)) {
                return None;
            }
            (&reference.lifetime, &reference.mutability)
        }
        _ => return None,
    };
    Some(Receiver { mutable: mutability.is_some(), lifetime: lifetime.clone(), span: receiver.self_token.span })
}
