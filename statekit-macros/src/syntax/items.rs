//! Cuts a module, or a block, into its items. One that does not parse passes through, for the compiler to report.

use proc_macro2::{Group, Ident, Span, TokenStream, TokenTree};
use quote::ToTokens;
use syn::buffer::Cursor;
use syn::parse::discouraged::Speculative;
use syn::parse::{ParseStream, Parser};
use syn::{Attribute, DeriveInput, Path, Token, Type, TypePath, UseTree};

use super::function::Written;
use super::tree::Other;
use crate::tokens::{Tree, name_of, without_fragments, without_fragments_outside_braces};

/// An `impl`, with its members still unread.
pub struct ImplHead {
    pub attributes: Vec<Attribute>,
    pub generics: syn::Generics,
    pub trait_path: Option<Path>,
    pub self_type: Type,
    pub members: Group,
}

pub enum Parsed {
    Impl(Box<ImplHead>),
    Type(Box<DeriveInput>),
    Function(Box<Written>),
    Item(Box<syn::Item>),
    Unknown,
}

/// The inner attributes in a pair of braces, and each item with its tokens.
pub fn items_in(braces: &Group) -> (Vec<Attribute>, Vec<(Parsed, Vec<TokenTree>)>) {
    let items = |input: ParseStream| {
        let attributes = attempt(input, Attribute::parse_inner).unwrap_or_default();
        let mut items = Vec::new();
        while !input.is_empty() {
            let start = input.cursor();
            items.push((item(input)?, between(start, input.cursor())));
        }
        Ok((attributes, items))
    };
    items.parse2(without_fragments_outside_braces(braces.stream())).unwrap_or_default()
}

fn item(input: ParseStream) -> syn::Result<Parsed> {
    let parsed = match keyword(input.cursor()).as_deref() {
        Some("impl") => attempt(input, impl_head).map(Box::new).map(Parsed::Impl),
        Some("fn") => attempt(input, Written::parse).map(Box::new).map(Parsed::Function),
        Some("struct" | "enum") => attempt(input, type_item).map(Box::new).map(Parsed::Type),
        _ => attempt(input, |input| input.parse()).map(Parsed::Item),
    };
    if let Some(parsed) = parsed {
        return Ok(parsed);
    }
    while !input.is_empty() {
        let token: TokenTree = input.parse()?;
        if token.is_punct(';') || token.braces().is_some() {
            break;
        }
    }
    Ok(Parsed::Unknown)
}

/// The word that tells which kind of item comes next.
fn keyword(mut cursor: Cursor) -> Option<String> {
    while let Some((token, rest)) = cursor.token_tree() {
        match token.ident().map(Ident::to_string) {
            Some(word) if !matches!(word.as_str(), "pub" | "const" | "async" | "unsafe" | "extern") => {
                return Some(word);
            }
            _ if token.is_punct(';') || token.braces().is_some() => break,
            _ => cursor = rest,
        }
    }
    None
}

fn attempt<T>(input: ParseStream, parse: fn(ParseStream) -> syn::Result<T>) -> Option<T> {
    let fork = input.fork();
    let parsed = parse(&fork).ok()?;
    input.advance_to(&fork);
    Some(parsed)
}

fn between<'a>(mut cursor: Cursor<'a>, end: Cursor<'a>) -> Vec<TokenTree> {
    let mut tokens = Vec::new();
    while let Some((token, rest)) = cursor.token_tree().filter(|_| cursor < end) {
        tokens.push(token);
        cursor = rest;
    }
    tokens
}

fn type_item(input: ParseStream) -> syn::Result<DeriveInput> {
    let start = input.cursor();
    input.parse::<DeriveInput>()?;
    // Its fields are between braces, where fragments are still as they came.
    syn::parse2(without_fragments(between(start, input.cursor()).into_iter().collect()))
}

fn impl_head(input: ParseStream) -> syn::Result<ImplHead> {
    let attributes = input.call(Attribute::parse_outer)?;
    input.parse::<Option<Token![unsafe]>>()?;
    input.parse::<Token![impl]>()?;
    let mut generics: syn::Generics = input.parse()?;
    let (trait_path, self_type) = match (input.parse()?, input.parse::<Option<Token![for]>>()?) {
        (self_type, None) => (None, self_type),
        (Type::Path(TypePath { qself: None, path, .. }), Some(_)) => (Some(path), input.parse()?),
        _ => return Err(input.error("expected a trait")),
    };
    generics.where_clause = input.parse()?;
    let members = input.parse::<TokenTree>()?.braces().cloned().ok_or_else(|| input.error("expected members"))?;
    Ok(ImplHead { attributes, generics, trait_path, self_type, members })
}

/// The attributes and the `!` of a macro call.
pub fn macro_call(parsed: &Parsed) -> Option<(Vec<Attribute>, Span)> {
    let Parsed::Item(item) = parsed else { return None };
    let syn::Item::Macro(call) = &**item else { return None };
    Some((call.attrs.clone(), call.mac.bang_token.span))
}

pub fn other(parsed: &Parsed, written: TokenStream) -> Other {
    let mut other = Other { written, names: Vec::new(), may_bring_any: matches!(parsed, Parsed::Unknown) };
    match parsed {
        Parsed::Type(ty) => other.names.push(name_of(&ty.ident)),
        Parsed::Item(item) => match &**item {
            syn::Item::Use(import) => imports(&import.tree, &mut other),
            syn::Item::Type(syn::ItemType { ident, .. }) | syn::Item::Union(syn::ItemUnion { ident, .. }) => {
                other.names.push(name_of(ident));
            }
            syn::Item::Macro(_) => other.may_bring_any = true,
            _ => {}
        },
        _ => {}
    }
    other
}

fn imports(tree: &UseTree, other: &mut Other) {
    match tree {
        UseTree::Path(path) => imports(&path.tree, other),
        UseTree::Name(name) => other.names.push(name_of(&name.ident)),
        UseTree::Rename(name) => other.names.push(name_of(&name.rename)),
        UseTree::Glob(_) => other.may_bring_any = true,
        UseTree::Group(group) => group.items.iter().for_each(|tree| imports(tree, other)),
    }
}

impl From<&DeriveInput> for Other {
    fn from(ty: &DeriveInput) -> Self {
        Self { written: ty.to_token_stream(), names: vec![name_of(&ty.ident)], may_bring_any: false }
    }
}
