//! Reads and changes the start of an item that stays tokens.

use proc_macro2::{Delimiter, Ident, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::parse::{ParseStream, Parser};
use syn::{Attribute, Data, DeriveInput, Visibility, parse_quote};

use super::config::Config;
use super::items::items_in;
use crate::tokens::{Tree, group, trees};

pub struct Head {
    attributes: Vec<Attribute>,
    visibility: Visibility,
    /// From the keyword on.
    pub rest: Vec<TokenTree>,
}

impl Head {
    pub fn of(item: &TokenStream) -> Option<Self> {
        let head = |input: ParseStream| {
            let attributes = input.call(Attribute::parse_outer)?;
            Ok(Self { attributes, visibility: input.parse()?, rest: trees(input.parse()?) })
        };
        head.parse2(item.clone()).ok()
    }

    pub fn starts_with(&self, keyword: &str) -> bool {
        self.rest.first().is_some_and(|first| first.is(keyword))
    }

    /// What stands before its braces.
    pub fn signature(&self) -> &[TokenTree] {
        self.rest.split(|token| token.braces().is_some()).next().unwrap_or_default()
    }

    /// The name that it declares. An import, an `impl` and a macro have none.
    pub fn name(&self) -> Option<&Ident> {
        const BEFORE_NAME: &[&str] = &[
            "async", "const", "enum", "extern", "fn", "mod", "mut", "static", "struct", "trait", "type", "union",
            "unsafe",
        ];
        let place = self.rest.iter().position(|it| !it.is_any(BEFORE_NAME) && !matches!(it, TokenTree::Literal(_)))?;
        self.rest[place].ident().filter(|name| place > 0 && !["_", "crate", "impl"].iter().any(|word| name == word))
    }

    /// Whether its `cfg`s hold.
    pub fn is_on(&self, config: &Config) -> bool {
        config.apply(&mut self.attributes.clone())
    }
}

pub fn is_import(item: &TokenStream) -> bool {
    Head::of(item).is_some_and(|head| head.starts_with("use"))
}

/// Whether it names no more than a module.
fn is_narrow(visibility: &Visibility) -> bool {
    match visibility {
        Visibility::Inherited => true,
        Visibility::Restricted(scope) => !scope.path.is_ident("crate"),
        Visibility::Public(_) => false,
    }
}

/// Gives something that is narrower than `pub(crate)` the visibility `wide`.
pub fn widen(attributes: &mut Vec<Attribute>, visibility: &mut Visibility, wide: &Visibility) {
    if is_narrow(visibility) {
        *visibility = wide.clone();
        attributes.extend(matches!(wide, Visibility::Public(_)).then(|| parse_quote!(#[doc(hidden)])));
        attributes.push(parse_quote!(#[allow(private_interfaces, private_bounds, unreachable_pub)]));
    }
}

/// The same for a type and its fields.
pub fn widen_type(ty: &mut DeriveInput, wide: &Visibility) {
    widen(&mut ty.attrs, &mut ty.vis, wide);
    if let Data::Struct(data) = &mut ty.data {
        data.fields.iter_mut().for_each(|field| widen(&mut field.attrs, &mut field.vis, wide));
    }
}

/// The same for any item, and for the members of an inherent `impl`.
pub fn widened(item: &TokenStream, wide: &Visibility) -> TokenStream {
    let Some(mut head) = Head::of(item) else { return item.clone() };
    if head.starts_with("struct")
        && let Ok(mut ty) = syn::parse2(item.clone())
    {
        widen_type(&mut ty, wide);
        return ty.into_token_stream();
    }
    let is_inherent = head.starts_with("impl") && !head.signature().iter().any(|token| token.is("for"));
    if head.name().is_some() {
        widen(&mut head.attributes, &mut head.visibility, wide);
    } else if let Some(braces) = head.rest.pop_if(|last| is_inherent && last.braces().is_some()) {
        head.rest.extend(
            braces
                .braces()
                .map(|braces| TokenTree::from(group(Delimiter::Brace, braces.span(), widened_members(braces, wide)))),
        );
    }
    let Head { attributes, visibility, rest } = head;
    quote!(#(#attributes)* #visibility #(#rest)*)
}

/// The same for each item between these braces.
pub fn widened_members(braces: &proc_macro2::Group, wide: &Visibility) -> TokenStream {
    let (attributes, members) = items_in(braces);
    let members = members.into_iter().map(|(_, member)| widened(&member.into_iter().collect(), wide));
    quote!(#(#attributes)* #(#members)*)
}
