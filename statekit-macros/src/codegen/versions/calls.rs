//! The code that begins a latent call, goes on with it, and gives it up.

use proc_macro2::{Span, TokenStream};
use quote::{quote, quote_spanned};

use super::writer::Writer;
use crate::codegen::common::typed_value;
use crate::lower::Callee;
use crate::script::{Call, WaitId};
use crate::shape::Length;
use crate::tokens::local;

impl Writer<'_> {
    /// The depth that the wait's callee runs at.
    fn below(&self, id: WaitId) -> TokenStream {
        let depth = &self.depth;
        let has_frame = self.script.frames[id].is_some();
        quote!(#depth.below(#has_frame))
    }

    /// Gives `Step::Done`, if the function has come to its end.
    fn call(&self, id: WaitId, call: &Call, given: &TokenStream) -> TokenStream {
        let Some(Callee { path, leading }) = &self.script.callees[id] else { return TokenStream::new() };
        let run = &self.run;
        let below = self.below(id);
        let passed_on = &call.passed_on;
        let span = Span::call_site().located_at(call.span);
        let call = |run| quote_spanned!(span=> #path(#leading, #run, #below, #given, #(#passed_on),*));
        if self.ir.calls.are_inlined && !self.ir.is_in_chain() {
            return call(quote!(#run));
        }
        // A real call takes an address. If that were the `Run`'s own, every other wait would have to keep it in memory too.
        let lent = local("lent");
        let step = local("step");
        let call = call(quote!(&mut #lent));
        quote!(({ let mut #lent = *#run; let #step = #call; *#run = #lent; #step }))
    }

    /// Falls through if the call has come to a wait.
    pub fn begin_call(&self, id: WaitId, call: &Call) -> TokenStream {
        let Self { run, this, depth, .. } = self;
        let wait = &self.graph.waits[id];
        let private = self.ir.private();
        let value = local("value");
        let arguments = &call.arguments;
        let arguments = quote!(::core::option::Option::Some((#(#arguments,)*)));
        if call.unless.is_empty() && wait.seconds.is_none() {
            let step = self.call(id, call, &arguments);
            let next = self.straight_on(wait, quote!(#value));
            return quote!(if let #private::script::Step::Done(#value) = #step #next);
        }

        let given = local("passed");
        let step = self.call(id, call, &quote!(#given.take()));
        let given_up = self.straight_on(wait, quote!(::core::option::Option::None));
        let conditions = call.unless.iter().map(|condition| self.evaluate(wait, condition, "bool"));
        let limit = local("limit");
        let seconds = wait.seconds.as_ref().map(|seconds| self.evaluate(wait, seconds, "f32"));
        let is_computed = wait.length == Some(Length::Computed);
        let start_limit =
            seconds.as_ref().map(|seconds| quote!(#seconds let #limit = #run.limit(#value, #is_computed);));
        let keep_limit = seconds.map(|_| quote!(#run.keep_limit(#this, #depth, #limit);));
        let done = self.straight_on(wait, quote!(::core::option::Option::Some(#value)));
        let test = self.stop_if_ended();
        // The call that never runs gives the arguments their types, to which they are then coerced.
        quote! {
            let mut #given = ::core::option::Option::None;
            if false { let _ = #step; }
            #given = #arguments;
            #test
            #(#conditions if #value && #run.start_until(true) #given_up)*
            #start_limit
            if let #private::script::Step::Done(#value) = #step #done
            #keep_limit
        }
    }

    /// Binds the wait's result, or else runs `stay`.
    pub fn go_on_calling(&self, id: WaitId, call: &Call, stay: &TokenStream) -> TokenStream {
        let Self { run, this, depth, .. } = self;
        let wait = &self.graph.waits[id];
        let private = self.ir.private();
        let value = local("value");
        let step = self.turn(id, call);
        let test = self.stop_if_ended();
        if call.unless.is_empty() && wait.seconds.is_none() {
            let stop = &self.stop;
            return quote!(let #private::script::Step::Done(#value) = #step else { #stop }; #test);
        }

        let below = self.below(id);
        let give_up = quote!({ #run.give_up(#this, #below); ::core::option::Option::None });
        let is_late = wait.seconds.as_ref().map(|seconds| {
            let dt = local("dt");
            let constant = match wait.length {
                Some(Length::Computed) => quote!(::core::option::Option::None),
                _ => {
                    let seconds = typed_value(seconds, "f32");
                    quote!({ #seconds ::core::option::Option::Some(#value) })
                }
            };
            quote!(if #run.is_late(#this, #depth, #constant, #dt) #give_up else)
        });
        let stepped = local("step");
        let turn = quote!({
            let #stepped = #step;
            #test
            if let #private::script::Step::Done(#value) = #stepped {
                #run.drop_limit(#this, #depth);
                ::core::option::Option::Some(#value)
            } else #is_late #stay
        });
        let conditions = call.unless.iter().map(|condition| {
            let condition = self.evaluate(wait, condition, "bool");
            if !wait.may_leave {
                return quote!(#condition #value);
            }
            // If the code leaves from inside the condition, the call is dropped with this variable.
            let lifted = local("lifted");
            quote!(let #lifted = #run.lift_call(#this, #below); #condition #run.lower_call(#this, #below, #lifted); #value)
        });
        quote!(let #value = #(if { #conditions } #give_up else)* #turn;)
    }

    /// Gives the callee its turn. If that ends the code, the caller's locals must outlast its own.
    fn turn(&self, id: WaitId, call: &Call) -> TokenStream {
        let Self { run, this, depth, .. } = self;
        let step = self.call(id, call, &quote!(::core::option::Option::None));
        let Some(frame) = self.script.frames[id].filter(|_| !self.needs_locals(id)) else { return step };
        let ty = self.frame_type(frame);
        let lifted = local("lifted");
        let stepped = local("step");
        quote!(({
            let #lifted = #run.lift::<Self, #ty>(#this, #depth);
            let #stepped = #step;
            #run.lower(#this, #depth, #lifted);
            #stepped
        }))
    }
}
