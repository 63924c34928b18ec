//! The code of one piece of a script.

use proc_macro2::TokenStream;
use quote::quote;

use super::writer::{Writer, holder_of};
use crate::script::{Ambient, LocalId, LocalKind, Piece, StandIn, Step, broken};
use crate::tokens::{local, number};

/// Something that is in scope where a piece starts.
struct Entry {
    moment: usize,
    code: TokenStream,
    local: Option<LocalId>,
    /// Items need a block of their own, to hide those of the same name before them.
    opens_block: bool,
}

impl<'a> Writer<'a> {
    /// `last` ends a piece that goes on from a wait.
    pub fn piece(&self, piece: &'a Piece, last: Option<TokenStream>) -> TokenStream {
        let mut writer = self.clone();
        writer.current = piece;
        writer.current_piece(last)
    }

    fn current_piece(&self, last: Option<TokenStream>) -> TokenStream {
        let piece = self.current;
        let mut entries = self.entries(piece);
        let steps = self.steps(&piece.steps);
        let mut code = quote!(#steps #last);
        for stand_in in piece.stand_ins.iter().rev() {
            // To the compiler, a local from outside a loop that is moved inside it is gone in the next round.
            let needed = |entry: &Entry| {
                entry.local.is_some_and(|local| self.is_needed_after(&piece.stand_ins, stand_in, local))
            };
            let inside = entries.split_off(entries.iter().rposition(needed).map_or(0, |last| last + 1));
            code = self.stand_in(stand_in, &in_scope(inside, code));
        }
        let frame =
            piece.resumes.filter(|&wait| self.needs_locals(wait)).and_then(|wait| self.take_frame(wait, &piece.needs));
        let Self { run, this, .. } = self;
        let test = self.stop_if_ended_by(&piece.untested);
        let watch = Self::if_affected(&piece.effects, quote!(#run.watch(#this);));
        let lints = &piece.lints;
        let code = in_scope(entries, code);
        let has_locals = piece.resumes.is_none_or(|wait| self.needs_locals(wait));
        let scope = (has_locals && !self.script.pool.is_empty()).then(|| pool_scope(0));
        let sleep = piece.resumes.and_then(|wait| self.sleep_without_locals(wait));
        quote!(#lints { #test #sleep #watch #frame #scope #code };)
    }

    /// Whether the place that `innermost` or a stand-in around it leads to needs the local.
    fn is_needed_after(&self, all: &[StandIn], innermost: &StandIn, local: LocalId) -> bool {
        let count = all.iter().position(|it| std::ptr::eq(it, innermost)).map_or(0, |place| place + 1);
        all[..count].iter().any(|stand_in| {
            let after = stand_in
                .after
                .iter()
                .flatten()
                .filter_map(|step| if let Step::Goto(it) = step { Some(it) } else { None });
            after.chain(&stand_in.head).any(|&target| self.graph.pieces[target].needs.contains(&local))
        })
    }

    fn stand_in(&self, StandIn { label, is_loop, head, after }: &StandIn, code: &TokenStream) -> TokenStream {
        let again = local("again");
        let value = broken();
        let (first, next_round) = head
            .map(|head| {
                let head = self.go_to(head);
                (quote!(let mut #again = false;), quote!(if #again { #head } #again = true;))
            })
            .unzip();
        let keyword = is_loop.then(|| quote!(loop));
        let after = after.as_ref().map(|steps| self.steps(steps));
        quote! {
            #first
            #[allow(unused_variables, clippy::let_unit_value, clippy::diverging_sub_expression)]
            let #value = #label #keyword { #next_round #code };
            #[allow(unreachable_code)] { #after };
        }
    }

    fn entries(&self, piece: &Piece) -> Vec<Entry> {
        let run = &self.run;
        let locals = &self.graph.locals;
        let has_locals = piece.resumes.is_none_or(|wait| self.needs_locals(wait));
        let declare = |id: LocalId, value: Option<TokenStream>| {
            let local = &locals[id];
            let accessor = self.accessor(id);
            let ty = if let LocalKind::Typed(ty) = &local.kind { Some(quote!(: #ty)) } else { None };
            let name = &local.name;
            let mutable = local.is_mutable.then(|| quote!(mut));
            let value = value.into_iter();
            let code = quote! {
                #[allow(unused, clippy::all, clippy::pedantic, clippy::nursery, clippy::restriction)]
                let #mutable #name #ty #(= #value)*;
                #accessor
            };
            Entry { moment: local.scope.start, code, local: Some(id), opens_block: false }
        };
        let handed = piece.needs.iter().filter(|_| has_locals).map(|&id| {
            if self.stays_in_pool(id) {
                return Entry {
                    moment: locals[id].scope.start,
                    code: TokenStream::new(),
                    local: Some(id),
                    opens_block: false,
                };
            }
            let carrier = self.carrier_of(id);
            let mut entry = declare(id, (!piece.holds.contains(&id)).then(|| quote!(#run.carried(&mut #carrier))));
            if piece.holds.contains(&id) {
                let holder = holder_of(id);
                let anew = piece.overwrites.contains(&id).then_some(&entry.code);
                entry.code = quote!(let #holder = #carrier.take(); #anew);
            }
            entry.code.extend(self.script.pool.binary_search(&id).map(|place| pool_scope(place + 1)));
            entry
        });
        let overwritten = piece.overwrites.iter().filter(|id| !piece.needs.contains(id)).map(|&id| declare(id, None));
        let counted = piece.reads.iter().filter_map(|&(id, _)| {
            let LocalKind::Counted(counter) = locals[id].kind else { return None };
            let counter = &locals[counter].name;
            Some(declare(id, Some(quote!(#counter.current))))
        });
        let lost = piece.lost.iter().map(|(id, error)| declare(*id, Some(error.clone())));
        let ambient = piece.scope.iter().map(|(moment, ambient)| match ambient {
            Ambient::Items(items, _) => Entry { moment: *moment, code: items.clone(), local: None, opens_block: true },
            Ambient::Macro(rules) => {
                Entry { moment: *moment, code: quote!(#[allow(unused_macros)] #rules), local: None, opens_block: false }
            }
        });
        let mut entries: Vec<_> = handed.chain(overwritten).chain(counted).chain(lost).chain(ambient).collect();
        entries.sort_by_key(|entry| entry.moment);
        entries.dedup_by_key(|entry| entry.moment);
        entries
    }

    fn steps(&self, steps: &[Step]) -> TokenStream {
        steps.iter().map(|step| self.step(step)).collect()
    }

    fn step(&self, step: &Step) -> TokenStream {
        let stop = &self.stop;
        let count = |counter: LocalId, next: TokenStream, round, after| {
            let name = &self.graph.locals[counter].name;
            let round = self.go_to(round);
            let after = self.go_to(after);
            quote!(match #next { ::core::option::Option::Some(#name) => { #round } ::core::option::Option::None => { #after } };)
        };
        match step {
            Step::Code(code) => code.clone(),
            Step::Let(code, locals) => {
                // Another piece may be the one that changes it.
                let is_carried = !code.is_empty() && locals.iter().any(|&id| self.graph.locals[id].is_carried);
                let lints = is_carried.then(|| quote!(#[allow(unused_mut, unused_variables, unused_assignments)]));
                let accessors = locals.iter().filter_map(|&id| self.accessor(id));
                quote!(#lints #code #(#accessors)*)
            }
            Step::Doubt(doubt) => {
                let doubt = &self.graph.doubts[*doubt];
                if doubt.matters { self.settle(doubt) } else { TokenStream::new() }
            }
            Step::Braces(steps) => {
                let steps = self.steps(steps);
                quote!({ #steps })
            }
            Step::Goto(target) => self.go_to(*target),
            Step::Arrive(wait) => self.arrive(*wait),
            Step::Resume(wait) => self.resume(*wait),
            Step::Count { counter, range, is_inclusive, round, after } => {
                let first = if *is_inclusive { "through" } else { "below" };
                count(*counter, self.on_counter(*counter, first, range), *round, *after)
            }
            Step::CountOn { counter, round, after } => {
                let name = &self.graph.locals[*counter].name;
                count(*counter, self.on_counter(*counter, "following", name), *round, *after)
            }
            Step::Finish => quote!(#[allow(unreachable_code)] #stop;),
        }
    }
}

/// Has the locals in the pool from this place on be dropped as if they were declared here.
fn pool_scope(first: usize) -> TokenStream {
    let pool = local("pool");
    let first = number(first);
    quote!(#[allow(unused_mut)] let mut #pool = #pool.scope_from(#first);)
}

fn in_scope(entries: Vec<Entry>, code: TokenStream) -> TokenStream {
    entries.into_iter().rfold(
        code,
        |inner, Entry { code, opens_block, .. }| {
            if opens_block { quote!({ #code #inner }) } else { quote!(#code #inner) }
        },
    )
}
