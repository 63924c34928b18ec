//! A script as a whole: a `match` on its position, and then a loop over its pieces.

use std::collections::BTreeSet;

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

use super::writer::Writer;
use crate::analyze::Handler;
use crate::lower::{Body, Ir, Version};
use crate::script::{LocalKind, Piece, carrier, probe_of};
use crate::tokens::{local, number, script_loop};

/// The lint attributes and the statements of a version, if it is a script.
pub fn statements(ir: &Ir, handler: &Handler, version: &Version) -> Option<(TokenStream, TokenStream)> {
    // These would be about how the script was cut up, not about what the user wrote.
    let lints = quote! {
        #[allow(
            unused_labels, clippy::never_loop, clippy::needless_return, clippy::needless_continue,
            clippy::redundant_else, clippy::too_many_lines, clippy::match_same_arms, clippy::single_match,
            clippy::single_match_else, clippy::too_many_arguments, clippy::diverging_sub_expression
        )]
    };
    match &version.body {
        Body::Script(script) => Some((lints, Writer::new(ir, handler, script).whole())),
        // Its error has been reported, and an editor may still make something of it.
        Body::Unparsed(tokens) => Some((
            quote!(#[allow(unused, unexpected_cfgs)]),
            quote! {
                macro_rules! unparsed { ($($token:tt)*) => { async { $($token)* } }; }
                #[cfg(rust_analyzer)]
                unparsed! { #tokens };
                ::core::unreachable!()
            },
        )),
        Body::AsWritten | Body::Statements(_) => None,
    }
}

impl Writer<'_> {
    fn whole(&self) -> TokenStream {
        let Self { graph, run, this, depth, stop, .. } = self;
        let piece = local("piece");
        let script = script_loop();
        let mut resumes = Vec::new();
        let mut arms = Vec::new();
        for &id in &graph.order {
            let own = &graph.pieces[id];
            let Some(wait) = own.resumes else {
                arms.push((number(id.0), self.piece(own, None)));
                continue;
            };
            let after = number(graph.waits[wait].after.0);
            let code = if self.can_resume_first(own) {
                self.piece(own, Some(quote!(#piece = #after;)))
            } else {
                arms.push((number(id.0), self.piece(own, Some(self.go_to_arm(&after, &[])))));
                quote!(#piece = #id;)
            };
            resumes.push((self.position(wait), code));
        }
        arms.extend(graph.waits.ids().filter_map(|wait| self.resting_arm(wait)));

        let ((positions, resumes), (numbers, arms)): ((Vec<_>, Vec<_>), (Vec<_>, Vec<_>)) =
            (resumes.into_iter().unzip(), arms.into_iter().unzip());
        let resumes = quote!(#(#positions => { #resumes })*);
        let start = number(self.script.start);
        let given = local("given");
        let arguments = local("arguments");
        let enter = if self.is_latent {
            quote! {
                #[allow(unused_mut)]
                let mut #arguments = #given;
                if #arguments.is_some() {
                    #piece = 0;
                } else {
                    match #run.position_in(#this, #depth) { #resumes _ => { #run.lose(); #stop } }
                }
            }
        } else {
            let go_on = self.go_on();
            quote!(match #run.position() { #resumes #start => { #go_on #piece = #run.begin() } _ => return #run.idle() })
        };
        let items = &graph.items;
        let carriers = self.carriers();
        let piece_block = syn::Lifetime::new("'piece", proc_macro2::Span::mixed_site());
        let fields = &graph.fields;
        let probes = fields.iter().map(probe_of);
        quote! {
            #items
            #(let #probes = #run.field(|| &#this.#fields);)*
            #carriers
            #[allow(unused_mut)]
            let mut #piece: ::core::primitive::u32;
            #enter
            #script: loop {
                // The compiler refuses a `break` or a `continue` that would leave a labelled block unforeseen.
                #piece_block: { match #piece { #(#numbers => { #arms })* _ => #stop } }
            }
        }
    }

    /// Most updates only try a wait again, which is quickest before the loop. But types are inferred in source order,
    /// and that of a `for` loop's variable is not known there yet.
    fn can_resume_first(&self, piece: &Piece) -> bool {
        piece.resumes.is_some_and(|wait| !self.graph.waits[wait].may_leave)
            && piece.stand_ins.is_empty()
            && piece.reads.iter().all(|&(local, _)| !matches!(self.graph.locals[local].kind, LocalKind::Counted(_)))
    }

    fn carriers(&self) -> TokenStream {
        let private = self.ir.private();
        let carried = self.graph.pieces.values().flat_map(|piece| &piece.needs).collect::<BTreeSet<_>>();
        let of_locals =
            carried.into_iter().filter(|&&id| !self.is_pooled(id)).map(|&id| match &self.graph.locals[id].kind {
                LocalKind::Typed(ty) => (self.carrier_of(id), quote!(#ty)),
                _ => (self.carrier_of(id), quote!(#private::storage::Counter<_>)),
            });
        let of_values =
            self.graph.values.iter().map(|(id, ty)| {
                (carrier(id).into_token_stream(), ty.as_ref().map_or_else(|| quote!(_), |ty| quote!(#ty)))
            });
        let (names, types): (Vec<_>, Vec<_>) = of_locals.chain(of_values).unzip();
        let pool =
            self.script.frames.values().flatten().next().filter(|_| !self.script.pool.is_empty()).map(|&frame| {
                let pool = local("pool");
                let ty = self.frame_type(frame);
                quote!(let mut #pool = #private::storage::Pooled::<#ty>::EMPTY;)
            });
        quote!(#pool #(
            #[allow(unused, clippy::all, clippy::pedantic)]
            let mut #names: ::core::option::Option<#types> = ::core::option::Option::None;
        )*)
    }
}
