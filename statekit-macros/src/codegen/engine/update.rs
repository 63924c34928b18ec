//! The steps of `update`, for objects of exactly this class.

use std::collections::{BTreeMap, BTreeSet};

use proc_macro2::{Span, TokenStream};
use quote::quote;

use super::attempts::{Writer, earlier_time};
use super::methods::{call, context_argument, is_declared, unless_off};
use crate::codegen::common::{choose_in, main_id, through_lines};
use crate::lower::{Attempt, Ir, Plan};
use crate::shape::{BlockId, Hook, Line, Role, StateKey};

pub fn body(ir: &Ir) -> TokenStream {
    let (shape, private, this) = (&ir.shape, ir.private(), quote!(this));
    let steps = if shape.regions.is_empty() { one_line(ir) } else { several_lines(ir) };
    let has_labels = |line: &Line| {
        let mut labels = shape.scripts.iter().filter(|script| shape.functions[script.function].role == Role::Label);
        labels.any(|label| shape.line_of_home(shape.blocks[label.block].state) == *line)
    };
    let scripted = shape.entry_order().into_iter().filter(has_labels);

    let count = (!shape.timers.is_empty()).then(|| quote!(#private::engine::count_timers(this, dt);));
    let timers = shape.timers.iter().enumerate().filter(|(_, it)| !ir.refused_timers.contains(&it.function));
    let timers = timers.map(|(place, timer)| {
        let calls = through_lines(ir, timer.function, &this, |block| {
            let (path, cx) =
                (block.map(|_| ir.version_path(block, timer.function, Span::call_site())), context_argument(ir));
            path.map_or(quote!(()), |path| quote!(#path(this, #cx)))
        });
        let calls = unless_off(ir, timer.function, calls, &quote!(()));
        quote!(while #private::engine::rings(this, #place) { #calls })
    });
    quote!(#count #steps #(#private::script::run_code(this, #scripted, dt, cx);)* #(#timers)*)
}

/// Runs what `code` makes of the id of a line's state, if that line is live.
fn in_line(ir: &Ir, line: Line, code: impl FnOnce(&TokenStream) -> Option<TokenStream>) -> Option<TokenStream> {
    if line == Line::MAIN {
        return code(&main_id(ir, &quote!(this)));
    }
    let (private, code) = (ir.private(), code(&quote!(id))?);
    Some(quote!(if let ::core::option::Option::Some(id) = #private::engine::live_id(this, #line) { #code }))
}

/// Notes what each `after` that could starve has counted so far.
fn note_times<'a>(ir: &Ir, line: Line, plans: impl IntoIterator<Item = &'a Plan>, more: Vec<usize>) -> TokenStream {
    let starved = plans.into_iter().flat_map(|plan| &plan.attempts).flat_map(|(_, starved)| starved);
    let (private, slots) = (ir.private(), starved.map(|after| after.slot).chain(more).collect::<BTreeSet<_>>());
    let (names, slots) = (slots.iter().map(|&slot| earlier_time(line, slot)), slots.iter());
    quote!(#(let #names = #private::engine::timer(this, #line, #slots);)*)
}

fn advance(ir: &Ir, line: Line, timers: usize) -> Option<TokenStream> {
    let private = ir.private();
    (timers > 0).then(|| quote!(#private::engine::advance(this, #line, #timers, dt);))
}

/// The `update` hook of a line that is in the state `id`.
fn hook(ir: &Ir, line: Line, id: &TokenStream) -> Option<TokenStream> {
    is_declared(ir, &Hook::UPDATE).then_some(())?;
    let update = Hook::UPDATE.function();
    let body = |block: Option<BlockId>| block.map_or(quote!(()), |block| call(ir, &Hook::UPDATE, block));
    Some(unless_off(ir, update, choose_in(ir, line, id, |state| ir.running(state, update), body), &quote!(())))
}

/// The automatic transitions and the `update` hook. The state is read again only after a transition, so that the
/// optimizer goes from each arm of the first `match` straight to that of the second.
fn one_line(ir: &Ir) -> TokenStream {
    let (line, writer) = (Line::MAIN, Writer { ir, line: Some(Line::MAIN), hosts: &[] });
    let (current, read) = (quote!(current), main_id(ir, &quote!(this)));
    let hook = hook(ir, line, &current);
    let read_again = hook.iter().map(|_| quote!(#current = #read;)).collect();
    let arm = |plan: Plan| {
        let (times, advance) = (note_times(ir, line, [&plan], Vec::new()), advance(ir, line, plan.timers));
        let attempts = writer.first_due_then(&plan.attempts, &read_again);
        quote!({ #times #advance #attempts })
    };
    let transitions = choose_in(ir, line, &current, |state| ir.plan(state), arm);
    quote!(let mut #current = #read; #transitions; #hook;)
}

/// The family, block and slot of each `after` whose family hosts a region, with the states in which it is tried.
fn afters_of_hosts<'a>(
    ir: &Ir,
    plans: impl Iterator<Item = (StateKey, &'a Plan)>,
) -> BTreeMap<(StateKey, BlockId, usize), Vec<StateKey>> {
    let (shape, mut afters) = (&ir.shape, BTreeMap::<_, Vec<_>>::new());
    for (state, plan) in plans.filter(|(state, _)| !shape.states[*state].is_abstract) {
        for (attempt, _) in &plan.attempts {
            if let Attempt::After { block, slot } = *attempt
                && let Some(family) = shape.blocks[block].state
                && shape.regions.iter().any(|region| region.host.is_some_and(|host| shape.is_within(host, family)))
            {
                afters.entry((family, block, slot)).or_default().push(state);
            }
        }
    }
    afters
}

/// The automatic transitions and the `update` hooks of a class with regions.
fn several_lines(ir: &Ir) -> TokenStream {
    let (shape, private, plans) = (&ir.shape, ir.private(), ir.shape.states.map(|state, _| ir.plan(state)));
    let afters = afters_of_hosts(ir, plans.iter());
    let overdue = afters.iter().map(|(&(family, block, slot), states)| {
        (family, Writer { ir, line: Some(shape.line_of(family)), hosts: &[] }.is_overdue(block, slot, states))
    });
    let hosts = &overdue.collect::<Vec<_>>();
    let counts = shape.entry_order().into_iter().map(|line| {
        let slots = afters.keys().filter(|(family, ..)| shape.line_of(*family) == line).map(|&(.., slot)| slot);
        let times = note_times(ir, line, shape.states_of(line).map(|state| &plans[state]), slots.collect());
        let arm = |timers| advance(ir, line, timers).map_or(quote!({}), |it| quote!({ #it }));
        let advance = in_line(ir, line, |id| Some(choose_in(ir, line, id, |state| plans[state].timers, arm)));
        quote!(#times #advance;)
    });
    let attempts = |line: Line, id: TokenStream, test: &dyn Fn(Attempt) -> bool| {
        let of_state = |state| plans[state].attempts.iter().filter(|(it, _)| test(*it)).cloned().collect::<Vec<_>>();
        let choice = choose_in(ir, line, &quote!(id), of_state, |attempts| {
            Writer { ir, line: Some(line), hosts }.first_due(&attempts)
        });
        quote!(if let ::core::option::Option::Some(id) = #id { #choice })
    };
    let unmoved = |line: Line| quote!(#private::engine::unmoved_id(this, &earlier, #line));
    let is_global = |block: BlockId| shape.blocks[block].state.is_none();
    let globals = ir.global_attempts().into_iter().map(|(line, block, place, version)| {
        // A condition that picks its target may pick one on a line that has yet to move.
        let condition = &shape.blocks[block].conditions[place];
        let picks = condition.supplies && condition.target.is_none();
        let id = if picks { quote!(#private::engine::live_id(this, #line)) } else { unmoved(line) };
        let tried = attempts(line, id, &|attempt| matches!(attempt, Attempt::Condition { block: own, place: at, .. } if (own, at) == (block, place)));
        let attempt = version.filter(|_| line != Line::MAIN).map(|version| (Attempt::Condition { block, place, version }, Vec::new()));
        let elsewhere = attempt.map(|attempt| Writer { ir, line: None, hosts: &[] }.first_due(&[attempt])).into_iter();
        quote!(#tried #(else if #private::engine::live_id(this, #line).is_none() #elsewhere)*)
    });
    let own = shape
        .automatic_order()
        .into_iter()
        .map(|line| attempts(line, unmoved(line), &|attempt| !is_global(attempt.block())));
    let hooks = shape.entry_order().into_iter().filter_map(|line| in_line(ir, line, |id| hook(ir, line, id)));
    quote!(#(#counts)* let earlier = #private::engine::marks(this); #(#globals)* #(#own)* #(#hooks;)*)
}
