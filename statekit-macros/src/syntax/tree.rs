//! A class's module as it is written.

use proc_macro2::{Group, Ident, Span, TokenStream};
use quote::ToTokens;
use syn::{Attribute, DeriveInput, Expr, FnArg, Lifetime, LitStr, PatType, Path, Signature, Token, Type, Visibility};

use super::config::Config;
use super::generics::Generics;
use super::rename::Renaming;
use super::types::{result_of, without_paths};
use crate::shape::{PartId, Role, Way};
use crate::tokens::name_of;

pub struct Module {
    pub head: ModuleHead,
    pub items: Vec<Item>,
}

#[derive(Clone)]
pub struct ModuleHead {
    pub attributes: Vec<Attribute>,
    pub inner_attributes: Vec<Attribute>,
    pub visibility: Visibility,
    pub keyword: Token![mod],
    pub name: Ident,
    pub braces: Group,
}

pub enum Item {
    /// An inherent `impl`, or a state's block.
    Impl(Box<Impl>),
    /// A struct or an enum, which may be a state's data.
    Type(Box<DeriveInput>),
    Other(Other),
}

impl Item {
    /// As it is written.
    pub fn tokens(&self) -> TokenStream {
        match self {
            Self::Impl(block) => block.written.clone(),
            Self::Type(ty) => ty.to_token_stream(),
            Self::Other(other) => other.written.clone(),
        }
    }

    pub fn as_impl(&self) -> Option<&Impl> {
        if let Self::Impl(block) = self { Some(block) } else { None }
    }
}

/// An item that passes through.
#[derive(Clone)]
pub struct Other {
    pub written: TokenStream,
    /// The names that it declares or imports.
    pub names: Vec<String>,
    /// Whether it may bring others too, as a glob and a macro do.
    pub may_bring_any: bool,
}

impl Other {
    pub fn unnamed(written: TokenStream) -> Self {
        Self { written, names: Vec::new(), may_bring_any: false }
    }
}

pub struct Impl {
    /// The whole item, for where it turns out to be no block of the class.
    pub written: TokenStream,
    pub attributes: Vec<Attribute>,
    pub generics: Generics,
    pub state: Option<(Ident, StateOptions)>,
    /// With its elided lifetimes named.
    pub self_type: Type,
    /// It is written for `Self`. The class's type and generics take the place of that once they are known.
    pub is_for_self: bool,
    /// `Some` for `impl Trait for Self`, whose members are all in `others`.
    pub real_trait: Option<Path>,
    /// The part that it stands in, once its class has it.
    pub part: Option<PartId>,
    pub functions: Vec<Function>,
    /// Its members that are no functions.
    pub others: TokenStream,
    /// Of those, each macro call: its attributes and its `!`.
    pub macro_calls: Vec<(Vec<Attribute>, Span)>,
}

impl Impl {
    /// Its type, apart from paths and from what its generic parameters are called.
    pub fn type_pattern(&self) -> Type {
        let params = self.generics.in_order_of(&self.self_type);
        let numbered = params.iter().enumerate().map(|(place, param)| (param.name(), format!("param_{place}")));
        without_paths(&Renaming::new(numbered).ty(&self.self_type))
    }
}

/// Where a function stands.
pub struct Surroundings<'a> {
    pub config: &'a Config,
    pub module: &'a Group,
    pub self_type: &'a Type,
    pub in_state: bool,
    /// The names that the module imports. An attribute with one of them is the user's own.
    pub imported: &'a [String],
}

pub struct Function {
    pub attributes: Vec<Attribute>,
    pub visibility: Visibility,
    pub signature: Signature,
    /// `None` unless it takes `&self` or `&mut self`.
    pub receiver: Option<Receiver>,
    pub body: Group,
    pub transition: Option<Transition>,
    /// `Label` or `Latent` if it is marked so.
    pub script: Option<Role>,
    pub timer: Option<Span>,
    pub switchable: Option<Span>,
    pub event: Option<Span>,
    pub options: MarkOptions,
}

/// What the marks of a function say about old saves.
#[derive(Default)]
pub struct MarkOptions {
    pub aliases: Vec<LitStr>,
    pub restarts: bool,
}

impl Function {
    pub fn name(&self) -> String {
        name_of(&self.signature.ident)
    }

    pub fn span(&self) -> Span {
        self.signature.ident.span()
    }

    pub fn params(&self) -> Vec<&PatType> {
        params_of(&self.signature)
    }

    pub fn result(&self) -> Option<&Type> {
        result_of(&self.signature)
    }
}

/// The parameters after `self`.
pub fn params_of(signature: &Signature) -> Vec<&PatType> {
    signature
        .inputs
        .iter()
        .filter_map(|input| if let FnArg::Typed(param) = input { Some(param) } else { None })
        .collect()
}

#[derive(Clone)]
pub struct Receiver {
    pub mutable: bool,
    pub lifetime: Option<Lifetime>,
    /// Generated uses of `self` need its span, or they would not resolve in a class that `macro_rules!` wrote.
    pub span: Span,
}

impl Receiver {
    /// `self`, shown in errors at `place`.
    pub fn this(&self, place: Span) -> Ident {
        Ident::new("self", self.span.located_at(place))
    }
}

/// What an automatic transition does.
#[derive(Clone)]
pub struct Move {
    pub span: Span,
    pub way: Way,
    /// `None` for a pop.
    pub target: Option<Ident>,
}

pub struct Transition {
    pub span: Span,
    pub to: Option<Move>,
    /// The options could not be read, and that has been reported.
    pub malformed: bool,
}

#[derive(Default)]
pub struct ClassOptions {
    pub context: Option<Type>,
    pub open: Option<Span>,
    pub extends: Option<Path>,
    pub parts: Vec<Path>,
    pub derive: Option<(Span, Vec<Ident>)>,
    pub unrealscript: Option<Span>,
    pub stack: Option<syn::LitInt>,
    pub authored: Option<Span>,
    /// Attributes for the id enum.
    pub id: Vec<syn::Meta>,
    pub runtime: Option<Path>,
    pub aliases: Vec<LitStr>,
}

#[derive(Default)]
pub struct PartOptions {
    pub of: Option<Path>,
    pub runtime: Option<Path>,
}

#[derive(Default)]
pub struct StateOptions {
    pub extends: Option<Ident>,
    pub initial: Option<Span>,
    pub is_abstract: Option<Span>,
    pub default: Option<Ident>,
    /// Where `history` is, and whether it is `deep`.
    pub history: Option<(Span, bool)>,
    pub region: Option<Span>,
    pub within: Option<Ident>,
    pub uninterruptible: Option<Span>,
    pub default_data: Option<Span>,
    pub ignores: Vec<Ident>,
    pub aliases: Vec<LitStr>,
    pub replaces: Vec<LitStr>,
    pub after: Option<(Expr, Move)>,
}
