//! The methods of the runtime's `Hooks`, and how they call a hook's versions.

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, format_ident, quote};
use syn::Type;

use crate::codegen::common::choose_by;
use crate::lower::Ir;
use crate::shape::{BlockId, FunctionId, Hook, HookParam};
use crate::tokens::number;

/// Each with its parameters between the object and the context.
const METHODS: &[(&str, &[&str])] = &[
    ("exit", &["from", "to"]),
    ("exit_families", &["from", "stays"]),
    ("changed", &["from", "to"]),
    ("enter_families", &["to", "stays"]),
    ("enter", &["origin", "to"]),
    ("pause", &["from", "to"]),
    ("resume", &["from", "to"]),
    ("update", &["dt"]),
    ("run_label", &["run", "dt"]),
];

/// Every method, for this object and context, with the body that `body` makes of its name and arguments.
pub fn each(
    ir: &Ir,
    object: &TokenStream,
    context: &Type,
    body: impl Fn(&str, TokenStream) -> Option<TokenStream>,
) -> TokenStream {
    let mut all: Vec<_> = METHODS.iter().map(|&(name, params)| (name, params.to_vec())).collect();
    all.extend(
        Hook::ALL
            .iter()
            .map(|hook| (hook.inherited, ["site"].into_iter().chain(hook.params.iter().map(|it| it.name())).collect())),
    );
    all.dedup();
    all.retain(|(name, _)| ir.shape.stack > 0 || !name.ends_with("pause") && !name.ends_with("resume"));

    let (private, inlines_goto) = (ir.private(), ir.inlines_goto());
    let method = |(name, params): (&str, Vec<&str>)| {
        let types = params.iter().map(|&param| match HookParam::ALL.into_iter().find(|known| known.name() == param) {
            Some(param) => ir.hook_param_type(param, object).into_token_stream(),
            None if param == "run" => quote!(&mut #private::script::Run),
            None if param == "stays" => {
                let id = ir.hook_param_type(HookParam::To, object);
                quote!(impl ::core::ops::Fn(&#object, ::core::primitive::u16, #id) -> ::core::primitive::bool)
            }
            None => quote!(::core::primitive::u16),
        });
        let params: Vec<_> = params.iter().map(|param| format_ident!("{param}")).collect();
        let hint = match name {
            "run_label" => quote!(#[inline(always)]),
            _ if name == "update" || !inlines_goto => quote!(#[inline]),
            _ => quote!(#[cfg_attr(debug_assertions, inline)] #[cfg_attr(not(debug_assertions), inline(always))]),
        };
        let (body, name) = (body(name, quote!(this, #(#params,)* cx))?, format_ident!("{name}"));
        Some(quote!(#hint fn #name(this: &mut #object, #(#params: #types,)* cx: &mut #context) { #body }))
    };
    let ask = body("ask", quote!(this, question, cx)).map(|body| {
        quote!(#private::expand::if_inspect! {
            fn ask(this: &#object, question: #private::engine::Question<'_>, cx: &#context) { #body }
        })
    });
    all.into_iter().filter_map(method).chain(ask).collect()
}

/// What a version takes last.
pub fn context_argument(ir: &Ir) -> Option<TokenStream> {
    ir.shape.context.as_ref().map(|_| quote!(cx))
}

pub fn call(ir: &Ir, hook: &Hook, block: BlockId) -> TokenStream {
    let (path, cx) = (ir.version_path(Some(block), hook.function(), Span::call_site()), context_argument(ir));
    let arguments = hook.params.iter().map(|param| format_ident!("{}", param.name()));
    quote!(#path(this, #(#arguments,)* #cx))
}

pub fn is_declared(ir: &Ir, hook: &Hook) -> bool {
    ir.shape.blocks.values().any(|block| block.version(hook.function()).is_some())
}

/// Runs the hook's version for the state `id`.
pub fn by_state(ir: &Ir, hook: &Hook, id: &TokenStream) -> Option<TokenStream> {
    let body = |block: Option<BlockId>| block.map_or(quote!(()), |block| call(ir, hook, block));
    is_declared(ir, hook).then(|| choose_by(ir, id, |state| ir.running(state, hook.function()), body))
}

pub fn unless_off(ir: &Ir, function: FunctionId, call: TokenStream, otherwise: &TokenStream) -> TokenStream {
    let (Some(switch), private) = (ir.shape.switch_number(function).map(number), ir.private()) else { return call };
    quote!((if #private::engine::is_off(this, #switch) { #otherwise } else { #call }))
}
