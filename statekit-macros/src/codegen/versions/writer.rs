//! What the code of a script's pieces and of its waits share: how locals pass from one piece to the next.

use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::{ToTokens, quote};

use crate::analyze::Handler;
use crate::lower::{Ir, Naming, Script};
use crate::script::{Graph, LocalId, PieceId};
use crate::shape::Role;
use crate::tokens::{local, number, script_loop};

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
}

/// The variable that holds a local between two pieces.
pub fn carrier_of(id: LocalId) -> Ident {
    local(&format!("carried_{}", id.0))
}

fn accessor_of(id: LocalId) -> Ident {
    local(&format!("local_{}", id.0))
}

impl<'a> Writer<'a> {
    pub fn new(ir: &'a Ir, handler: &Handler, script: &'a Script) -> Self {
        let (is_latent, run) = (handler.syntax.script == Some(Role::Latent), local("run"));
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
        }
    }

    /// To follow the declaration of a local. A macro sees the variables of the place where it is defined, so through
    /// one the local can be reached even where its name is hidden.
    pub fn accessor(&self, id: LocalId) -> Option<TokenStream> {
        let (local, accessor) = (&self.graph.locals[id], accessor_of(id));
        let name = &local.name;
        (local.is_shadowed && local.is_carried)
            .then(|| quote!(#[allow(unused_macros)] macro_rules! #accessor { () => { #name }; }))
    }

    pub fn value_of(&self, id: LocalId) -> TokenStream {
        let (local, accessor) = (&self.graph.locals[id], accessor_of(id));
        if local.is_shadowed { quote!(#accessor!()) } else { local.name.to_token_stream() }
    }

    pub fn carry(&self, locals: &[LocalId]) -> TokenStream {
        let (carriers, values) = (locals.iter().map(|&id| carrier_of(id)), locals.iter().map(|&id| self.value_of(id)));
        quote!(#(#carriers = ::core::option::Option::Some(#values);)*)
    }

    /// Goes to the arm with this number, and hands it these locals.
    pub fn go_to_arm(&self, arm: &Literal, locals: &[LocalId]) -> TokenStream {
        let (carry, piece, script) = (self.carry(locals), local("piece"), script_loop());
        quote!(#[allow(unreachable_code, unused_assignments)] { #carry #piece = #arm; continue #script; };)
    }

    pub fn go_to(&self, target: PieceId) -> TokenStream {
        self.go_to_arm(&number(target.0), &self.graph.pieces[target].needs)
    }

    pub fn stop_if(&self, test: impl ToTokens) -> TokenStream {
        let stop = &self.stop;
        quote!(#[allow(unreachable_code)] if #test { #stop; };)
    }

    pub fn stop_if_ended(&self) -> TokenStream {
        let Self { run, this, .. } = self;
        self.stop_if(quote!(#run.ended(#this)))
    }
}
