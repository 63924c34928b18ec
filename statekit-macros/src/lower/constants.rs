//! The constants of a part that the class's own module needs: lengths of time, and the bounds of loops.
//!
//! Only in the part do their names surely mean what they say. So each becomes a member of the class's hidden type
//! `__Constants`, in an `impl` that stands there.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};
use syn::parse_quote;

use super::class::Class;
use crate::script::{Graph, LocalKind, Width};
use crate::shape::{Length, PartId, Table};

/// By part: the members of its `impl`.
pub struct Constants(pub Table<PartId, Vec<TokenStream>>);

impl Constants {
    pub fn new(class: &Class) -> Self {
        Self(class.parts.map(|_, _| Vec::new()))
    }

    /// Gives the path of the member.
    fn add(&mut self, part: PartId, member: impl FnOnce(&Ident) -> TokenStream) -> TokenStream {
        let name = format_ident!("__PART{}_{}", part.0, self.0[part].len());
        self.0[part].push(member(&name));
        quote!(__statekit::__Constants::#name)
    }

    /// A function, since a length may read a `static` through `Deref`.
    fn seconds(&mut self, part: PartId, length: &impl quote::ToTokens) -> TokenStream {
        let path =
            self.add(part, |name| quote!(#[inline(always)] pub fn #name() -> ::core::primitive::f32 { #length }));
        quote!(#path())
    }

    fn integer(&mut self, part: PartId, value: &mut TokenStream, ty: &TokenStream) {
        *value = self.add(part, |name| quote!(pub const #name: #ty = #value as #ty;));
    }

    pub fn take_from_script(&mut self, part: PartId, graph: &mut Graph) {
        let waits = graph.waits.values_mut().filter(|wait| wait.length == Some(Length::Constant));
        for length in waits.filter_map(|wait| wait.seconds.as_mut()) {
            *length = self.seconds(part, length);
        }
        for local in graph.locals.values_mut() {
            let LocalKind::Counter { width, rounds, .. } = &mut local.kind else { continue };
            if let Width::Between(start, end) = width {
                for bound in [start, end] {
                    self.integer(part, bound, &quote!(::core::primitive::i128));
                }
            }
            for round in rounds.iter_mut().flatten() {
                self.integer(part, round, &quote!(::core::primitive::i64));
            }
        }
    }

    pub fn take_from_afters(&mut self, class: &mut Class) {
        let model = &mut class.model;
        for (block, length) in &mut model.afters {
            let constant = model.shape.blocks[*block].after.as_ref().filter(|after| after.length == Length::Constant);
            if let Some(part) = constant.and_then(|after| model.naming_parts[after.naming]) {
                let call = self.seconds(part, length);
                *length = parse_quote!(#call);
            }
        }
    }
}
