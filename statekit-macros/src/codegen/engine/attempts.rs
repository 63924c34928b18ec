//! The automatic transitions of one state.

use std::collections::BTreeSet;

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, format_ident, quote, quote_spanned};

use super::methods::{context_argument, unless_off};
use crate::codegen::common::or_none;
use crate::lower::{Attempt, Class, Ir, Plan, Starved};
use crate::shape::BlockId;
use crate::tokens::{Tree, find};

/// A block that counts the timers, and takes the first transition that is due.
pub fn of(ir: &Ir, plan: &Plan) -> TokenStream {
    let (private, timers) = (ir.private(), plan.timers);
    let starved: Vec<_> = (0..plan.attempts.len()).map(|place| ir.starved_by(plan, place)).collect();
    let slots: BTreeSet<_> = starved.iter().flatten().map(|after| after.slot).collect();
    let (earlier, slots) = (slots.iter().map(|&slot| earlier_time(slot)), slots.iter());
    let advance = (timers > 0).then(|| quote!(#private::engine::advance(this, #timers, dt);));
    let attempts = plan.attempts.iter().zip(&starved).map(|(&it, starved)| attempt(ir, it, starved));
    quote!({ #(let #earlier = #private::engine::timer(this, #slots);)* #advance #(#attempts)else* })
}

/// What a timer had counted before this update.
fn earlier_time(slot: usize) -> Ident {
    format_ident!("earlier{slot}")
}

fn seconds(ir: &Ir, block: BlockId) -> TokenStream {
    let (timed, name, cx) = (&ir.shape.blocks[block], Class::after_name(block), context_argument(ir));
    let (level, holder) =
        (ir.level(timed.class), Class::versions_trait(timed.after.as_ref().map_or(0, |it| it.naming)));
    quote!(#level::#holder::#name(this, #cx))
}

/// An `if` that takes the transition when it is due.
fn attempt(ir: &Ir, attempt: Attempt, starved: &[Starved]) -> TokenStream {
    let (public, private) = (ir.public(), ir.private());
    let (fixed, picks) = match attempt {
        Attempt::Condition { block, place, .. } => {
            let condition = &ir.shape.blocks[block].conditions[place];
            (condition.target.filter(|_| !condition.supplies), condition.target.is_none())
        }
        Attempt::After { block, .. } => (ir.shape.blocks[block].after.as_ref().map(|after| after.target), false),
    };
    let gives_way = starved.iter().map(|&Starved { block, slot, family }| {
        let (earlier, seconds) = (earlier_time(slot), seconds(ir, block));
        let stays_inside = picks.then(|| quote!(#public::StateId::__within(picked.id(), #family) &&));
        quote!((#stays_inside #private::engine::was_due(#earlier, #seconds)))
    });
    let (test, target, cause) = match attempt {
        Attempt::Condition { block, place, version } => condition(ir, block, place, version),
        Attempt::After { block, slot } => {
            let seconds = seconds(ir, block);
            (quote!(#private::engine::expires(this, #slot, #seconds)), TokenStream::new(), quote!(Timeout))
        }
    };
    let (test, target) = match fixed {
        Some(key) => (quote!(#test #(&& !#gives_way)*), quote!(#private::engine::Fixed::<#key>)),
        None => (quote!(let ::core::option::Option::Some(#target) = #test #(.filter(|picked| !#gives_way))*), target),
    };
    quote!(if #test { #private::engine::goto(this, #target, #private::meta::Cause::#cause, cx) })
}

/// The call, the variable for a target that it gives, and the cause.
fn condition(ir: &Ir, block: BlockId, place: usize, version: BlockId) -> (TokenStream, TokenStream, TokenStream) {
    let (shape, private) = (&ir.shape, ir.private());
    let condition = &shape.blocks[block].conditions[place];
    let own = ir.handlers_of[condition.function]
        .iter()
        .map(|&id| &ir.handlers[id])
        .find(|it| it.block == version)
        .map(|it| &it.syntax);
    let at = |span: Option<Span>| span.map_or_else(Span::call_site, |span| Span::call_site().located_at(span));

    // A context of the wrong type is then reported where the condition declares it.
    let context = own.and_then(|own| own.params().first()?.ty.to_token_stream().into_iter().next());
    let cx = shape.context.as_ref().map(|_| quote_spanned!(at(context.map(|first| first.span()))=> &*cx));
    let (path, name) = (
        ir.version_path(Some(version), condition.function, Span::call_site()),
        &shape.functions[condition.function].name,
    );
    let otherwise = if condition.supplies { quote!(::core::option::Option::None) } else { quote!(false) };
    let (call, cause) =
        (unless_off(ir, condition.function, quote!(#path(this, #cx)), &otherwise), quote!(Condition(&#name)));
    let call = match condition.target {
        Some(_) => call,
        None => {
            let home = or_none(shape.blocks[block].state);
            quote!(#private::engine::picked(this, #home, #call))
        }
    };
    // So is a tuple that is no target.
    let tuple =
        own.and_then(|own| find(own.result().to_token_stream(), &mut |tokens, at| tokens[at].parentheses().is_some()));
    let target = quote_spanned!(at(tuple.and_then(|it| Some(it.group()?.span_open())))=> target);
    (call, target, cause)
}
