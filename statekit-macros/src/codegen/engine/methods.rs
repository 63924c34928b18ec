//! The methods of the runtime's `Hooks`.

use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote};
use syn::Type;

use crate::lower::Ir;
use crate::shape::{Hook, HookParam};
use crate::syntax::named_lifetimes;

#[derive(Clone, Copy, PartialEq)]
pub enum Method {
    /// Runs the version of a hook that the lookup order gives.
    Dispatch(&'static Hook),
    /// Runs the one that a `super` or `global` call in a hook reaches.
    Inherited(&'static Hook),
    Timer,
    RunLabel,
    GlobalCandidates,
    Candidates,
    ComputeAfter,
    Shown,
}

impl Method {
    fn all(ir: &Ir) -> impl Iterator<Item = Self> {
        let hooks = Hook::ALL.iter().filter(|hook| ir.shape.stack > 0 || !hook.needs_stack);
        // Both family hooks share one.
        let inherited = hooks.clone().filter(|&hook| *hook != Hook::EXIT_FAMILY).map(Self::Inherited);
        let others = [Self::Timer, Self::RunLabel, Self::GlobalCandidates, Self::Candidates, Self::ComputeAfter];
        hooks.map(Self::Dispatch).chain(inherited).chain(others).chain([Self::Shown])
    }

    pub fn name(self) -> proc_macro2::Ident {
        let name = match self {
            Self::Dispatch(hook) => hook.dispatch,
            Self::Inherited(hook) => hook.inherited,
            Self::Timer => "dispatch_timer",
            Self::RunLabel => "run_label",
            Self::GlobalCandidates => "list_global_candidates",
            Self::Candidates => "list_candidates",
            Self::ComputeAfter => "compute_after",
            Self::Shown => "shown",
        };
        format_ident!("{name}")
    }

    fn inline_hint(self, ir: &Ir) -> TokenStream {
        match self {
            Self::RunLabel => quote!(#[inline(always)]),
            Self::Timer | Self::ComputeAfter | Self::Shown => quote!(#[inline]),
            _ if !ir.inlines_goto() => quote!(#[inline]),
            _ => quote!(#[cfg_attr(debug_assertions, inline)] #[cfg_attr(not(debug_assertions), inline(always))]),
        }
    }
}

/// For whom the methods are written.
pub struct Signatures<'a> {
    pub ir: &'a Ir,
    pub object: &'a TokenStream,
    pub context: &'a Type,
}

impl Signatures<'_> {
    /// Every method for which `body` gives one. That also gets the arguments, to pass on.
    pub fn each(&self, body: impl Fn(Method, TokenStream) -> Option<TokenStream>) -> TokenStream {
        let private = self.ir.private();
        let write = |method: Method| {
            let (names, types): (Vec<_>, Vec<_>) = self.params(method).into_iter().unzip();
            let body = body(method, quote!(#(#names),*))?;
            let (generics, result) = self.around_params(method);
            let name = method.name();
            let head = quote!(fn #name #generics (#(#names: #types),*) #result);
            let hint = method.inline_hint(self.ir);
            let item = if body.is_empty() && !result.is_empty() {
                Self::without_body(method, &head)
            } else {
                quote!(#hint #head { #body })
            };
            Some(if method == Method::Shown { quote!(#private::expand::if_inspect! { #item }) } else { item })
        };
        Method::all(self.ir).filter_map(write).collect()
    }

    /// In a trait, for a method with a result.
    fn without_body(method: Method, head: &TokenStream) -> TokenStream {
        if method == Method::ComputeAfter { quote!(#head { 0.0 }) } else { quote!(#head;) }
    }

    fn params(&self, method: Method) -> Vec<(TokenStream, TokenStream)> {
        let Self { ir, object, context } = *self;
        let private = ir.private();
        let of_hook = |&param: &HookParam| {
            (
                format_ident!("{}", param.name()).into_token_stream(),
                ir.hook_param_type(param, object).into_token_stream(),
            )
        };
        let id = ir.hook_param_type(HookParam::To, object).into_token_stream();
        let usize = quote!(::core::primitive::usize);
        let u16 = quote!(::core::primitive::u16);
        let judge = (quote!(judge), quote!(&mut __J));
        let cx = (quote!(cx), quote!(&mut #context));
        let own: Vec<_> = match method {
            Method::Dispatch(hook) => {
                let stays = (quote!(stays), quote!(impl ::core::ops::Fn(#u16, #id) -> ::core::primitive::bool));
                hook.dispatch_params.iter().map(of_hook).chain(hook.is_of_family().then_some(stays)).collect()
            }
            Method::Inherited(hook) => {
                [(quote!(site), u16)].into_iter().chain(hook.params.iter().map(of_hook)).collect()
            }
            Method::Timer => vec![(quote!(timer), usize)],
            Method::RunLabel => vec![(quote!(run), quote!(&mut #private::script::Run)), of_hook(&HookParam::Dt)],
            Method::GlobalCandidates => return vec![judge],
            Method::Candidates => return vec![(quote!(id), id), judge],
            Method::ComputeAfter => return vec![(quote!(this), quote!(&#object)), (quote!(after), usize), cx],
            Method::Shown => return vec![(quote!(this), quote!(&'__a #object))],
        };
        [(quote!(this), quote!(&mut #object))].into_iter().chain(own).chain([cx]).collect()
    }

    /// The generic parameters and the result.
    fn around_params(&self, method: Method) -> (TokenStream, TokenStream) {
        let Self { ir, object, context } = *self;
        let private = ir.private();
        match method {
            Method::GlobalCandidates | Method::Candidates => {
                let (context, lifetimes) = named_lifetimes(context, "cx");
                (quote!(<#(#lifetimes,)* __J: #private::engine::Judge<#object, #context>>), TokenStream::new())
            }
            Method::ComputeAfter => (TokenStream::new(), quote!(-> ::core::primitive::f32)),
            Method::Shown => (quote!(<'__a>), quote!(-> ::core::option::Option<&'__a dyn ::core::fmt::Debug>)),
            _ => Default::default(),
        }
    }
}
