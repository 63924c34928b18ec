//! What the code of a script's pieces and of its waits share: how locals pass from one piece to the next.

use std::collections::BTreeSet;

use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};

use crate::analyze::Handler;
use crate::codegen::common::typed_value;
use crate::lower::{Frame, Ir, Naming, Script};
use crate::script::{Doubt, Effects, Graph, Local, LocalId, LocalKind, Piece, PieceId, Wait, carrier, probe_of};
use crate::shape::Role;
use crate::tokens::{local, name_of, number, script_loop, shown_at, starting_at};

#[derive(Clone)]
pub struct Writer<'a> {
    pub ir: &'a Ir,
    pub script: &'a Script,
    pub graph: &'a Graph,
    pub naming: &'a Naming,
    pub is_latent: bool,
    pub run: Ident,
    pub this: Ident,
    /// The depth of calls that the script runs at.
    pub depth: TokenStream,
    /// Leaves the script with no result.
    pub stop: TokenStream,
    /// The piece that is being written.
    pub current: &'a Piece,
    /// The locals that have a doubt to settle.
    doubted: BTreeSet<LocalId>,
}

/// The variable in which a piece holds a local that it does not use.
pub fn holder_of(id: LocalId) -> Ident {
    local(&format!("held_{}", id.0))
}

fn accessor_of(id: LocalId) -> Ident {
    local(&format!("local_{}", id.0))
}

/// Like the accessor, but never replaced by one that checks.
fn original_of(id: LocalId) -> Ident {
    local(&format!("original_{}", id.0))
}

impl<'a> Writer<'a> {
    pub fn new(ir: &'a Ir, handler: &Handler, script: &'a Script) -> Self {
        let is_latent = handler.syntax.script == Some(Role::Latent);
        let run = local("run");
        let (depth, stop) = if is_latent {
            (local("depth").into_token_stream(), quote!(return #run.stopped()))
        } else {
            let private = ir.private();
            (quote!(#private::storage::Depth::LABEL), quote!(return))
        };
        Self {
            ir,
            script,
            graph: &script.graph,
            naming: &ir.names[handler.naming],
            is_latent,
            run,
            this: handler.receiver.this(Span::call_site()),
            depth,
            stop,
            current: &script.graph.pieces[PieceId(0)],
            doubted: script.graph.doubts.values().filter(|doubt| doubt.matters).map(|doubt| doubt.local).collect(),
        }
    }

    /// To follow the declaration of a local. A macro sees the variables of the place where it is defined, so through
    /// one the local can be reached even where its name is hidden.
    pub fn accessor(&self, id: LocalId) -> Option<TokenStream> {
        let local = &self.graph.locals[id];
        let accessor = accessor_of(id);
        let name = &local.name;
        let macros = [accessor].into_iter().chain(self.doubted.contains(&id).then(|| original_of(id)));
        (local.is_shadowed && local.is_carried)
            .then(|| quote!(#(#[allow(unused_macros)] macro_rules! #macros { () => { #name }; })*))
    }

    /// Fails the build if the macro has declared a variable that would be lost at a wait. Only the compiler can tell: a
    /// closure that borrows by the name and through the accessor holds one reference if they are the same variable.
    pub fn settle(&self, &Doubt { local: id, span, .. }: &Doubt) -> TokenStream {
        let Local { name, kind, .. } = &self.graph.locals[id];
        let accessor = accessor_of(id);
        let original = original_of(id);
        let message = format!(
            "this macro declares a `{0}` that hides another and is used after a wait; give it another name, and keep it with `let name: Type = name;`",
            name_of(name)
        );
        let check = quote_spanned! {Span::call_site().located_at(span)=>
            fn __one_variable<F>(_: F) {
                const { ::core::assert!(::core::mem::size_of::<F>() <= ::core::mem::size_of::<&()>(), #message) }
            }
            __one_variable(|| { let _ = (&#name, &#original!()); });
        };
        if matches!(kind, LocalKind::Counted(_)) {
            return quote!({ #check };);
        }
        // It may be moved or borrowed here, but not where it is handed on.
        quote!(#[allow(unused_macros)] macro_rules! #accessor { () => {{ #check #original!() }}; })
    }

    pub fn value_of(&self, id: LocalId) -> TokenStream {
        let local = &self.graph.locals[id];
        let accessor = accessor_of(id);
        if local.is_shadowed { quote!(#accessor!()) } else { local.name.to_token_stream() }
    }

    /// Calls a function of a loop's counter. All such calls have one span, so a wrong type is reported only once.
    pub fn on_counter(&self, counter: LocalId, function: &str, argument: impl ToTokens) -> TokenStream {
        let private = self.ir.private();
        let span = self.graph.locals[counter].name.span();
        // The compiler blames the `_` for the type that is cast to, and would otherwise blame the whole path.
        let target = (function == "cast").then(|| quote_spanned!(span=> ::<_>));
        let function = Ident::new(function, span);
        quote_spanned!(span=> ({ let __counted = #argument; #private::storage::Counter::#function #target(__counted) }))
    }

    /// The `Option` that holds a local between two pieces.
    pub fn carrier_of(&self, id: LocalId) -> TokenStream {
        let pooled = self.in_pool(id).filter(|_| self.is_pooled(id));
        pooled.unwrap_or_else(|| local(&format!("carried_{}", id.0)).into_token_stream())
    }

    /// The local's field in the script's pool.
    pub fn in_pool(&self, id: LocalId) -> Option<TokenStream> {
        let pool = local("pool");
        let member = Frame::member(self.script.pool.binary_search(&id).ok()?);
        Some(quote!(#pool.frame.#member))
    }

    /// Whether the pool is its carrier too. A counter's is not, since its type is inferred.
    pub fn is_pooled(&self, id: LocalId) -> bool {
        matches!(self.graph.locals[id].kind, LocalKind::Typed(_)) && self.script.pool.binary_search(&id).is_ok()
    }

    /// Whether the present piece leaves the local in the pool, having no use for it.
    pub fn stays_in_pool(&self, id: LocalId) -> bool {
        let piece = self.current;
        let is_used = || piece.overwrites.contains(&id) || piece.reads.iter().any(|&(read, _)| read == id);
        self.is_pooled(id) && piece.needs.binary_search(&id).is_ok() && !is_used()
    }

    /// The local as an `Option`, since one that is only held may be missing.
    pub fn optional(&self, id: LocalId) -> TokenStream {
        if self.current.holds.contains(&id) && !self.current.overwrites.contains(&id) {
            return holder_of(id).into_token_stream();
        }
        let value = self.value_of(id);
        quote!(::core::option::Option::Some(#value))
    }

    /// If a method of this piece has taken one of these locals, has the compiler's error say what to do.
    pub fn check_receivers(&self, locals: &[LocalId]) -> TokenStream {
        let checked = locals.iter().filter(|id| self.current.receivers.contains(id)).map(|&id| &self.graph.locals[id]);
        let checks = checked.filter(|local| !local.is_primitive() && !local.is_shadowed).map(
            |Local { name, anchor, .. }| {
                let span = Span::call_site().located_at(*anchor);
                let path = shown_at(span, &self.ir.private());
                quote_spanned!(span=> #path::script::move_this_local_with_a_let_before_a_method_takes_it!(#name);)
            },
        );
        checks.collect()
    }

    pub fn carry(&self, locals: &[LocalId]) -> TokenStream {
        let checks = self.check_receivers(locals);
        let at_hand = || locals.iter().copied().filter(|&id| !self.stays_in_pool(id));
        let carriers = at_hand().map(|id| self.carrier_of(id));
        let values = at_hand().map(|id| self.optional(id));
        let pool = local("pool");
        let bits = (!self.script.pool.is_empty()).then(|| self.script.bits(locals)).into_iter();
        quote!(#checks #(#carriers = #values;)* #(#pool.hand_on(#bits);)*)
    }

    /// Goes to the arm with this number, and hands it these locals.
    pub fn go_to_arm(&self, arm: &Literal, locals: &[LocalId]) -> TokenStream {
        let carry = self.carry(locals);
        let piece = local("piece");
        let script = script_loop();
        quote!(#[allow(unreachable_code, unused_assignments)] { #carry #piece = #arm; continue #script; };)
    }

    pub fn go_to(&self, target: PieceId) -> TokenStream {
        self.go_to_arm(&number(target.0), &self.graph.pieces[target].needs)
    }

    /// Binds the value of one of a wait's arguments.
    pub fn evaluate(&self, wait: &Wait, argument: &TokenStream, ty: &str) -> TokenStream {
        let value = typed_value(argument, ty);
        let test = self.stop_if_ended_by(&wait.effects);
        quote!(#value #test)
    }

    pub fn deliver(wait: &Wait, value: impl ToTokens) -> TokenStream {
        let carrier = wait.result.map(carrier).into_iter();
        let value = starting_at(wait.span, value.into_token_stream());
        quote!(#(#carrier = ::core::option::Option::Some(#value);)*)
    }

    /// The block that goes on from a wait which is over as soon as the code arrives.
    pub fn straight_on(&self, wait: &Wait, result: TokenStream) -> TokenStream {
        let run = &self.run;
        let deliver = Self::deliver(wait, result);
        let spins = self.stop_if(quote!(#run.spins()));
        let next = self.go_to(wait.after);
        quote!({ #deliver #spins #next })
    }

    pub fn stop_if(&self, test: impl ToTokens) -> TokenStream {
        let stop = &self.stop;
        quote!(#[allow(unreachable_code)] if #test { #stop; };)
    }

    /// `code`, if what has these effects could end the script. For a field, only its type can tell.
    pub fn if_affected(effects: &Effects, code: TokenStream) -> TokenStream {
        let probes = effects.on_fields.iter().map(probe_of);
        match effects.on_object {
            true => code,
            false if effects.on_fields.is_empty() => TokenStream::new(),
            false => quote!(if #(#probes.is_state())||* { #code };),
        }
    }

    pub fn stop_if_ended_by(&self, effects: &Effects) -> TokenStream {
        Self::if_affected(effects, self.stop_if_ended())
    }

    pub fn stop_if_ended(&self) -> TokenStream {
        let Self { run, this, .. } = self;
        self.stop_if(quote!(#run.ended(#this)))
    }
}
