//! The code that comes to a wait, rests there, and tries it again in a later update.

use proc_macro2::{Literal, Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};

use super::writer::{Writer, carrier_of};
use crate::codegen::common::typed_value;
use crate::lower::{Callee, Class, FieldKind};
use crate::script::{Call, LocalId, Wait, WaitId, WaitKind, carrier};
use crate::shape::{FrameId, Length};
use crate::syntax::apply;
use crate::tokens::{local, number, starting_at};

impl Writer<'_> {
    pub fn position(&self, id: WaitId) -> Literal {
        number(self.script.start + 1 + id.0)
    }

    /// The arm in which the script comes to rest, if that writes to the object. By then the locals that do not last
    /// have been dropped, and with them any borrow of `self`.
    pub fn resting_arm(&self, id: WaitId) -> Option<(Literal, TokenStream)> {
        let (Self { run, this, depth, stop, .. }, position) = (self, self.position(id));
        let arm = self.resting_number(id)?;
        let rest = if self.is_latent {
            quote!(#run.rest_in(#this, #depth, #position);)
        } else {
            quote!(#run.rest(#position);)
        };
        let (test, keep) = (
            self.stop_if_ended(),
            self.keep(id, |local| {
                let carrier = carrier_of(local);
                quote!(#run.carried(&mut #carrier))
            }),
        );
        Some((arm, quote!(#test #rest #keep #stop;)))
    }

    fn resting_number(&self, id: WaitId) -> Option<Literal> {
        (self.is_latent || self.script.frames[id].is_some()).then(|| number(self.graph.pieces.len() + id.0))
    }

    /// In the names that the script is written in.
    fn frame_type(&self, frame: FrameId) -> TokenStream {
        let (name, arguments) = (
            Class::frame_name(frame),
            self.ir.shape.frames[frame].is_generic.then(|| apply(&self.naming.params, None)),
        );
        quote!(__statekit::#name #arguments)
    }

    fn keep(&self, id: WaitId, value_of: impl Fn(LocalId) -> TokenStream) -> Option<TokenStream> {
        let (Self { run, this, depth, .. }, frame) = (self, self.script.frames[id]?);
        let private = self.ir.private();
        let values = self.graph.frame(id).iter().zip(&self.ir.frames[&frame].fields).map(|(&local, field)| {
            let value = value_of(local);
            if field.kind == FieldKind::Counter { self.on_counter(local, "cast", value) } else { value }
        });
        let (name, ty) = (Class::frame_name(frame), self.frame_type(frame));
        Some(quote!(#run.keep::<Self, #ty>(#this, #depth, __statekit::#name(#(#values,)* #private::storage::Tag::IT));))
    }

    /// Takes the wait's frame out of the object, and hands on those of its locals that are wanted.
    pub fn take_frame(&self, id: WaitId, wanted: &[LocalId]) -> Option<TokenStream> {
        let (Self { run, this, depth, stop, .. }, frame, variable) = (self, self.script.frames[id]?, local("frame"));
        let fields = self.graph.frame(id).iter().zip(&self.ir.frames[&frame].fields).enumerate();
        let moves = fields.filter(|(_, (local, _))| wanted.contains(local)).map(|(place, (&local, field))| {
            let (carrier, place) = (carrier_of(local), number(place));
            let value = quote!(#variable.#place);
            let value = if field.kind == FieldKind::Counter { self.on_counter(local, "cast", value) } else { value };
            quote!(#carrier = ::core::option::Option::Some(#value);)
        });
        let ty = self.frame_type(frame);
        Some(quote!({
            let ::core::option::Option::Some(#variable) = #run.kept::<Self, #ty>(#this, #depth) else { #stop };
            #(#moves)*
        };))
    }

    /// Binds the value of one of the wait's arguments.
    fn evaluate(&self, wait: &Wait, argument: &TokenStream, ty: &str) -> TokenStream {
        let value = typed_value(argument, ty);
        let test = wait.may_end_code.then(|| self.stop_if_ended());
        quote!(#value #test)
    }

    fn deliver(wait: &Wait, value: impl ToTokens) -> TokenStream {
        let (carrier, value) =
            (wait.result.map(carrier).into_iter(), starting_at(wait.span, value.into_token_stream()));
        quote!(#(#carrier = ::core::option::Option::Some(#value);)*)
    }

    /// Gives `Step::Done`, if the function has come to its end.
    fn call(&self, id: WaitId, call: &Call, given: &TokenStream) -> TokenStream {
        let (Self { run, depth, .. }, passed_on) = (self, &call.passed_on);
        let has_frame = self.script.frames[id].is_some();
        let Some(Callee { path, leading }) = &self.script.callees[id] else { return TokenStream::new() };
        quote_spanned!(Span::call_site().located_at(call.span)=> #path(#leading, #run, #depth.below(#has_frame), #given, #(#passed_on),*))
    }

    pub fn arrive(&self, id: WaitId) -> TokenStream {
        let (Self { run, stop, .. }, wait, value, private) =
            (self, &self.graph.waits[id], local("value"), self.ir.private());
        let straight_on = |result: TokenStream| {
            let (deliver, spins, next) =
                (Self::deliver(wait, result), self.stop_if(quote!(#run.spins())), self.go_to(wait.after));
            quote!({ #deliver #spins #next })
        };
        let sleep = |length| {
            let length = self.evaluate(wait, length, "f32");
            match wait.length {
                Some(Length::Computed) => quote!(#length #run.start_computed_sleep(#value);),
                _ => quote!(#length #run.start_sleep(#value);),
            }
        };
        let until = |condition, result| {
            let (condition, next) = (self.evaluate(wait, condition, "bool"), straight_on(result));
            quote!(#condition if #run.start_until(#value) #next)
        };
        let start = match &wait.kind {
            WaitKind::Sleep(length) => sleep(length),
            WaitKind::Until(condition) => until(condition, quote!(())),
            WaitKind::Within(condition, length) => {
                [until(condition, quote!(true)), sleep(length)].into_iter().collect()
            }
            WaitKind::NextUpdate => quote!(#run.start_until(false);),
            WaitKind::Call(call) => {
                let arguments = &call.arguments;
                let (call, next) = (
                    self.call(id, call, &quote!(::core::option::Option::Some((#(#arguments,)*)))),
                    straight_on(quote!(#value)),
                );
                quote!(if let #private::script::Step::Done(#value) = #call #next)
            }
        };
        let position = self.position(id);
        let rest = self
            .resting_number(id)
            .map_or_else(|| quote!(#run.rest(#position); #stop;), |arm| self.go_to_arm(&arm, self.graph.frame(id)));
        quote!({ #start #rest };)
    }

    /// Whether the wait is tried again with its locals at hand. Otherwise they stay in the object until it is over.
    pub fn needs_locals(&self, id: WaitId) -> bool {
        !self.graph.pieces[self.graph.waits[id].resume].reads.is_empty()
    }

    /// Tries the wait again. If it is over, this hands on the locals and falls through.
    pub fn resume(&self, id: WaitId) -> TokenStream {
        let (Self { run, this, depth, stop, .. }, wait, private) = (self, &self.graph.waits[id], self.ir.private());
        let (value, dt, holds) = (local("value"), local("dt"), local("holds"));
        let (needs, has_locals) = (&self.graph.pieces[wait.after].needs, self.needs_locals(id));
        let keep = self.keep(id, |local| self.value_of(local)).filter(|_| has_locals);
        let sleep = |length| {
            let length = self.evaluate(wait, length, "f32");
            if wait.length != Some(Length::Computed) {
                return quote!(#length if !#run.slept(#value, #dt) { #keep #stop; });
            }
            let repeat = wait
                .can_repeat_length
                .then(|| quote!(if #run.lacks_length() { #length #run.supply_length(#this, #value); }));
            quote!(#repeat if !#run.slept_computed(#dt) { #keep #stop; })
        };
        let (test, result) = match &wait.kind {
            WaitKind::Sleep(length) => (sleep(length), quote!(())),
            WaitKind::Until(condition) => {
                let condition = self.evaluate(wait, condition, "bool");
                (quote!(#condition if !#run.waited(#value) { #keep #stop; }), quote!(()))
            }
            WaitKind::Within(condition, length) => {
                let (condition, sleep) = (self.evaluate(wait, condition, "bool"), sleep(length));
                (quote!(#condition let #holds = #value; if !#holds { #sleep }), quote!(#holds))
            }
            WaitKind::NextUpdate => (TokenStream::new(), quote!(())),
            WaitKind::Call(call) => {
                let (call, test) = (self.call(id, call, &quote!(::core::option::Option::None)), self.stop_if_ended());
                (quote!(let #private::script::Step::Done(#value) = #call else { #stop }; #test), quote!(#value))
            }
        };
        let leave = self.is_latent.then(|| quote!(#run.rest_in(#this, #depth, 0);));
        let locals = if has_locals { Some(self.carry(needs)) } else { self.take_frame(id, needs) };
        let deliver = Self::deliver(wait, result);
        quote!(#test #leave #deliver #locals)
    }
}
