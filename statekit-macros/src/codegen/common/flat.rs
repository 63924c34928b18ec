//! The flat enum that holds state data, and the types that hold the frames of scripts.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, format_ident, quote};
use syn::parse_quote;

use super::generics::{level_arguments, outside_predicates};
use crate::lower::{Class, Ir};
use crate::shape::{FrameId, Promise, StateKey};
use crate::syntax::{Param, apply, declare};

/// The flat enum's type, with what an `impl` for it needs. A class with no data uses its id enum for it.
pub struct Flat {
    pub ty: TokenStream,
    pub params: Vec<Param>,
    pub generics: TokenStream,
    pub arguments: TokenStream,
    pub bounds: TokenStream,
}

impl Flat {
    /// Whether it is an enum of its own. The id enum has no parameters to give to a generic frame.
    pub fn exists(ir: &Ir) -> bool {
        ir.data_states().next().is_some()
            || !ir.header.params.is_empty() && ir.shape.frames.values().any(|it| it.is_generic)
    }

    pub fn of(ir: &Ir) -> Self {
        if !Self::exists(ir) {
            let (params, generics, arguments) = Default::default();
            return Self { ty: ir.ids().into_token_stream(), params, generics, arguments, bounds: quote!(where) };
        }
        let params = ir.header.params.clone();
        let bounds = ir.where_clause(outside_predicates(ir, &ir.header.storage_predicates), None);
        let arguments = apply(&params, None);
        Self { ty: quote!(__statekit::__Flat #arguments), generics: declare(&params), params, arguments, bounds }
    }

    /// The last variant of an enum with these parameters, which uses them all and can never be made.
    pub fn unused_variant(&self) -> Option<TokenStream> {
        let marker = Self::marker(&self.params);
        (!self.params.is_empty()).then(|| quote!(__Unused(::core::convert::Infallible, #marker),))
    }

    /// A type that uses the parameters, and has every auto trait whatever they are.
    pub fn marker(params: &[Param]) -> TokenStream {
        let uses = params.iter().filter_map(|param| match param {
            Param::Lifetime(lifetime) => Some(quote!(&#lifetime ())),
            Param::Type(name) => Some(quote!(*const #name)),
            Param::Const(..) => None,
        });
        quote!(::core::marker::PhantomData<fn(#(#uses),*)>)
    }
}

/// The lifetime of what is deserialized.
pub fn input_lifetime() -> Param {
    Param::Lifetime(parse_quote!('__de))
}

/// A bound under `for` is checked where the impl is used, so a type that lacks a trait merely takes the impl away. A
/// promised trait gets no such bound, so a type that lacks it is an error at that type.
pub fn bounds_unless_promised(ir: &Ir, promise: Promise, types: impl IntoIterator<Item = TokenStream>) -> TokenStream {
    // An impl of `Eq` has no body that could fail.
    let is_promised = ir.shape.promises.contains(&promise) && promise != Promise::Eq;
    let types = types.into_iter().filter(|_| !is_promised);
    let bound = ir.trait_path(promise);
    quote!(#(for<'__any> #types: #bound,)*)
}

/// Not the state's name, or the compiler would offer to import this variant where that name is misused.
pub fn variant_name(state: StateKey) -> Ident {
    format_ident!("State{}", state.0)
}

/// One variant of the flat enum.
pub struct Variant {
    pub state: StateKey,
    pub path: TokenStream,
    /// The states whose data it holds.
    pub live: Vec<StateKey>,
}

impl Variant {
    pub fn all(ir: &Ir) -> Vec<Self> {
        let variant = |state| {
            let name = variant_name(state);
            Self { state, path: quote!(Self::#name), live: ir.live_data(state) }
        };
        ir.shape.concrete().map(variant).collect()
    }

    /// What stands in the enum while its data is moved: a state with none, or else a variant made for it.
    pub fn placeholder(all: &[Self]) -> Option<StateKey> {
        all.iter().find(|variant| variant.live.is_empty()).map(|variant| variant.state)
    }

    pub fn bindings(&self, prefix: &str) -> Vec<Ident> {
        (0..self.live.len()).map(|slot| format_ident!("{prefix}{slot}")).collect()
    }

    pub fn pattern(&self, prefix: &str) -> TokenStream {
        let path = &self.path;
        let bindings = self.bindings(prefix);
        quote!(#path(#(#bindings),*))
    }
}

/// `is_exact` as for [`level_arguments`].
pub fn frame_type(ir: &Ir, id: FrameId, is_exact: bool) -> TokenStream {
    let frame = &ir.shape.frames[id];
    let level = ir.level(frame.class);
    let name = Class::frame_name(id);
    let arguments = frame.is_generic.then(|| level_arguments(ir, frame.class, is_exact));
    quote!(#level::#name #arguments)
}

/// The enum of the frames that can stand in a room.
pub fn slot_name(room: usize) -> Ident {
    format_ident!("__Slot{room}")
}

/// The runtime's `Layout::Frames`.
pub fn frames_type(ir: &Ir) -> TokenStream {
    let private = ir.private();
    let arguments = Flat::of(ir).arguments;
    (0..ir.calls.rooms.len())
        .map(slot_name)
        .rfold(quote!(()), |deeper, slot| quote!(#private::storage::Stacked<__statekit::#slot #arguments, #deeper>))
}

/// Declares a type whose fields an engine may look through for references.
pub fn with_references(ir: &Ir, attributes: impl ToTokens, item: impl ToTokens) -> TokenStream {
    let private = ir.private();
    quote!(#private::expand::with_references! { [#attributes] #item })
}
