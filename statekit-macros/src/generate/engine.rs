//! Resolves the hooks and the automatic transitions for objects of exactly this class.

use proc_macro2::{Span, TokenStream};
use quote::format_ident;

use super::{Output, arms, choose_by, kind, layout};
use crate::lists::Listed;
use crate::model::Class;
use crate::paths::{declare, inherited_hook, number};
use crate::resolve::Candidate;
use crate::shape::{BlockId, Hook, StateKey};
use crate::tokens::{Token, span_of};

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
        let types = params.iter().map_list(|&param| match param {
            "origin" => code!(::core::option::Option<#public::Id<#object>>),
            "dt" => code!(::core::primitive::f32),
            "run" => code!(&mut #private::Run),
            "site" => code!(::core::primitive::u16),
            _ => code!(#public::Id<#object>),
        });
        let params = params.iter().map_list(|param| format_ident!("{param}"));
        let (body, name) = (body(name, code!(this, #(#params,)* cx))?, format_ident!("{name}"));
        Some(code!(fn #name(this: &mut #object, #(#params: #types,)* cx: &mut #context) { #body }))
    };
    let inlines_goto = layout::inlines_goto(class);
    let hint = |name: &str| match name {
        "run_label" => code!(#[inline(always)]),
        "update" => code!(#[inline]),
        _ if inlines_goto => {
            code!(#[cfg_attr(debug_assertions, inline)] #[cfg_attr(not(debug_assertions), inline(always))])
        }
        _ => code!(#[inline]),
    };
    let mut methods = TokenStream::new();
    for entry in METHODS {
        if let Some(method) = method(entry) {
            methods.extend(hint(entry.0));
            methods.extend(method);
        }
    }
    methods
}

pub fn generate(class: &Class, out: &mut Output) {
    if class.parent.is_some() {
        return;
    }
    let ((context, lifetimes), object, private) = (class.named_context(), class.object(), class.private());
    let methods = if class.is_open() {
        let real = kind::as_real(class);
        let forward = |name: &str, arguments: TokenStream| {
            let name = format_ident!("{name}");
            Some(code!(#real::#name(#arguments)))
        };
        methods(class, [&object, &context], &forward)
    } else {
        resolved(class, [&object, &context])
    };
    let (generics, bounds) =
        (declare(lifetimes.iter().chain(class.all_params())), class.where_clause(&class.header.predicates));
    out.impls.extend(code!(impl #generics #private::Hooks<#context> for #object #bounds { #methods }));
}

/// The methods that have anything to do.
pub fn resolved(class: &Class, types: [&TokenStream; 2]) -> TokenStream {
    let body = |name: &str, _| match name {
        "exit" => by_state(class, Hook::Exit, &code!(from)),
        "exit_families" => families(class, Hook::ExitFamily),
        "changed" => class
            .with_body(class.lookup.global(&class.shape, Hook::Changed.function()), Hook::Changed.function())
            .map(|block| call(class, Hook::Changed, block)),
        "enter_families" => families(class, Hook::EnterFamily),
        "enter" => by_state(class, Hook::Enter, &code!(to)),
        "update" => Some(update(class)),
        "run_label" => run_label(class),
        _ => inherited(class, name),
    };
    methods(class, types, &body)
}

fn context_argument(class: &Class) -> Option<TokenStream> {
    class.shape.context.as_ref().map(|_| code!(cx))
}

/// What a version of the hook takes after the object.
fn arguments(class: &Class, hook: Hook) -> TokenStream {
    let own = match hook {
        Hook::Enter => code!(origin,),
        Hook::Exit => code!(to,),
        Hook::Update => code!(dt,),
        Hook::Changed => code!(from, to,),
        Hook::EnterFamily | Hook::ExitFamily => TokenStream::new(),
    };
    let cx = context_argument(class);
    code!(#own #cx)
}

fn call(class: &Class, hook: Hook, block: BlockId) -> TokenStream {
    let (path, arguments) =
        (class.version_path(Some(block), hook.function(), Span::call_site()), arguments(class, hook));
    code!(#path(this, #arguments))
}

fn is_declared(class: &Class, hook: Hook) -> bool {
    class.shape.blocks.iter().any(|block| block.version(hook.function()).is_some())
}

fn by_state(class: &Class, hook: Hook, id: &TokenStream) -> Option<TokenStream> {
    if let Some(holder) = arms::holder(class, hook.function()) {
        let arguments = arguments(class, hook);
        return Some(code!(#holder(this, #id, #arguments)));
    }
    let body = |block: Option<BlockId>| block.map_or(code!(()), |block| call(class, hook, block));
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
                code!(#call;)
            } else if is_exit {
                code!(if !#private::stays(#key, #id, to) { #call; })
            } else {
                code!(if !#private::stays_from(#key, origin, #id) { #call; })
            })
        });
        let steps = steps.joined();
        (!steps.is_empty()).then(|| code!(#id => { #steps }))
    };
    let id = if is_exit { code!(from) } else { code!(to) };
    let arms = shape.concrete().into_iter().filter_map(arm).list();
    is_declared(class, hook).then(|| code!(match #id { #arms _ => {} }))
}

fn update(class: &Class) -> TokenStream {
    let (shape, public, private) = (&class.shape, class.public(), class.private());
    let id = code!(#public::Stateful::state(this).id());
    // A condition is virtual like any function, so which version is asked is part of what sets states apart.
    let plan = |state: StateKey| {
        let resolve = |candidate| match candidate {
            Candidate::Condition(block, place) => {
                Some((candidate, class.running(state, shape.blocks[block].conditions[place].function)?))
            }
            Candidate::After(block) => Some((candidate, block)),
        };
        let candidates = class.lookup.candidates(shape, state).into_iter().filter_map(resolve).list();
        (layout::timers(class, state).len(), candidates)
    };
    let (mut plans, mut numbers) = (Vec::new(), vec![0; shape.states.len()]);
    for state in shape.concrete() {
        let plan = plan(state);
        numbers[state] = plans.iter().rposition(|earlier| *earlier == plan).unwrap_or(plans.len());
        if numbers[state] == plans.len() {
            plans.push(plan);
        }
    }
    let transitions = choose_by(class, &id, &|state| Some(numbers[state]), &|plan| {
        let (timers, candidates) = plan.map(|plan| plans[plan].clone()).unwrap_or_default();
        let advance = (timers > 0).then(|| code!(#private::advance(this, #timers, dt);));
        let attempts = candidates.into_iter().map_list(|(candidate, version)| attempt(class, candidate, version));
        code!({ #advance #(#attempts)else* })
    });
    let hook = by_state(class, Hook::Update, &id);
    let code = (!shape.labels.is_empty()).then(|| code!(#private::run_code(this, dt, cx);));
    code!(#transitions; #hook; #code)
}

/// An `if` that takes the transition when it is due.
fn attempt(class: &Class, candidate: Candidate, version: BlockId) -> TokenStream {
    let (shape, private) = (&class.shape, class.private());
    let fixed = |target: StateKey| {
        let key = number(target);
        code!(#private::Fixed::<#key>)
    };
    let (test, target, cause) = match candidate {
        Candidate::Condition(block, place) => {
            let condition = &shape.blocks[block].conditions[place];
            let own =
                class.own.handlers.iter().find(|it| it.block == version && it.function == Some(condition.function));
            // A context of the wrong type is then reported where the condition declares it.
            let span = own
                .and_then(|it| it.syntax.params.first())
                .map_or_else(Span::call_site, |it| Span::call_site().located_at(span_of(&it.ty)));
            let cx = shape.context.as_ref().map(|_| code_at!(span=> &*cx));
            let (path, name) = (
                class.version_path(Some(version), condition.function, Span::call_site()),
                &shape.functions[condition.function].name,
            );
            let cause = code!(Condition(&#name));
            if condition.supplies {
                // A tuple that is no target is then reported where the condition declares it.
                let tuple = own.and_then(|it| it.syntax.return_type().iter().rfind(|token| token.parens().is_some()));
                let span = tuple.and_then(Token::nameless_span).unwrap_or_else(Span::call_site);
                let target = code_at!(Span::call_site().located_at(span)=> target);
                (code!(let ::core::option::Option::Some(#target) = #path(this, #cx)), target, cause)
            } else {
                (code!(#path(this, #cx)), fixed(condition.target), cause)
            }
        }
        Candidate::After(block) => {
            let timed = &shape.blocks[block];
            let slot = timed.state.map_or(0, |state| layout::timers(class, state).len() - 1);
            let (level, seconds) = (class.level(timed.class), class.timer_name(block));
            let target = fixed(timed.after.as_ref().map_or(0, |after| after.target));
            (code!(#private::expires(this, #slot, #level::__Versions::#seconds(this))), target, code!(Timeout))
        }
    };
    code!(if #test { #private::goto(this, #target, #private::Cause::#cause, cx) })
}

fn run_label(class: &Class) -> Option<TokenStream> {
    let cx = context_argument(class);
    let call = |block, function| {
        let path = class.version_path(Some(block), function, Span::call_site());
        code!(#path(this, run, dt, #cx))
    };
    // A label does nothing at a position that is not its own, so one of them needs no test.
    let mut scripts = class.shape.scripts().into_iter();
    let otherwise = scripts.next().map(|(block, function, _)| call(block, function))?;
    let arms = scripts.map_list(|(block, function, script)| {
        let (start, end, call) = (number(script.start), number(script.end()), call(block, function));
        code!(#start..=#end => #call,)
    });
    Some(code!(match run.position() { #arms _ => #otherwise }))
}

/// What each `super` and `global` call of a hook reaches in this class.
fn inherited(class: &Class, method: &str) -> Option<TokenStream> {
    let arms = class.shape.sites.iter().enumerate().filter_map(|(place, site)| {
        let hook = Hook::of(site.function).filter(|&hook| inherited_hook(hook) == method)?;
        let block = class.with_body(class.lookup.reached(&class.shape, site), site.function)?;
        let (site, call) = (number(place), call(class, hook, block));
        Some(code!(#site => #call,))
    });
    let arms = arms.joined();
    (!arms.is_empty()).then(|| code!(match site { #arms _ => {} }))
}
