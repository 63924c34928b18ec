//! What `#[part]` expands to.
//!
//! Each part holds a macro that carries its tokens to a class. A shared part is then done. An own part also asks its
//! class what that has made of them, and writes its bodies itself: there its names are in scope, and there the compiler
//! and an editor see the tokens that the user wrote.

use proc_macro2::{Delimiter, Ident, Span, TokenStream};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::{Path, parse_quote};

use super::class::{self, FAILED};
use super::request::{Request, detours};
use crate::diagnostic::Errors;
use crate::shape::Shape;
use crate::syntax::{self, Config, Imports, Item, Module, ModuleHead, Owner, is_import, owners, widened};
use crate::tokens::{Tree, carrier, exported_name, group, is_member, name_of, replace, route, starts_with, text};
use crate::{analyze, codegen, lower};

pub fn expand(request: &Request) -> TokenStream {
    let config = request.config();
    let mut errors = Errors::default();
    let options = syntax::part_options(request.options.clone(), &mut errors);
    let detours = detours(options.runtime.as_ref());
    let mut in_module = Errors::default();
    let Some(module) = syntax::module(request.module.clone(), "part", &config, &mut in_module) else {
        let item = &request.module;
        return quote!(#errors #in_module #item);
    };
    let windows = Imports::of(&module, &config).windows(&codegen::windows_name());
    let (outside, inside) = if let Some(class) = &options.of {
        own(request, &module, class, &detours)
    } else {
        let decided = config.decided(request.module.clone());
        if let Some(detour) = request.ask_compiler(&config, &detours, "part", &module.head.name) {
            return detour;
        }
        errors.append(in_module);
        (TokenStream::new(), shared(decided, &module, &mut errors))
    };
    let ModuleHead { attributes, inner_attributes, visibility, keyword, name, braces } = &module.head;
    let body = group(Delimiter::Brace, braces.span(), quote!(#(#inner_attributes)* #inside #windows));
    quote!(#errors #outside #(#attributes)* #visibility #keyword #name #body)
}

/// The path of the class's module, inside the part.
fn class_alias(part: &ModuleHead) -> Ident {
    format_ident!("__class_of_{}", name_of(&part.name))
}

/// What stands outside the module, and what inside.
fn own(request: &Request, module: &Module, class: &Path, detours: &TokenStream) -> (TokenStream, TokenStream) {
    let alias = class_alias(&module.head);
    let invoked = format_ident!("__parts_for_{}", name_of(&module.head.name));
    let imports = module.items.iter().map(Item::tokens).filter(is_import);
    let route = route(&[quote!(super::#invoked)], &quote!(#detours::own_part), &request.to_token_stream());
    let name = format_ident!("__statekit_tokens");
    let carrier = carrier(&name, request.to_token_stream());
    let inside = quote! {
        #(#imports)*
        #route
        #[allow(unused_macros)] #carrier
        #[allow(unused_imports)] pub(crate) use #name as statekit_part;
    };
    // In one import, a wrong path is one error.
    let span = class.segments.last().map_or_else(Span::call_site, |last| last.ident.span());
    let [alias, invoked] = [alias, invoked].map(|name| Ident::new(&name.to_string(), span));
    (quote_spanned!(span=> #[allow(unused_imports)] use #class::{self as #alias, statekit_parts as #invoked};), inside)
}

/// `tokens` are those of the module, with its `cfg`s decided.
fn shared(tokens: TokenStream, module: &Module, errors: &mut Errors) -> TokenStream {
    for block in module.items.iter().filter_map(Item::as_impl).filter(|it| it.state.is_some() && !it.is_for_self) {
        let message =
            "this part is for any class, so its blocks are for `Self`; write that, or add `of = module` to `#[part]`";
        errors.over(&block.self_type, message);
    }
    // Each class's copy of the blocks has to reach them.
    let public = parse_quote!(pub);
    let staying = module.items.iter().zip(owners(module)).filter(|(_, owner)| *owner != Owner::EachClass);
    let items = staying.map(|(item, _)| widened(&item.tokens(), &public));

    let name = exported_name(&name_of(&module.head.name));
    let carrier = with_own_crate(carrier(&name, Request::new(TokenStream::new(), tokens).into_token_stream()));
    quote! {
        #(#[allow(unused, clippy::useless_attribute)] #items)*
        #[doc(hidden)] #[allow(non_local_definitions)] #[macro_export] #carrier
        #[doc(hidden)] #[allow(unused_imports, unreachable_pub, clippy::useless_attribute)] pub use #name as statekit_part;
    }
}

/// Has each `crate::` in a macro's rules mean the crate that they are written in.
fn with_own_crate(rules: TokenStream) -> TokenStream {
    let changed = replace(rules.clone(), &mut |tokens, at| {
        let keyword = &tokens[at];
        let is_escaped = at > 0 && tokens[at - 1].is("dollar");
        let starts_path = keyword.is("crate") && starts_with(&tokens[at + 1..], "::") && !is_member(&tokens[..at]);
        (starts_path && !is_escaped).then(|| quote!($#keyword))
    });
    changed.unwrap_or(rules)
}

/// What a class has handed one of its own parts.
pub enum Answer {
    NoParts,
    /// It has reported why it could not be made.
    Failed,
    Class(Box<(Shape, Request)>),
}

impl Answer {
    pub fn parse(input: syn::parse::ParseStream) -> syn::Result<Self> {
        let Some(shape) = input.parse::<Option<syn::LitStr>>()?.map(|text| text.value()) else {
            return Ok(Self::NoParts);
        };
        if shape == FAILED {
            return Ok(Self::Failed);
        }
        let shape = Shape::decode(&shape).map_err(|message| input.error(message))?;
        Ok(Self::Class(Box::new((shape, Request::parse(input)?))))
    }
}

/// The items of an own part, but for its imports.
pub fn write_own(part: &Request, answer: Answer) -> TokenStream {
    let config = if let Answer::Class(class) = &answer { class.1.config() } else { Config::default() };
    let mut errors = Errors::default();
    let of = syntax::part_options(part.options.clone(), &mut Errors::default()).of;
    let (Some(of), Some(module)) = (of, syntax::module(part.module.clone(), "part", &config, &mut errors)) else {
        return TokenStream::new();
    };
    let has_failed = matches!(answer, Answer::Failed);
    if let Answer::Class(class) = answer
        && let Some(code) = code_in_class(part, &module.head, *class, &config)
    {
        return quote!(#errors #code);
    }
    if !has_failed {
        let name = name_of(&module.head.name);
        errors.over(
            &of,
            format!(
                "`{}` does not list this part; add its whole path to that module's `#[states]`, as in `parts(path::to::{name})`",
                text(&of)
            ),
        );
    }
    let items = codegen::items_without_class(&module.items).into_iter().filter(|item| !is_import(item));
    quote!(#errors #(#[allow(unused, missing_docs)] #items)*)
}

/// `None` if the class does not list the part.
fn code_in_class(
    part: &Request,
    head: &ModuleHead,
    (shape, mut class): (Shape, Request),
    config: &Config,
) -> Option<TokenStream> {
    let is_this = |listed: &&mut Request| {
        ModuleHead::parse(listed.module.clone()).is_some_and(|it| it.name == head.name) && !listed.options.is_empty()
    };
    *class.parts.iter_mut().find(is_this)? = part.clone();

    // The class has reported them.
    let errors = &mut Errors::default();
    let options = syntax::class_options(class.options.clone(), errors);
    let module = syntax::module(class.module.clone(), "states", config, errors)?;
    let parts = class::parts(&class, &options, config);
    let parent = class.parent.as_deref().map(Shape::decode).transpose().ok()?;
    let model = analyze::class(options, module, parts, parent, errors)?;
    let (id, _) = model.parts.iter().find(|(_, it)| it.head.name == head.name && !it.is_shared)?;
    let ir = lower::part(model, id, &shape, config)?;
    let alias = class_alias(head);
    Some(codegen::own_part(&ir, id, &parse_quote!(super::#alias)))
}
