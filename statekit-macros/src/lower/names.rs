//! The names of generated items, and the paths and generics that reach them from a class's module.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::WherePredicate;

use super::class::Class;
use crate::shape::{BlockId, FrameId, FunctionId, Level, Promise, StateKey};
use crate::syntax::{Param, apply};
use crate::tokens::{ident, name_of};

impl Class {
    /// The path of the `statekit` crate.
    pub fn public(&self) -> TokenStream {
        self.runtime.as_ref().map_or_else(|| quote!(::statekit), ToTokens::to_token_stream)
    }

    pub fn private(&self) -> TokenStream {
        let public = self.public();
        quote!(#public::__private)
    }

    /// The hidden module of this class or of a parent.
    pub fn level(&self, level: Level) -> TokenStream {
        let parent = (level != self.shape.level()).then(|| format_ident!("__level{}", level.0)).into_iter();
        quote!(__statekit #(::#parent)*)
    }

    /// A public type named after the class, such as `DoorState`. Editors go from it to the class's name.
    pub fn named(&self, suffix: &str) -> Ident {
        let name = &self.header.name;
        Ident::new(&format!("{}{suffix}", name_of(name)), Span::call_site().located_at(name.span()))
    }

    pub fn ids(&self) -> Ident {
        self.named("State")
    }

    pub fn variant(&self, state: StateKey) -> Ident {
        ident(&self.shape.states[state].name, Span::call_site())
    }

    pub fn id(&self, state: StateKey) -> TokenStream {
        let ids = self.ids();
        let variant = self.variant(state);
        quote!(#ids::#variant)
    }

    /// The state's type, with the generic arguments of its data.
    pub fn state_type(&self, key: StateKey) -> TokenStream {
        let state = &self.shape.states[key];
        let params = state.data.iter().flat_map(|data| &data.params).map(|&param| &self.header.params[param]);
        let arguments = apply(params, None);
        if let Some(own) = self.states.get(&key) {
            let name = own.data.as_ref().map_or(&own.name, |data| &data.ident);
            return quote!(#name #arguments);
        }
        let level = self.level(state.class);
        let name = self.variant(key);
        quote!(#level::__states::#name #arguments)
    }

    /// The trait whose methods hold the bodies that are written in one naming.
    pub fn versions_trait(naming: usize) -> Ident {
        format_ident!("__Versions{naming}")
    }

    /// The method that holds a version's body. With no block, the version that does nothing.
    pub fn version_name(&self, block: Option<BlockId>, function: FunctionId, span: Span) -> Ident {
        let name = &self.shape.functions[function].name;
        let Some(block) = block else { return hidden_method(name, format!("__{name}_ignored"), span) };
        let state = self.shape.blocks[block].state.map_or("global", |state| &self.shape.states[state].name);
        hidden_method(name, format!("__{state}_{name}_{}", block.0), span)
    }

    pub fn version_path(&self, block: Option<BlockId>, function: FunctionId, span: Span) -> TokenStream {
        let name = self.version_name(block, function, span);
        let block = block.map(|block| &self.shape.blocks[block]);
        let level = self.level(block.map_or(self.shape.level(), |block| block.class));
        let holder = Self::versions_trait(block.and_then(|it| it.version(function)).map_or(0, |it| it.naming));
        quote!(#level::#holder::#name)
    }

    /// The hidden method that picks the version of a latent function.
    pub fn latent_entry(&self, function: FunctionId, span: Span) -> Ident {
        let name = &self.shape.functions[function].name;
        hidden_method(name, format!("__{name}_latent"), span)
    }

    /// The method through which calls enter a table. If the function's signature has types, it is not the one that
    /// subclasses override: that one would have to call its parent's, and a wrong type would be reported twice.
    pub fn table_entry(&self, function: FunctionId, span: Span) -> Ident {
        let declared = &self.shape.functions[function];
        if declared.signature.params.is_empty() && declared.signature.result.is_none() {
            ident(&declared.name, span)
        } else {
            hidden_method(&declared.name, format!("__route_{}", declared.name), span)
        }
    }

    /// What gives the seconds of a block's `after`: a method if they are computed, and else a function.
    pub fn after_name(block: BlockId) -> Ident {
        format_ident!("__after_{}", block.0)
    }

    pub fn frame_name(frame: FrameId) -> Ident {
        format_ident!("__Frame{}", frame.0)
    }

    pub fn trait_path(&self, promise: Promise) -> TokenStream {
        let name = format_ident!("{}", promise.name());
        let private = self.private();
        match promise {
            Promise::Debug => quote!(::core::fmt::#name),
            Promise::Clone => quote!(::core::clone::#name),
            Promise::PartialEq | Promise::Eq => quote!(::core::cmp::#name),
            Promise::Hash => quote!(::core::hash::#name),
            Promise::Send | Promise::Sync => quote!(::core::marker::#name),
            Promise::Serialize => quote!(#private::serial::serde::#name),
            Promise::Deserialize => quote!(#private::serial::serde::#name<'__de>),
        }
    }

    /// `where` with these predicates and the bound on `kind`, the parameter that takes an open class's subclass.
    pub fn where_clause<'a>(
        &self,
        predicates: impl IntoIterator<Item = &'a WherePredicate>,
        kind: Option<&Param>,
    ) -> TokenStream {
        let bound = self.named("Kind");
        let kind = kind.map(|param| quote_spanned!(bound.span()=> #param: #bound,));
        let predicates = predicates.into_iter();
        quote!(where #(#predicates,)* #kind)
    }
}

/// When a call of `function` does not resolve, the compiler suggests any method whose name holds that one and is at
/// most twice as long. So a shorter name is padded.
fn hidden_method(function: &str, name: String, span: Span) -> Ident {
    let padding = (2 * function.len() + 1).saturating_sub(name.len());
    Ident::new(&(name + &"_".repeat(padding)), span)
}
