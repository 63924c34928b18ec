//! The class's generics, as each generated item needs them.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, format_ident, quote};
use syn::WherePredicate;

use crate::lower::{Ir, Naming};
use crate::shape::Level;
use crate::syntax::{Mentions, apply, declare};
use crate::tokens::{Tree, replace, starts_with};

/// What an `impl` for the object has in its head.
pub struct View {
    pub generics: TokenStream,
    pub arguments: TokenStream,
    pub object: TokenStream,
    pub bounds: TokenStream,
}

impl View {
    /// In the header's names.
    pub fn of(ir: &Ir) -> Self {
        Self::named(ir, &ir.names[0])
    }

    pub fn named(ir: &Ir, Naming { params, kind, object, predicates, .. }: &Naming) -> Self {
        let bounds = ir.where_clause(predicates, kind.as_ref());
        Self { generics: declare(params), arguments: apply(params, None), object: object.to_token_stream(), bounds }
    }

    /// With only the bounds that it takes to hold a `State`.
    pub fn for_storage(ir: &Ir) -> Self {
        Self { bounds: ir.where_clause(&ir.header.storage_predicates, ir.header.kind.as_ref()), ..Self::of(ir) }
    }

    /// With only the bounds that say nothing of the object or its subclass.
    pub fn outside(ir: &Ir) -> Self {
        Self {
            bounds: ir.where_clause(outside_predicates(ir, &ir.header.predicates), ir.header.kind.as_ref()),
            ..Self::of(ir)
        }
    }

    /// The tokens with `Self` spelt out, for a place where it would mean something else.
    pub fn spell(&self, tokens: impl ToTokens) -> TokenStream {
        let tokens = tokens.into_token_stream();
        let object = &self.object;
        let spelt = replace(tokens.clone(), &mut |tokens, at| {
            tokens[at]
                .is("Self")
                .then(|| if starts_with(&tokens[at + 1..], "::") { quote!(<#object>) } else { object.clone() })
        });
        spelt.unwrap_or(tokens)
    }
}

/// Those that say nothing of the object or its subclass.
pub fn outside_predicates<'a>(ir: &Ir, predicates: &'a [WherePredicate]) -> Vec<&'a WherePredicate> {
    let names_kind =
        |predicate: &WherePredicate| ir.header.kind.as_ref().is_some_and(|kind| predicate.mentions(&kind.name()));
    predicates.iter().filter(|predicate| !predicate.mentions("Self") && !names_kind(predicate)).collect()
}

pub fn open_levels(ir: &Ir) -> impl Iterator<Item = Level> + use<> {
    (0..ir.shape.level().0 + usize::from(ir.is_open())).map(Level)
}

/// The generic arguments of a class's hidden items: its parameters, then its subclass. If `is_exact`, they are for an
/// object of exactly the class being compiled, which has `()` for its own subclass.
pub fn level_arguments(ir: &Ir, level: Level, is_exact: bool) -> TokenStream {
    let own_kind = || ir.header.kind.as_ref().map(|kind| if is_exact { quote!(()) } else { kind.to_token_stream() });
    let subclass =
        ir.header.levels.get(level.0 + 1).map(|ty| if is_exact { ir.header.exactly(ty) } else { ty.clone() });
    apply(
        &ir.header.params[..ir.shape.classes[level].params],
        subclass.map(ToTokens::into_token_stream).or_else(own_kind),
    )
}

pub fn real_type_name(level: Level) -> Ident {
    format_ident!("__Real{}", level.0)
}

/// The real class's flat enum, as this open class names it.
pub fn real_layout(ir: &Ir) -> TokenStream {
    let kind = &ir.header.kind;
    let name = real_type_name(ir.shape.level());
    let kind_trait = ir.named("Kind");
    let arguments = apply(&ir.header.params, None);
    quote!(<#kind as #kind_trait>::#name #arguments)
}

/// The same, as what this class may assume of it.
pub fn as_real(ir: &Ir) -> TokenStream {
    let layout = real_layout(ir);
    let arguments = level_arguments(ir, ir.shape.level(), false);
    quote!(<#layout as __statekit::__Real #arguments>)
}
