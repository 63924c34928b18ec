//! The code that puts a script's locals into the object at a wait, and takes them out again.

use proc_macro2::TokenStream;
use quote::quote;

use super::writer::{Writer, carrier_of};
use crate::lower::{Class, FieldKind, Frame};
use crate::script::{LocalId, WaitId};
use crate::shape::FrameId;
use crate::syntax::apply;
use crate::tokens::local;

impl Writer<'_> {
    /// In the names that the script is written in.
    pub fn frame_type(&self, frame: FrameId) -> TokenStream {
        let name = Class::frame_name(frame);
        let arguments = self.ir.shape.frames[frame].is_generic.then(|| apply(&self.naming.params, None));
        quote!(__statekit::#name #arguments)
    }

    /// Whether the wait is tried again with its locals at hand. Otherwise they stay in the object until it is over.
    pub fn needs_locals(&self, id: WaitId) -> bool {
        let wait = &self.graph.waits[id];
        wait.may_leave || !self.graph.pieces[wait.resume].reads.is_empty()
    }

    /// Keeps the locals that the piece before has handed on.
    pub fn keep_carried(&self, id: WaitId) -> Option<TokenStream> {
        let run = &self.run;
        self.keep(id, |local, kind| {
            let carrier = carrier_of(local);
            if kind == FieldKind::Held { quote!(#carrier.take()) } else { quote!(#run.carried(&mut #carrier)) }
        })
    }

    /// Puts back the locals that were taken out to try the wait again.
    pub fn keep_again(&self, id: WaitId) -> Option<TokenStream> {
        let value_of = |local, kind| if kind == FieldKind::Held { self.optional(local) } else { self.value_of(local) };
        self.keep(id, value_of).filter(|_| self.needs_locals(id))
    }

    fn keep(&self, id: WaitId, value_of: impl Fn(LocalId, FieldKind) -> TokenStream) -> Option<TokenStream> {
        let Self { run, this, depth, .. } = self;
        let frame = self.script.frames[id]?;
        let private = self.ir.private();
        let values = self.graph.frame(id).iter().zip(&self.ir.frames[&frame].fields).map(|(&local, field)| {
            let value = value_of(local, field.kind);
            if field.kind == FieldKind::Counter { self.on_counter(local, "cast", value) } else { value }
        });
        let members = (0..values.len()).map(Frame::member);
        let name = Class::frame_name(frame);
        let ty = self.frame_type(frame);
        let value = quote!(__statekit::#name { #(#members: #values,)* tag: #private::storage::Tag::IT });
        Some(quote!(#run.keep::<Self, #ty>(#this, #depth, #value);))
    }

    /// Takes the wait's frame out of the object, and hands on those of its locals that are wanted.
    pub fn take_frame(&self, id: WaitId, wanted: &[LocalId]) -> Option<TokenStream> {
        let Self { run, this, depth, stop, .. } = self;
        let frame = self.script.frames[id]?;
        let variable = local("frame");
        let fields = self.graph.frame(id).iter().zip(&self.ir.frames[&frame].fields).enumerate();
        let moves = fields.filter(|(_, (local, _))| wanted.contains(local)).map(|(place, (&local, field))| {
            let carrier = carrier_of(local);
            let member = Frame::member(place);
            let value = quote!(#variable.#member);
            let value = if field.kind == FieldKind::Counter { self.on_counter(local, "cast", value) } else { value };
            if field.kind == FieldKind::Held {
                quote!(#carrier = #value;)
            } else {
                quote!(#carrier = ::core::option::Option::Some(#value);)
            }
        });
        let ty = self.frame_type(frame);
        let otherwise = (self.graph.frame(id) != self.graph.held(id)).then(|| quote!(else { #run.lose(); #stop; }));
        Some(quote! {
            if let ::core::option::Option::Some(#variable) = #run.kept::<Self, #ty>(#this, #depth) { #(#moves)* } #otherwise;
        })
    }
}
