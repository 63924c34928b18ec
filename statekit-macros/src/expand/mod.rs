//! The way from an attribute to its output.
//!
//! A macro sees only its own input, so a module may take detours first. One with `cfg`s goes through a derive, which the
//! compiler shows only the variants whose predicate holds. A class goes through a `macro_rules!` of each of its parts,
//! which adds that part's tokens, and through one of its parent, which adds the parent's shape.

mod class;
mod part;
mod request;

use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::parse::{ParseStream, Parser};
use syn::{Attribute, DeriveInput, LitStr};

use self::part::Answer;
use self::request::{Request, end_of_route};
use crate::limits;
use crate::syntax::ModuleHead;
use crate::tokens::{Counts, Tree, measure};

/// Refuses a class so far past a limit that even parsing it would be slow. A `cfg` may remove some of what is counted.
/// Also gives the module with an empty class in it, so that the struct causes no more errors.
fn far_too_large(counts: &Counts, module: &TokenStream) -> Option<(syn::Error, TokenStream)> {
    let sizes = [(counts.states, "states", limits::STATES), (counts.waits, "labels and waits", limits::POSITIONS)];
    let (size, what, limit) = sizes.into_iter().find(|(size, _, limit)| *size > 4 * limit)?;
    let head = ModuleHead::parse(module.clone())?;
    Some((syn::Error::new(head.name.span(), limits::exceeded(size, what, limit)), head.emptied()))
}

fn measured(options: TokenStream, module: TokenStream, expand: fn(&Request) -> TokenStream) -> TokenStream {
    let (error, module) = match measure(quote!((#options) #module)).map(|counts| far_too_large(&counts, &module)) {
        Ok(None) => (None, module),
        Ok(Some((error, emptied))) => (Some(error.into_compile_error()), emptied),
        Err(error) => return error.into_compile_error(),
    };
    let output = expand(&Request::new(options, module));
    quote!(#error #output)
}

pub fn states(options: TokenStream, module: TokenStream) -> TokenStream {
    measured(options, module, class::expand)
}

pub fn part(options: TokenStream, module: TokenStream) -> TokenStream {
    measured(options, module, part::expand)
}

fn resume(input: TokenStream, expand: impl FnOnce(ParseStream) -> syn::Result<TokenStream>) -> TokenStream {
    let misuse =
        |_| syn::Error::new(Span::call_site(), "only `#[statekit::states]` may invoke this").into_compile_error();
    expand.parse2(input).unwrap_or_else(misuse)
}

pub fn configure(input: TokenStream) -> TokenStream {
    fn own(attributes: &[Attribute]) -> impl Iterator<Item = &Attribute> {
        attributes.iter().filter(|attribute| attribute.path().is_ident("statekit"))
    }
    resume(input, |input| {
        let input: DeriveInput = input.parse()?;
        let (syn::Data::Enum(answers), Some(payload)) = (&input.data, own(&input.attrs).next()) else {
            return Err(syn::Error::new(Span::call_site(), "no class"));
        };
        let text =
            |answer: &Attribute| syn::parse2::<LitStr>(answer.meta.require_name_value()?.value.to_token_stream());
        let holding =
            answers.variants.iter().flat_map(|variant| own(&variant.attrs)).map(|it| text(it).map(|it| it.value()));
        let holding = Some(holding.collect::<Result<_, _>>()?);
        payload.parse_args_with(|input: ParseStream| {
            let expand = if input.parse::<Ident>()? == "part" { part::expand } else { class::expand };
            Ok(expand(&Request { holding, ..Request::parse(input)? }))
        })
    })
}

pub fn subclass(input: TokenStream) -> TokenStream {
    resume(input, |input| Ok(class::expand(&Request::parse(input)?)))
}

pub fn with_parts(input: TokenStream) -> TokenStream {
    resume(input, |input| {
        end_of_route(input)?;
        Ok(class::expand(&Request::parse(input)?))
    })
}

pub fn own_part(input: TokenStream) -> TokenStream {
    resume(input, |input| {
        end_of_route(input)?;
        let answer;
        syn::braced!(answer in input);
        Ok(part::write_own(&Request::parse(input)?, Answer::parse(&answer)?))
    })
}

/// `#[state]` where no `#[states]` has taken it.
pub fn stray_state(item: TokenStream) -> TokenStream {
    let keyword = item.into_iter().find(|token| token.is("impl"));
    let message = "a `#[state]` block belongs in its class's `#[statekit::states]` module; move it there";
    syn::Error::new(keyword.as_ref().map_or_else(Span::call_site, TokenTree::span), message).into_compile_error()
}
