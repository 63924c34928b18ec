//! The signature of the method that holds a version.
//!
//! Those of hooks and scripts are the same in every version, so a prelude hands the user whichever parameters they
//! asked for.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};
use syn::{FnArg, Pat, PatType, ReturnType, Type, parse_quote};

use super::class::Class;
use super::ir::{Body, Version};
use crate::analyze::Handler;
use crate::shape::{HookParam, Role};
use crate::syntax::{Mentions, bare, without_lifetimes, without_paths};
use crate::tokens::local;

/// The version, with its body as it is written.
pub fn of(class: &Class, handler: &Handler) -> Version {
    let mut own = handler.syntax.signature.clone();
    let mut params = Params { class, inputs: Vec::new(), prelude: TokenStream::new() };
    if let Some(hook) = handler.hook() {
        let (asked, context) = class.split_context(handler);
        params.fixed(handler, hook.params, &asked, context);
    } else if let Some(role) = handler.syntax.script {
        (own.asyncness, own.output) = (None, params.of_script(handler, role));
    } else {
        params.inputs = handler.syntax.params().into_iter().cloned().collect();
        params.prelude = shared_arguments(class, handler);
        params.context_left_out(handler);
    }
    own.inputs = own.inputs.into_iter().take(1).chain(params.inputs.into_iter().map(FnArg::Typed)).collect();
    let canonical = class.namings[handler.naming].signature(&own);
    Version { own, canonical, inner_attributes: TokenStream::new(), prelude: params.prelude, body: Body::AsWritten }
}

/// Has the compiler check that the arguments can be given to several lines, in the class's first version.
fn shared_arguments(class: &Class, handler: &Handler) -> TokenStream {
    let is_shared = |&function: &_| !class.shape.regions.is_empty() && class.shape.called_lines(function).len() > 1;
    let first = handler
        .function
        .filter(is_shared)
        .and_then(|function| class.handlers.values().find(|it| it.function == Some(function)));
    let params =
        handler.syntax.params().into_iter().filter(|_| first.is_some_and(|first| std::ptr::eq(first, handler)));
    let private = class.private();
    let types = params.map(|it| &it.ty).filter(|ty| !matches!(bare(ty), Type::Reference(_)) && !ty.mentions("impl"));
    quote!(#(#private::probe::is_shared::<#types>();)*)
}

struct Params<'a> {
    class: &'a Class,
    inputs: Vec<PatType>,
    prelude: TokenStream,
}

fn look_alike(one: &Type, other: &Type) -> bool {
    let outline = |ty| without_paths(&without_lifetimes(ty));
    outline(one) == outline(other)
}

impl Params<'_> {
    fn add(&mut self, name: &str, ty: Type) -> Ident {
        let pat = Box::new(Pat::Ident(syn::PatIdent {
            attrs: Vec::new(),
            by_ref: None,
            mutability: None,
            ident: local(name),
            subpat: None,
        }));
        self.inputs.push(PatType { attrs: Vec::new(), pat, colon_token: Default::default(), ty: Box::new(ty) });
        local(name)
    }

    /// Adds a parameter, and binds the user's pattern to it. A wrong type is then reported at the user's.
    fn hand_over(&mut self, name: &str, ty: Type, asked: Option<&PatType>) {
        let private = self.class.private();
        let name = self.add(name, ty.clone());
        let Some(PatType { attrs, pat, ty: asked, .. }) = asked else { return };
        let value = if look_alike(asked, &ty) {
            quote!(#name)
        } else {
            quote!(<#asked as #private::probe::Same<#ty>>::cast_from(#name))
        };
        self.prelude.extend(quote! {
            #[allow(clippy::no_effect_underscore_binding, clippy::let_underscore_untyped)] #(#attrs)*
            let #pat: #asked = #value;
        });
    }

    fn fixed(&mut self, handler: &Handler, params: &[HookParam], asked: &[&PatType], context: Option<&PatType>) {
        for (place, &param) in params.iter().enumerate() {
            self.hand_over(param.name(), self.class.hook_param_type(param, &quote!(Self)), asked.get(place).copied());
        }
        let Some(declared) = &self.class.shape.context else { return };
        let is_as_declared = |asked: &&PatType| {
            syn::parse_str(&declared.text).is_ok_and(|declared: Type| look_alike(&asked.ty, &reference_to(declared)))
        };
        match context.filter(is_as_declared) {
            Some(asked) => self.inputs.push(asked.clone()),
            None => self.hand_over("cx", reference_to(self.class.names[handler.naming].context.clone()), context),
        }
    }

    /// For a version of a condition or of a timer function that does without the context which another takes.
    fn context_left_out(&mut self, handler: &Handler) {
        let declared = handler.function.map(|function| &self.class.shape.functions[function].signature.params[..]);
        if let Some([declared]) = declared.filter(|_| self.inputs.is_empty()) {
            let context = &self.class.names[handler.naming].context;
            let mutable = declared.starts_with("&mut ").then(|| quote!(mut));
            self.add("cx", parse_quote!(&#mutable #context));
        }
    }

    fn of_script(&mut self, handler: &Handler, role: Role) -> ReturnType {
        let private = self.class.private();
        let (mut arguments, context) = self.class.split_context(handler);
        let dt = arguments.pop().filter(|_| handler.function.is_some());
        if handler.function.is_none() {
            arguments.clear();
        }
        self.add("run", parse_quote!(&mut #private::script::Run));
        if role == Role::Latent {
            let types = arguments.iter().map(|argument| &argument.ty);
            self.add("depth", parse_quote!(#private::storage::Depth));
            // They come with the call, and are `None` in the updates after it.
            self.add("given", parse_quote!(::core::option::Option<(#(#types,)*)>));
        }
        if handler.function.is_some() {
            self.fixed(handler, &[HookParam::Dt], dt.as_slice(), context);
        } else {
            self.fixed_dt_before(&handler.syntax.params());
        }
        let result = match handler.syntax.result() {
            Some(ty) if matches!(bare(ty), Type::Never(_)) => quote!(::core::convert::Infallible),
            result => result.map_or_else(|| quote!(()), ToTokens::to_token_stream),
        };
        if role == Role::Latent { parse_quote!(-> #private::script::Step<#result>) } else { ReturnType::Default }
    }

    /// For a script whose signature has been refused.
    fn fixed_dt_before(&mut self, written: &[&PatType]) {
        self.add(HookParam::Dt.name(), self.class.hook_param_type(HookParam::Dt, &quote!(Self)));
        self.inputs.extend(written.iter().copied().cloned());
    }
}

fn reference_to(ty: Type) -> Type {
    let and_token = Default::default();
    let mutability = Some(Default::default());
    Type::Reference(syn::TypeReference { attrs: Vec::new(), and_token, lifetime: None, mutability, elem: Box::new(ty) })
}

impl Class {
    pub fn hook_param_type(&self, param: HookParam, object: &TokenStream) -> Type {
        let public = self.public();
        match param {
            HookParam::Origin => parse_quote!(::core::option::Option<#public::Id<#object>>),
            HookParam::From | HookParam::To => parse_quote!(#public::Id<#object>),
            HookParam::Dt => parse_quote!(::core::primitive::f32),
        }
    }
}
