//! How the methods of the runtime's `Hooks` call a hook's versions.

use proc_macro2::{Span, TokenStream};
use quote::{format_ident, quote};

use crate::lower::Ir;
use crate::shape::{BlockId, FunctionId, Hook};

/// What a version takes last.
pub fn context_argument(ir: &Ir) -> Option<TokenStream> {
    ir.shape.context.as_ref().map(|_| quote!(cx))
}

pub fn call(ir: &Ir, hook: &Hook, block: BlockId) -> TokenStream {
    let path = ir.version_path(Some(block), hook.function(), Span::call_site());
    let arguments = hook.params.iter().map(|param| format_ident!("{}", param.name()));
    let cx = context_argument(ir);
    quote!(#path(this, #(#arguments,)* #cx))
}

pub fn is_declared(ir: &Ir, hook: &Hook) -> bool {
    ir.shape.blocks.values().any(|block| block.version(hook.function()).is_some())
}

/// Whether a condition or a timer function takes the context.
pub fn takes_context(ir: &Ir, function: FunctionId) -> bool {
    ir.shape.context.is_some() && !ir.shape.functions[function].signature.params.is_empty()
}
