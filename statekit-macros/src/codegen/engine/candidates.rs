//! Lists the automatic transitions for one of the runtime's judges, each once.

use std::collections::BTreeSet;

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, format_ident, quote, quote_spanned};

use super::calls::{context_argument, takes_context};
use crate::codegen::common::choose_by;
use crate::lower::{Class, Condition, Ir};
use crate::shape::{BlockId, Candidate, FunctionId, StateKey, Way};
use crate::syntax::Function;
use crate::tokens::{Tree, find};

pub fn of_global_blocks(ir: &Ir) -> Option<TokenStream> {
    let numbers = ir.lookup.globals.iter().filter_map(|block| ir.candidates.numbers.get(block)).cloned().flatten();
    let offers: Vec<_> = numbers.map(|number| offer_condition(ir, number)).collect();
    (!offers.is_empty()).then(|| quote!(#(if #offers { return; })*))
}

/// Each block's are a closure, which all the states that inherit it call.
pub fn of_state_blocks(ir: &Ir) -> Option<TokenStream> {
    let of_states = &ir.candidates.of_states;
    let all: BTreeSet<_> = ir.shape.concrete().flat_map(|state| &of_states[state]).copied().collect();
    let closures = all.iter().map(|&candidate| {
        let name = closure_name(candidate);
        let body = match candidate {
            Candidate::Conditions(block) => {
                let offers = ir.candidates.numbers[&block].clone().map(|number| offer_condition(ir, number));
                quote!({ #(if #offers { return true; })* false })
            }
            Candidate::After(block) => offer_after(ir, block),
        };
        quote!(let #name = |judge: &mut __J| #body;)
    });
    let in_turn = |candidates: Vec<Candidate>| {
        let names = candidates.into_iter().map(closure_name);
        quote!(_ = false #(|| #names(judge))*)
    };
    let choice = choose_by(ir, &quote!(id), |state| of_states[state].clone(), in_turn);
    (!all.is_empty()).then(|| quote!(#(#closures)* #choice))
}

fn closure_name(candidate: Candidate) -> Ident {
    match candidate {
        Candidate::Conditions(block) => format_ident!("__conditions{}", block.0),
        Candidate::After(block) => format_ident!("__after{}", block.0),
    }
}

/// One that has no data to supply.
fn plain_target(ir: &Ir, target: Option<StateKey>) -> TokenStream {
    let private = ir.private();
    target.map_or(quote!(#private::engine::Resumed), |key| quote!(#private::engine::Fixed::<#key>))
}

fn offer_after(ir: &Ir, block: BlockId) -> TokenStream {
    let Some(number) = ir.candidates.after_number(block) else { return quote!(false) };
    let target = plain_target(ir, ir.candidates.afters[number].target);
    quote!(judge.after(#number, #target))
}

fn offer_condition(ir: &Ir, number: usize) -> TokenStream {
    let condition = &ir.candidates.conditions[number];
    let mut versions = condition.versions();
    let Some(last) = versions.pop_last() else {
        let target = plain_target(ir, condition.target);
        return quote!(judge.condition(#number, |_, _, _| false.then_some(#target)));
    };
    let answers = versions.iter().map(|&version| answer(ir, condition, version));
    let last = answer(ir, condition, last);
    let body = if versions.is_empty() { last } else { quote!(match version { #(#versions => #answers,)* _ => #last }) };
    // A tuple that is no target is then reported where the condition declares it.
    let own = own_version(ir, condition.function, condition.block);
    let tuple =
        own.and_then(|own| find(own.result().to_token_stream(), &mut |tokens, at| tokens[at].parentheses().is_some()));
    let method = Ident::new("condition", at(tuple.and_then(|it| Some(it.group()?.span_open()))));
    quote!(judge.#method(#number, |this, version, cx| #body))
}

/// Asks one version, and gives the target if it holds.
fn answer(ir: &Ir, condition: &Condition, version: BlockId) -> TokenStream {
    // A context of the wrong type is then reported where the condition declares it.
    let own = own_version(ir, condition.function, version);
    let context = own.and_then(|own| own.params().first()?.ty.to_token_stream().into_iter().next());
    let cx =
        takes_context(ir, condition.function).then(|| quote_spanned!(at(context.map(|first| first.span()))=> &*cx));
    let path = ir.version_path(Some(version), condition.function, Span::call_site());
    let call = quote!(#path(this, #cx));
    let private = ir.private();
    match (condition.supplies, condition.target) {
        (true, Some(_)) => call,
        (true, None) if condition.way != Way::Pop => quote!(#private::engine::picked(this, #call)),
        (_, target) => {
            let target = plain_target(ir, target);
            quote!(::core::primitive::bool::then_some(#call, #target))
        }
    }
}

/// A version's syntax, unless it is a parent class's.
fn own_version(ir: &Ir, function: FunctionId, version: BlockId) -> Option<&Function> {
    ir.handlers_of[function].iter().map(|&id| &ir.handlers[id]).find(|it| it.block == version).map(|it| &it.syntax)
}

fn at(span: Option<Span>) -> Span {
    span.map_or_else(Span::call_site, |span| Span::call_site().located_at(span))
}

/// Evaluates the length of the `after` with this number.
pub fn computed_lengths(ir: &Ir) -> Option<TokenStream> {
    let cx = context_argument(ir);
    let computed = ir.candidates.afters.iter().enumerate().filter(|(_, after)| after.is_computed);
    let arms = computed.map(|(number, after)| {
        let block = &ir.shape.blocks[after.block];
        let level = ir.level(block.class);
        let holder = Class::versions_trait(block.after.as_ref().map_or(0, |it| it.naming));
        let name = Class::after_name(after.block);
        quote!(#number => #level::#holder::#name(this, #cx),)
    });
    let arms: TokenStream = arms.collect();
    (!arms.is_empty()).then(|| quote!(match after { #arms _ => 0.0 }))
}
