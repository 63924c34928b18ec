//! Generic parameters, kept apart from their bounds so that those of several blocks can be joined.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};
use syn::{GenericParam, Lifetime, PredicateLifetime, PredicateType, Type, TypePath, WherePredicate};

use super::types::Mentions;

#[derive(Clone)]
pub enum Param {
    Lifetime(Lifetime),
    Type(Ident),
    Const(Ident, Box<Type>),
}

impl Param {
    pub fn of(param: &GenericParam) -> Self {
        match param {
            GenericParam::Lifetime(param) => Self::Lifetime(param.lifetime.clone()),
            GenericParam::Type(param) => Self::Type(param.ident.clone()),
            GenericParam::Const(param) => Self::Const(param.ident.clone(), Box::new(param.ty.clone())),
        }
    }

    /// With its `'` if it is a lifetime.
    pub fn name(&self) -> String {
        match self {
            Self::Lifetime(lifetime) => lifetime.to_string(),
            Self::Type(name) | Self::Const(name, _) => name.to_string(),
        }
    }

    pub fn is_lifetime(&self) -> bool {
        matches!(self, Self::Lifetime(_))
    }

    fn declaration(&self) -> TokenStream {
        match self {
            Self::Const(name, ty) => quote!(const #name: #ty),
            _ => self.to_token_stream(),
        }
    }
}

/// As an argument: `'a`, `T` or `N`.
impl ToTokens for Param {
    fn to_tokens(&self, out: &mut TokenStream) {
        match self {
            Self::Lifetime(lifetime) => lifetime.to_tokens(out),
            Self::Type(name) | Self::Const(name, _) => name.to_tokens(out),
        }
    }
}

#[derive(Clone, Default)]
pub struct Generics {
    pub params: Vec<Param>,
    /// The bounds written on the parameters, then the `where` clause.
    pub predicates: Vec<WherePredicate>,
}

impl Generics {
    pub fn of(generics: &syn::Generics) -> Self {
        let bounds = generics.params.iter().filter_map(|param| match param.clone() {
            GenericParam::Lifetime(param) if !param.bounds.is_empty() => {
                Some(WherePredicate::Lifetime(PredicateLifetime {
                    attrs: Vec::new(),
                    lifetime: param.lifetime,
                    colon_token: param.colon_token?,
                    bounds: param.bounds,
                }))
            }
            GenericParam::Type(param) if !param.bounds.is_empty() => Some(WherePredicate::Type(PredicateType {
                attrs: Vec::new(),
                lifetimes: None,
                bounded_ty: Type::Path(TypePath { attrs: Vec::new(), qself: None, path: param.ident.into() }),
                colon_token: param.colon_token?,
                bounds: param.bounds,
            })),
            _ => None,
        });
        let clause = generics.where_clause.iter().flat_map(|clause| &clause.predicates).cloned();
        Self { params: generics.params.iter().map(Param::of).collect(), predicates: bounds.chain(clause).collect() }
    }

    /// The parameters that `syntax` mentions, in the order in which it first does.
    pub fn in_order_of(&self, syntax: &(impl Mentions + ?Sized)) -> Vec<Param> {
        if self.params.is_empty() {
            return Vec::new();
        }
        let names = syntax.names();
        let place = |param: &Param| names.iter().position(|name| *name == param.name());
        let mut found: Vec<_> = self.params.iter().filter(|param| place(param).is_some()).cloned().collect();
        found.sort_by_key(place);
        found
    }
}

/// `<'a, T, const N: usize>`, with the lifetimes first.
pub fn declare<'a>(params: impl IntoIterator<Item = &'a Param>) -> TokenStream {
    in_angle_brackets(params.into_iter().collect(), Param::declaration, None)
}

/// `<'a, T, N, last>`, with the lifetimes first.
pub fn apply<'a>(params: impl IntoIterator<Item = &'a Param>, last: Option<TokenStream>) -> TokenStream {
    in_angle_brackets(params.into_iter().collect(), Param::to_token_stream, last)
}

fn in_angle_brackets(
    mut params: Vec<&Param>,
    write: fn(&Param) -> TokenStream,
    last: Option<TokenStream>,
) -> TokenStream {
    params.sort_by_key(|param| !param.is_lifetime());
    let parts: Vec<_> = params.into_iter().map(write).chain(last).collect();
    if parts.is_empty() { TokenStream::new() } else { quote!(<#(#parts),*>) }
}
