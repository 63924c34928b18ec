//! The steps of `update`, for objects of exactly this class.

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};

use super::methods::{by_state, context_argument};
use crate::codegen::common::{choose_by, or_none};
use crate::lower::{Attempt, Class, Ir, Plan};
use crate::shape::{BlockId, FunctionId, Hook, Role};
use crate::tokens::{Tree, find, number};

pub fn body(ir: &Ir) -> TokenStream {
    let (shape, public, private) = (&ir.shape, ir.public(), ir.private());
    let id = quote!(#public::Stateful::state(this).id());
    let transitions = choose_by(
        ir,
        &id,
        |state| ir.plan(state),
        |Plan { timers, attempts }| {
            let advance = (timers > 0).then(|| quote!(#private::engine::advance(this, #timers, dt);));
            let attempts = attempts.into_iter().map(|it| attempt(ir, it));
            quote!({ #advance #(#attempts)else* })
        },
    );
    let hook = by_state(ir, &Hook::UPDATE, &id).map(|hook| unless_off(ir, Hook::UPDATE.function(), hook, &quote!(())));
    let has_labels = shape.scripts.iter().any(|script| shape.functions[script.function].role == Role::Label);
    let code = has_labels.then(|| quote!(#private::script::run_code(this, dt, cx);));

    let count = (!shape.timers.is_empty()).then(|| quote!(#private::engine::count_timers(this, dt);));
    let timers = shape.timers.iter().enumerate().filter(|(_, it)| !ir.refused_timers.contains(&it.function)).map(
        |(place, timer)| {
            let call = |block: Option<BlockId>| {
                let (path, cx) =
                    (block.map(|_| ir.version_path(block, timer.function, Span::call_site())), context_argument(ir));
                path.map_or(quote!(()), |path| quote!(#path(this, #cx)))
            };
            let choice = unless_off(
                ir,
                timer.function,
                choose_by(ir, &id, |state| ir.running(state, timer.function), call),
                &quote!(()),
            );
            quote!(if #private::engine::rings(this, #place) { #choice })
        },
    );
    quote!(#count #transitions; #hook; #code #(#timers)*)
}

fn unless_off(ir: &Ir, function: FunctionId, call: TokenStream, otherwise: &TokenStream) -> TokenStream {
    let (Some(switch), private) = (ir.shape.switch_number(function).map(number), ir.private()) else { return call };
    quote!((if #private::engine::is_off(this, #switch) { #otherwise } else { #call }))
}

/// An `if` that takes the transition when it is due.
fn attempt(ir: &Ir, attempt: Attempt) -> TokenStream {
    let private = ir.private();
    let (test, target, cause) = match attempt {
        Attempt::Condition { block, place, version } => condition(ir, block, place, version),
        Attempt::After { block, slot } => {
            let timed = &ir.shape.blocks[block];
            let (naming, target) = timed.after.as_ref().map(|after| (after.naming, after.target)).unwrap_or_default();
            let (level, holder, seconds) =
                (ir.level(timed.class), Class::versions_trait(naming), Class::after_name(block));
            let test = quote!(#private::engine::expires(this, #slot, #level::#holder::#seconds(this)));
            (test, quote!(#private::engine::Fixed::<#target>), quote!(Timeout))
        }
    };
    quote!(if #test { #private::engine::goto(this, #target, #private::meta::Cause::#cause, cx) })
}

/// The test, the target and the cause.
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
        Some(target) if !condition.supplies => return (call, quote!(#private::engine::Fixed::<#target>), cause),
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
    (quote!(let ::core::option::Option::Some(#target) = #call), target, cause)
}
