//! Resolves the hooks and the automatic transitions for objects of exactly this class.

use proc_macro2::{Span, TokenStream};
use quote::{format_ident, quote};

use super::{Output, choose, choose_by, group_states, kind, layout};
use crate::model::Class;
use crate::paths::{declare, inherited_hook, number};
use crate::resolve::Candidate;
use crate::shape::{BlockId, Hook, StateKey};

/// The methods of the runtime's `Hooks`, each with its parameters between the object and the context.
const METHODS: &[(&str, &[&str])] = &[
    ("exit", &["from", "to"]),
    ("exit_families", &["from", "to"]),
    ("changed", &["from", "to"]),
    ("enter_families", &["origin", "to"]),
    ("enter", &["origin", "to"]),
    ("update", &["dt"]),
    ("run_label", &["run", "dt"]),
    ("inherited_enter", &["site", "origin"]),
    ("inherited_exit", &["site", "to"]),
    ("inherited_update", &["site", "dt"]),
    ("inherited_family", &["site"]),
    ("inherited_changed", &["site", "from", "to"]),
];

/// Every method, for this object and context, with the body that `body` makes of its name and arguments.
pub fn methods(
    class: &Class,
    [object, context]: [&TokenStream; 2],
    body: &dyn Fn(&str, TokenStream) -> Option<TokenStream>,
) -> TokenStream {
    let (public, private) = (class.public(), class.private());
    let method = |&(name, params): &(&str, &[&str])| {
        let types = params.iter().map(|&param| match param {
            "origin" => quote!(::core::option::Option<#public::Id<#object>>),
            "dt" => quote!(::core::primitive::f32),
            "run" => quote!(&mut #private::Run),
            "site" => quote!(::core::primitive::u16),
            _ => quote!(#public::Id<#object>),
        });
        let params: Vec<_> = params.iter().map(|param| format_ident!("{param}")).collect();
        let (body, name) = (body(name, quote!(this, #(#params,)* cx))?, format_ident!("{name}"));
        Some(quote!(fn #name(this: &mut #object, #(#params: #types,)* cx: &mut #context) { #body }))
    };
    let inlines_goto = layout::inlines_goto(class);
    let hint = |name: &str| match name {
        "run_label" => quote!(#[inline(always)]),
        "update" => quote!(#[inline]),
        _ if inlines_goto => {
            quote!(#[cfg_attr(debug_assertions, inline)] #[cfg_attr(not(debug_assertions), inline(always))])
        }
        _ => quote!(#[inline]),
    };
    METHODS.iter().filter_map(|it| Some([hint(it.0), method(it)?])).flatten().collect()
}

pub fn generate(class: &Class, out: &mut Output) {
    if class.parent.is_some() {
        return;
    }
    let ((context, lifetimes), object, private) = (class.named_context(), class.object(), class.private());
    let methods = if class.is_open() {
        let real = kind::as_real(class);
        let forward = |name: &str, arguments| {
            Some(
                quote!(#real::)
                    .into_iter()
                    .chain([format_ident!("{name}").into()])
                    .chain(quote!((#arguments)))
                    .collect(),
            )
        };
        methods(class, [&object, &context], &forward)
    } else {
        resolved(class, [&object, &context])
    };
    let (generics, bounds) =
        (declare(lifetimes.iter().chain(class.all_params())), class.where_clause(&class.header.predicates));
    out.impls.extend(quote!(impl #generics #private::Hooks<#context> for #object #bounds { #methods }));
}

/// The methods that have anything to do.
pub fn resolved(class: &Class, types: [&TokenStream; 2]) -> TokenStream {
    let body = |name: &str, _| match name {
        "exit" => by_state(class, Hook::Exit, &quote!(from)),
        "exit_families" => families(class, Hook::ExitFamily),
        "changed" => class
            .with_body(class.lookup.global(&class.shape, Hook::Changed.function()), Hook::Changed.function())
            .map(|block| call(class, Hook::Changed, block)),
        "enter_families" => families(class, Hook::EnterFamily),
        "enter" => by_state(class, Hook::Enter, &quote!(to)),
        "update" => Some(update(class)),
        "run_label" => run_label(class),
        _ => inherited(class, name),
    };
    methods(class, types, &body)
}

fn context_argument(class: &Class) -> Option<TokenStream> {
    class.shape.context.as_ref().map(|_| quote!(cx))
}

fn call(class: &Class, hook: Hook, block: BlockId) -> TokenStream {
    let arguments = match hook {
        Hook::Enter => quote!(origin,),
        Hook::Exit => quote!(to,),
        Hook::Update => quote!(dt,),
        Hook::Changed => quote!(from, to,),
        Hook::EnterFamily | Hook::ExitFamily => TokenStream::new(),
    };
    let (path, cx) = (class.version_path(Some(block), hook.function(), Span::call_site()), context_argument(class));
    quote!(#path(this, #arguments #cx))
}

fn is_declared(class: &Class, hook: Hook) -> bool {
    class.shape.blocks.iter().any(|block| block.version(hook.function()).is_some())
}

fn by_state(class: &Class, hook: Hook, id: &TokenStream) -> Option<TokenStream> {
    let body = |block: Option<BlockId>| block.map_or(quote!(()), |block| call(class, hook, block));
    is_declared(class, hook).then(|| choose_by(class, id, &|state| class.running(state, hook.function()), &body))
}

/// The family hooks that a transition out of `from`, or into `to`, crosses.
fn families(class: &Class, hook: Hook) -> Option<TokenStream> {
    let (shape, private, is_exit) = (&class.shape, class.private(), hook == Hook::ExitFamily);
    let arm = |state: StateKey| {
        let (mut lineage, id) = (shape.lineage(state), class.id(state));
        if !is_exit {
            lineage.reverse();
        }
        let steps = lineage.into_iter().filter_map(|family| {
            let (call, key) = (call(class, hook, class.running(family, hook.function())?), number(family));
            // A state that nothing extends is left and entered by every transition that has it at one end.
            Some(if family == state && shape.states.iter().all(|other| other.base != Some(state)) {
                quote!(#call;)
            } else if is_exit {
                quote!(if !#private::stays(#key, #id, to) { #call; })
            } else {
                quote!(if !#private::stays_from(#key, origin, #id) { #call; })
            })
        });
        let steps: TokenStream = steps.collect();
        (!steps.is_empty()).then(|| quote!(#id => { #steps }))
    };
    let id = if is_exit { quote!(from) } else { quote!(to) };
    let arms = shape.concrete().into_iter().filter_map(arm);
    is_declared(class, hook).then(|| quote!(match #id { #(#arms)* _ => {} }))
}

fn update(class: &Class) -> TokenStream {
    let (shape, public, private) = (&class.shape, class.public(), class.private());
    let id = quote!(#public::Stateful::state(this).id());
    // A condition is virtual like any function, so which version is asked is part of what sets states apart.
    let plan = |state: StateKey| {
        let resolve = |candidate| match candidate {
            Candidate::Condition(block, place) => {
                Some((candidate, class.running(state, shape.blocks[block].conditions[place].function)?))
            }
            Candidate::After(block) => Some((candidate, block)),
        };
        let candidates: Vec<_> = class.lookup.candidates(shape, state).into_iter().filter_map(resolve).collect();
        (layout::timers(class, state).len(), candidates)
    };
    let arms = group_states(class, &plan).into_iter().map(|((timers, candidates), states)| {
        let advance = (timers > 0).then(|| quote!(#private::advance(this, #timers, dt);));
        let attempts = candidates.into_iter().map(|(candidate, version)| attempt(class, candidate, version));
        (quote!({ #advance #(#attempts)else* }), states)
    });
    let (transitions, hook) = (choose(class, &id, arms.collect()), by_state(class, Hook::Update, &id));
    let code = (!shape.labels.is_empty()).then(|| quote!(#private::run_code(this, dt, cx);));
    quote!(#transitions; #hook; #code)
}

/// An `if` that takes the transition when it is due.
fn attempt(class: &Class, candidate: Candidate, version: BlockId) -> TokenStream {
    let (shape, private) = (&class.shape, class.private());
    let fixed = |target: StateKey| {
        let key = number(target);
        quote!(#private::Fixed::<#key>)
    };
    let (test, target, cause) = match candidate {
        Candidate::Condition(block, place) => {
            let condition = &shape.blocks[block].conditions[place];
            let own =
                class.own.handlers.iter().find(|it| it.block == version && it.function == Some(condition.function));
            // A context of the wrong type is then reported where the condition declares it.
            let span = own
                .and_then(|it| it.syntax.params.first())
                .map_or_else(Span::call_site, |it| Span::call_site().located_at(crate::tokens::span_of(&it.ty)));
            let cx = shape.context.as_ref().map(|_| quote::quote_spanned!(span=> &*cx));
            let (path, name) = (
                class.version_path(Some(version), condition.function, Span::call_site()),
                &shape.functions[condition.function].name,
            );
            let cause = quote!(Condition(&#name));
            if condition.supplies {
                (quote!(let ::core::option::Option::Some(target) = #path(this, #cx)), quote!(target), cause)
            } else {
                (quote!(#path(this, #cx)), fixed(condition.target), cause)
            }
        }
        Candidate::After(block) => {
            let timed = &shape.blocks[block];
            let slot = timed.state.map_or(0, |state| layout::timers(class, state).len() - 1);
            let (level, seconds) = (class.level(timed.class), class.timer_name(block));
            let target = fixed(timed.after.as_ref().map_or(0, |after| after.target));
            (quote!(#private::expires(this, #slot, #level::__Versions::#seconds(this))), target, quote!(Timeout))
        }
    };
    quote!(if #test { #private::goto(this, #target, #private::Cause::#cause, cx) })
}

fn run_label(class: &Class) -> Option<TokenStream> {
    let cx = context_argument(class);
    let call = |block, function| {
        let path = class.version_path(Some(block), function, Span::call_site());
        quote!(#path(this, run, dt, #cx))
    };
    // A label does nothing at a position that is not its own, so one of them needs no test.
    let mut scripts = class.shape.scripts().into_iter();
    let otherwise = scripts.next().map(|(block, function, _)| call(block, function))?;
    let arms = scripts.map(|(block, function, script)| {
        let (start, end, call) = (number(script.start), number(script.end()), call(block, function));
        quote!(#start..=#end => #call,)
    });
    Some(quote!(match run.position() { #(#arms)* _ => #otherwise }))
}

/// What each `super` and `global` call of a hook reaches in this class.
fn inherited(class: &Class, method: &str) -> Option<TokenStream> {
    let arms = class.shape.sites.iter().enumerate().filter_map(|(place, site)| {
        let hook = Hook::of(site.function).filter(|&hook| inherited_hook(hook) == method)?;
        let block = class.with_body(class.lookup.reached(&class.shape, site), site.function)?;
        let (site, call) = (number(place), call(class, hook, block));
        Some(quote!(#site => #call,))
    });
    let arms: TokenStream = arms.collect();
    (!arms.is_empty()).then(|| quote!(match site { #arms _ => {} }))
}
