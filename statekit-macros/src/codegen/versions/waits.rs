//! The code that comes to a wait, rests there, and tries it again in a later update.

use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, quote};

use super::writer::Writer;
use crate::script::{WaitId, WaitKind};
use crate::shape::Length;
use crate::tokens::{local, number};

impl Writer<'_> {
    pub fn position(&self, id: WaitId) -> Literal {
        number(self.script.start + 1 + id.0)
    }

    /// The arm in which the script comes to rest, if that writes to the object. By then the locals that do not last
    /// have been dropped, and with them any borrow of `self`.
    pub fn resting_arm(&self, id: WaitId) -> Option<(Literal, TokenStream)> {
        let Self { run, this, depth, stop, .. } = self;
        let position = self.position(id);
        let arm = self.resting_number(id)?;
        let rest = if self.is_latent {
            quote!(#run.rest_in(#this, #depth, #position);)
        } else {
            quote!(#run.rest(#position);)
        };
        let test = self.stop_if_ended();
        let listen = self.event(id).into_iter();
        let keep = self.keep_carried(id);
        Some((arm, quote!(#test #rest #(#run.listen(#this, #listen);)* #keep #stop;)))
    }

    fn event(&self, id: WaitId) -> Option<Literal> {
        if let WaitKind::Event(event) = self.graph.waits[id].kind { Some(number(event)) } else { None }
    }

    fn resting_number(&self, id: WaitId) -> Option<Literal> {
        let writes = self.is_latent || self.script.frames[id].is_some() || self.event(id).is_some();
        writes.then(|| number(self.graph.pieces.len() + id.0))
    }

    pub fn arrive(&self, id: WaitId) -> TokenStream {
        let Self { run, stop, .. } = self;
        let wait = &self.graph.waits[id];
        let value = local("value");
        let sleep = wait.seconds.as_ref().map(|seconds| {
            let seconds = self.evaluate(wait, seconds, "f32");
            match wait.length {
                Some(Length::Computed) => quote!(#seconds #run.start_computed_sleep(#value);),
                _ => quote!(#seconds #run.start_sleep(#value);),
            }
        });
        let start = match &wait.kind {
            WaitKind::Until(condition) => {
                let condition = self.evaluate(wait, condition, "bool");
                let next = self.straight_on(wait, if sleep.is_some() { quote!(true) } else { quote!(()) });
                quote!(#condition if #run.start_until(#value) #next #sleep)
            }
            WaitKind::Sleep | WaitKind::NextUpdate | WaitKind::Event(_) => {
                sleep.unwrap_or_else(|| quote!(#run.start_until(false);))
            }
            WaitKind::Call(call) => self.begin_call(id, call),
        };
        let position = self.position(id);
        let rest = self
            .resting_number(id)
            .map_or_else(|| quote!(#run.rest(#position); #stop;), |arm| self.go_to_arm(&arm, self.graph.frame(id)));
        quote!({ #start #rest };)
    }

    /// The locals of a computed sleep are needed only for a save that lacks its length.
    pub fn sleep_without_locals(&self, id: WaitId) -> Option<TokenStream> {
        let wait = &self.graph.waits[id];
        let run = &self.run;
        let dt = local("dt");
        let is_computed_sleep = matches!(wait.kind, WaitKind::Sleep) && wait.length == Some(Length::Computed);
        is_computed_sleep.then(|| self.stop_if(quote!(#run.sleeps_on(#dt))))
    }

    /// Tries the wait again. If it is over, this hands on the locals and falls through.
    pub fn resume(&self, id: WaitId) -> TokenStream {
        let Self { run, this, depth, stop, .. } = self;
        let wait = &self.graph.waits[id];
        let leave = self.is_latent.then(|| quote!(#run.rest_in(#this, #depth, 0);));
        // Code that leaves from inside the wait's arguments must find the wait left already.
        let (leave_first, leave) = if wait.may_leave { (leave, None) } else { (None, leave) };
        let position = leave_first.as_ref().map(|_| self.position(id)).into_iter();
        let keep = self.keep_again(id);
        let stay = quote!({ #(#run.rest_in(#this, #depth, #position);)* #keep #stop; });

        let value = local("value");
        let (test, result) = match &wait.kind {
            WaitKind::Sleep => (self.go_on_sleeping(id, &stay), quote!(())),
            WaitKind::Until(condition) => self.try_condition(id, &self.evaluate(wait, condition, "bool"), &stay),
            WaitKind::NextUpdate => (TokenStream::new(), quote!(())),
            WaitKind::Event(_) => {
                let event = self.event(id);
                let (test, result) =
                    self.try_condition(id, &quote!(let #value = #run.has_heard(#this, #event);), &stay);
                (quote!(#test #run.stop_listening(#this);), result)
            }
            WaitKind::Call(call) => (self.go_on_calling(id, call, &stay), value.into_token_stream()),
        };
        let needs = &self.graph.pieces[wait.after].needs;
        let locals = if self.needs_locals(id) { Some(self.carry(needs)) } else { self.take_frame(id, needs) };
        let deliver = Self::deliver(wait, result);
        let go_on = self.go_on();
        let tries = wait.effects.any().then(|| self.announce());
        quote!(#leave_first #tries #test #go_on #leave #deliver #locals)
    }

    /// Marks the code as running where it could save itself. What could end it, as any latent call can, has it marked anyway.
    pub fn go_on(&self) -> TokenStream {
        let Self { run, this, .. } = self;
        let mark = (!self.is_latent).then(|| Self::if_affected(&self.graph.looks, quote!(#run.go_on(#this);)));
        let announce = self.announce();
        quote!(#announce #mark)
    }

    fn announce(&self) -> TokenStream {
        let Self { run, this, .. } = self;
        let private = self.ir.private();
        quote!(#private::expand::if_host! { #run.announce(#this); })
    }

    /// Gives the test and the wait's result. `condition` binds the value that is tried.
    fn try_condition(&self, id: WaitId, condition: &TokenStream, stay: &TokenStream) -> (TokenStream, TokenStream) {
        let run = &self.run;
        let value = local("value");
        if self.graph.waits[id].seconds.is_none() {
            return (quote!(#condition if !#run.waited(#value) #stay), quote!(()));
        }
        let holds = local("holds");
        let sleep = self.go_on_sleeping(id, stay);
        (quote!(#condition let #holds = #value; if !#holds { #sleep }), quote!(#holds))
    }

    fn go_on_sleeping(&self, id: WaitId, stay: &TokenStream) -> TokenStream {
        let Self { run, this, .. } = self;
        let wait = &self.graph.waits[id];
        let seconds = wait.seconds.as_ref().map(|seconds| self.evaluate(wait, seconds, "f32"));
        let value = local("value");
        let dt = local("dt");
        if wait.length != Some(Length::Computed) {
            return quote!(#seconds if !#run.slept(#value, #dt) #stay);
        }
        let repeat = wait
            .can_repeat_length
            .then(|| quote!(if #run.lacks_length() { #seconds #run.supply_length(#this, #value); }));
        quote!(#repeat if !#run.slept_computed(#dt) #stay)
    }
}
