//! The code that puts a script's locals into the object at a wait, and takes them out again.

use proc_macro2::TokenStream;
use quote::quote;

use super::writer::Writer;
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
        if !self.script.pool.is_empty() {
            return self.keep_pool(id);
        }
        let run = &self.run;
        self.keep(id, |local, is_optional| {
            let carrier = self.carrier_of(local);
            if is_optional { quote!(#carrier.take()) } else { quote!(#run.carried(&mut #carrier)) }
        })
    }

    /// Puts back the locals that were taken out to try the wait again.
    pub fn keep_again(&self, id: WaitId) -> Option<TokenStream> {
        if !self.needs_locals(id) {
            return None;
        }
        if !self.script.pool.is_empty() {
            let carry = self.carry(self.graph.frame(id));
            return self.keep_pool(id).map(|keep| quote!(#carry #keep));
        }
        self.keep(id, |local, is_optional| if is_optional { self.optional(local) } else { self.value_of(local) })
    }

    /// The counters among these locals, each with its carrier and its place in the pool. The types of the two differ.
    fn counters(&self, locals: &[LocalId]) -> Vec<(LocalId, TokenStream, TokenStream)> {
        let counters = locals.iter().filter(|&&local| !self.is_pooled(local));
        counters.filter_map(|&local| Some((local, self.carrier_of(local), self.in_pool(local)?))).collect()
    }

    fn keep_pool(&self, id: WaitId) -> Option<TokenStream> {
        let Self { run, this, depth, .. } = self;
        let ty = self.frame_type(self.script.frames[id]?);
        let counters = self.counters(self.graph.frame(id)).into_iter().map(|(local, carrier, place)| {
            let value = self.on_counter(local, "cast", quote!(#run.carried(&mut #carrier)));
            quote!(#place = ::core::option::Option::Some(#value);)
        });
        let pool = local("pool");
        Some(quote!(#(#counters)* #run.keep::<Self, #ty>(#this, #depth, #pool.take());))
    }

    fn keep(&self, id: WaitId, value_of: impl Fn(LocalId, bool) -> TokenStream) -> Option<TokenStream> {
        let Self { run, this, depth, .. } = self;
        let frame = self.script.frames[id]?;
        let private = self.ir.private();
        let values = self.graph.frame(id).iter().zip(&self.ir.frames[&frame].fields).map(|(&local, field)| {
            let value = value_of(local, field.is_optional);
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
        let moves =
            if self.script.pool.is_empty() { self.unpack(id, frame, wanted) } else { self.fill_pool(id, wanted) };
        let ty = self.frame_type(frame);
        let otherwise = (self.graph.frame(id) != self.graph.held(id)).then(|| quote!(else { #run.lose(); #stop; }));
        Some(quote! {
            if let ::core::option::Option::Some(#variable) = #run.kept::<Self, #ty>(#this, #depth) { #moves } #otherwise;
        })
    }

    fn unpack(&self, id: WaitId, frame: FrameId, wanted: &[LocalId]) -> TokenStream {
        let variable = local("frame");
        let fields = self.graph.frame(id).iter().zip(&self.ir.frames[&frame].fields).enumerate();
        let moves = fields.filter(|(_, (local, _))| wanted.contains(local)).map(|(place, (&local, field))| {
            let carrier = self.carrier_of(local);
            let member = Frame::member(place);
            let value = quote!(#variable.#member);
            let value = if field.kind == FieldKind::Counter { self.on_counter(local, "cast", value) } else { value };
            if field.is_optional {
                quote!(#carrier = #value;)
            } else {
                quote!(#carrier = ::core::option::Option::Some(#value);)
            }
        });
        moves.collect()
    }

    fn fill_pool(&self, id: WaitId, wanted: &[LocalId]) -> TokenStream {
        let run = &self.run;
        let variable = local("frame");
        let pool = local("pool");
        let bits = self.script.bits(wanted);
        let counters = self.counters(self.graph.frame(id)).into_iter().filter(|(local, ..)| wanted.contains(local));
        let counters = counters.map(|(local, carrier, place)| {
            let value = self.on_counter(local, "cast", quote!(#run.carried(&mut #place)));
            quote!(#carrier = ::core::option::Option::Some(#value);)
        });
        quote!(#pool.fill(#variable, #bits); #(#counters)*)
    }
}
