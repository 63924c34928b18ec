//! The automatic transitions of one state.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, format_ident, quote, quote_spanned};

use super::methods::{context_argument, unless_off};
use crate::codegen::common::or_none;
use crate::lower::{Attempt, Class, Ir, Starved};
use crate::shape::{BlockId, FunctionId, Line, StateKey, Way};
use crate::syntax::Function;
use crate::tokens::{Tree, find};

pub struct Writer<'a> {
    pub ir: &'a Ir,
    /// The line whose state the attempts were picked for. `None` for a global condition whose line is not live.
    pub line: Option<Line>,
    /// Each timed family that hosts regions, with the test of whether its `after` is overdue and can fire.
    pub hosts: &'a [(StateKey, TokenStream)],
}

/// What a timer had counted before this update.
pub fn earlier_time(line: Line, slot: usize) -> Ident {
    format_ident!("earlier{}_{slot}", line.0)
}

pub fn seconds(ir: &Ir, block: BlockId) -> TokenStream {
    let (timed, name, cx) = (&ir.shape.blocks[block], Class::after_name(block), context_argument(ir));
    let (level, holder) =
        (ir.level(timed.class), Class::versions_trait(timed.after.as_ref().map_or(0, |it| it.naming)));
    quote!(#level::#holder::#name(this, #cx))
}

impl Writer<'_> {
    /// A block that takes the first of these that is due.
    pub fn first_due(&self, attempts: &[(Attempt, Vec<Starved>)]) -> TokenStream {
        let attempts = attempts.iter().map(|(attempt, starved)| self.attempt(*attempt, starved));
        quote!({ #(#attempts)else* })
    }

    /// What has to hold for a candidate to be tried, as far as that shows only at run time.
    fn admissions(&self, home: Option<StateKey>, way: Way, target: Option<StateKey>) -> Vec<TokenStream> {
        let (shape, private, key, home) = (&self.ir.shape, self.ir.private(), or_none(target), or_none(home));
        let (engine, name) = (quote!(#private::engine), way_name(way));
        let mut tests = Vec::new();
        match way {
            Way::Pop => tests.push(quote!(#engine::is_pop_tried(this, #home))),
            Way::Push | Way::Replace => tests.push(quote!(#engine::can_stack(this, #key, #engine::Way::#name))),
            Way::Goto => {}
        }
        if target.is_some_and(|target| Some(shape.line_of(target)) != self.line) {
            tests.push(quote!(#engine::is_tried(this, #home, #key)));
        }
        if !shape.regions.is_empty() && (target.is_some() || way == Way::Pop) {
            tests.push(quote!(#engine::spares_fresh(this, &earlier, #key, #engine::Way::#name)));
        }
        tests
    }

    /// Whether a transition holds up no `after` that is overdue and can fire. With no `target`, it pops or picks one.
    fn is_not_held_up(&self, starved: &Starved, way: Way, target: Option<StateKey>) -> TokenStream {
        let (ir, public, private) = (self.ir, self.ir.public(), self.ir.private());
        let (&Starved { block, slot, family, is_sure }, engine) = (starved, quote!(#private::engine));
        let (earlier, seconds) = (earlier_time(self.line.unwrap_or_default(), slot), seconds(ir, block));
        let stays_inside = match target {
            Some(_) if is_sure => None,
            Some(target) => Some(quote!(&& #engine::leads_into(this, #target, #family))),
            None if way == Way::Pop => Some(quote!(&& #engine::pops_into(this, #family))),
            None if ir.shape.regions.is_empty() => Some(quote!(&& #public::StateId::__within(picked.id(), #family))),
            None => Some(quote!(&& #engine::leads_into(this, #engine::named(this, picked), #family))),
        };
        let (its_way, its_target) = ir.aim(Attempt::After { block, slot });
        let admissions = self.admissions(Some(family), its_way, its_target);
        quote!(!(#engine::was_due(#earlier, #seconds) #stays_inside #(&& #admissions)*))
    }

    /// The test for `hosts`. `states` are those in which the `after` is a candidate.
    pub fn is_overdue(&self, block: BlockId, slot: usize, states: &[StateKey]) -> TokenStream {
        let (ir, line, private) = (self.ir, self.line.unwrap_or_default(), self.ir.private());
        let ((way, target), ids) = (ir.aim(Attempt::After { block, slot }), states.iter().map(|&state| ir.id(state)));
        let (earlier, seconds) = (earlier_time(line, slot), seconds(ir, block));
        let admissions = self.admissions(ir.shape.blocks[block].state, way, target);
        quote! {
            ::core::matches!(#private::engine::unmoved_id(this, &earlier, #line), ::core::option::Option::Some(#(#ids)|*))
                && #private::engine::was_due(#earlier, #seconds) #(&& #admissions)*
        }
    }

    /// Regions are asked before their host, and a state that has just been entered is not left. So a transition that
    /// stays inside the host gives way to its `after` too.
    fn spares_hosts(&self, attempt: Attempt) -> impl Iterator<Item = TokenStream> {
        let (shape, private, (way, target)) = (&self.ir.shape, self.ir.private(), self.ir.aim(attempt));
        let home = shape.blocks[attempt.block()].state;
        self.hosts.iter().filter_map(move |&(family, ref is_overdue)| {
            let is_hosted = |state| shape.line_of(state) != shape.line_of(family) && shape.is_inside(state, family);
            home.or(target).filter(|&state| is_hosted(state) && way != Way::Pop)?;
            Some(match target {
                Some(target) => shape.is_inside(target, family).then(|| quote!(!(#is_overdue)))?,
                None => quote!(!(#private::engine::lies_in(this, picked, #family) && #is_overdue)),
            })
        })
    }

    /// An `if` that takes the transition when it is due.
    fn attempt(&self, attempt: Attempt, starved: &[Starved]) -> TokenStream {
        let (ir, line, private) = (self.ir, self.line.unwrap_or_default(), self.ir.private());
        let (engine, (way, key)) = (quote!(#private::engine), ir.aim(attempt));
        let picks = key.is_none() && way != Way::Pop;
        let mut before = self.admissions(ir.shape.blocks[attempt.block()].state, way, key);
        let mut gives_way: Vec<_> = starved.iter().map(|starved| self.is_not_held_up(starved, way, key)).collect();
        gives_way.extend(self.spares_hosts(attempt));
        // Asking an `after` resets its timer, so it must give way before it is asked.
        if let Attempt::After { .. } = attempt {
            before.append(&mut gives_way);
        }
        let spares = (picks && !ir.shape.regions.is_empty())
            .then(|| quote!(#engine::spares_fresh(this, &earlier, #engine::named(this, picked), #engine::Way::Goto)));
        let after = gives_way.into_iter().chain(spares);

        let (test, supplied, cause) = match attempt {
            Attempt::Condition { block, place, version } => {
                let (call, target, cause) = condition(ir, block, place, version);
                (call, ir.shape.blocks[block].conditions[place].supplies.then_some(target), cause)
            }
            Attempt::After { block, slot } => {
                let seconds = seconds(ir, block);
                (quote!(#engine::expires(this, #line, #slot, #seconds)), None, quote!(Timeout))
            }
        };
        let (test, target) = match supplied {
            None => (quote!(#(#before &&)* #test #(&& #after)*), quote!(#engine::Fixed::<#key>)),
            Some(target) => {
                let test = if before.is_empty() {
                    test
                } else {
                    quote!((if #(#before)&&* { #test } else { ::core::option::Option::None }))
                };
                (quote!(let ::core::option::Option::Some(#target) = #test #(.filter(|picked| #after))*), target)
            }
        };
        let (cause, name) = (quote!(#private::meta::Cause::#cause), way_name(way));
        match way {
            Way::Goto => quote!(if #test { #engine::goto(this, #target, #cause, cx) }),
            Way::Push | Way::Replace => {
                quote!(if #test { #engine::stack(this, #target, #engine::Way::#name, #cause, cx) })
            }
            Way::Pop => quote!(if #test { #engine::pop(this, #cause, cx); }),
        }
    }
}

/// The runtime's name for it. A pop has no target, and so needs none.
fn way_name(way: Way) -> Ident {
    format_ident!("{}", format!("{:?}", if way == Way::Pop { Way::Goto } else { way }))
}

/// A version's syntax, unless it is a parent class's.
fn own_version(ir: &Ir, function: FunctionId, version: BlockId) -> Option<&Function> {
    ir.handlers_of[function].iter().map(|&id| &ir.handlers[id]).find(|it| it.block == version).map(|it| &it.syntax)
}

fn at(span: Option<Span>) -> Span {
    span.map_or_else(Span::call_site, |span| Span::call_site().located_at(span))
}

pub fn condition_call(ir: &Ir, function: FunctionId, version: BlockId) -> TokenStream {
    // A context of the wrong type is then reported where the condition declares it.
    let own = own_version(ir, function, version);
    let context = own.and_then(|own| own.params().first()?.ty.to_token_stream().into_iter().next());
    let cx = ir.shape.context.as_ref().map(|_| quote_spanned!(at(context.map(|first| first.span()))=> &*cx));
    let path = ir.version_path(Some(version), function, Span::call_site());
    quote!(#path(this, #cx))
}

/// The call, the variable for a target that it gives, and the cause.
fn condition(ir: &Ir, block: BlockId, place: usize, version: BlockId) -> (TokenStream, TokenStream, TokenStream) {
    let (shape, private) = (&ir.shape, ir.private());
    let condition = &shape.blocks[block].conditions[place];
    let (own, name) = (own_version(ir, condition.function, version), &shape.functions[condition.function].name);
    let otherwise = if condition.supplies { quote!(::core::option::Option::None) } else { quote!(false) };
    let (call, cause) = (
        unless_off(ir, condition.function, condition_call(ir, condition.function, version), &otherwise),
        quote!(Condition(&#name)),
    );
    let call = match condition.target.is_none() && condition.supplies {
        false => call,
        true => {
            let home = or_none(shape.blocks[block].state);
            quote!(#private::engine::picked(this, #home, #call))
        }
    };
    // A tuple that is no target is then reported where the condition declares it.
    let tuple =
        own.and_then(|own| find(own.result().to_token_stream(), &mut |tokens, at| tokens[at].parentheses().is_some()));
    let target = quote_spanned!(at(tuple.and_then(|it| Some(it.group()?.span_open())))=> target);
    (call, target, cause)
}
