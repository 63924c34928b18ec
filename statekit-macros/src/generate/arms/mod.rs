//! Short versions that stand in the arms of their function's `match`, with no method of their own.
//!
//! After every edit the compiler spends more on a method than on a short body, so thousands of them are slow to check.
//! An arm has no name in a backtrace, though, so only a function with many versions is written this way.

mod mark;

use proc_macro2::{Delimiter, Ident, Span, TokenStream};
use quote::format_ident;

pub use mark::mark;

use super::call::Call;
use super::choose_by;
use super::dispatch::Versions;
use super::params::params;
use super::signature::{outside_impl, relaxed};
use super::versions::{Methods, body};
use crate::lists::Listed;
use crate::model::{Class, Handler};
use crate::paths::local;
use crate::shape::{BlockId, FunctionId, Hook};
use crate::syntax::Param;
use crate::tokens::{group, reread, stream};

/// The path of the hidden method that holds the function's `match`, if that has any versions in its arms. A hook's
/// takes the id to match on first.
pub fn holder(class: &Class, function: FunctionId) -> Option<TokenStream> {
    let name = holder_name(class, function);
    class.own.with_arms.contains(&function).then(|| code!(__statekit::__Versions::#name))
}

fn holder_name(class: &Class, function: FunctionId) -> Ident {
    format_ident!("__{}_arms", class.shape.functions[function].name)
}

/// The arms are not in the function's own method, since its attributes and lints are not about their bodies.
pub fn holders(class: &Class, methods: &mut Methods) {
    let versions = Versions::of(class);
    for &function in &class.own.with_arms {
        let in_arm = versions.get(function).iter().copied().find(|version| version.in_arm);
        let Some(model) = class.own.declaration(function).map(|first| &class.own.handlers[first]).or(in_arm) else {
            continue;
        };
        let this = Ident::new("self", model.receiver.self_span);
        let (params, choice) = match Hook::of(function) {
            Some(_) => of_hook(class, function, model, &this, &versions),
            None => of_method(class, function, model, &this, &versions),
        };
        let (mut declared, mut defined) = (TokenStream::new(), TokenStream::new());
        for Param { pattern, ty } in &params {
            let (pattern, spelt, ty) = (stream(pattern), outside_impl(class, ty), stream(ty));
            declared.extend(code!(_: #spelt,));
            defined.extend(code!(#pattern: #ty,));
        }
        let (name, receiver) = (holder_name(class, function), stream(&model.receiver.written));
        methods.declared.extend(code!(fn #name(&mut self, #declared);));
        let params = group(Delimiter::Parenthesis, model.syntax.parentheses.span(), code!(#receiver, #defined));
        methods.defined.extend(code!(#[inline] fn #name #params { #choice }));
    }
}

type Holder = (Vec<Param>, TokenStream);

fn of_method(class: &Class, function: FunctionId, first: &Handler, this: &Ident, versions: &Versions) -> Holder {
    let arguments = (0..first.syntax.params.len()).map_list(argument);
    let mut params = Vec::new();
    for (place, param) in first.syntax.params.iter().enumerate() {
        params.push(Param { pattern: vec![argument(place).into()], ty: param.ty.clone() });
    }
    let call = Call::new(class, function, first, code!(#this)).passing(arguments);
    (params, call.choice(versions))
}

fn of_hook(class: &Class, function: FunctionId, model: &Handler, this: &Ident, versions: &Versions) -> Holder {
    let (mut all, id, public) = (params(class, model).0, local("id"), class.public());
    let passed = all.iter().map_list(|param| stream(&param.pattern));
    let by_block = versions.by_block(class, function);
    let body = |block: Option<BlockId>| match block.and_then(|block| by_block[block]) {
        None => code!(()),
        Some(version) if version.in_arm && version.syntax.params.is_empty() => arm(version, &TokenStream::new()),
        Some(version) if version.in_arm => arm(version, &params(class, version).1),
        Some(_) => {
            let path = class.version_path(block, function, Span::call_site());
            code!(#path(#this, #(#passed),*))
        }
    };
    let choice = choose_by(class, &code!(#id), &|state| class.running(state, function), &body);
    all.insert(0, Param { pattern: vec![id.into()], ty: reread(code!(#public::Id<Self>)) });
    (all, choice)
}

/// The name of a parameter of a method's holder, which no body can see.
fn argument(place: usize) -> Ident {
    local(&format!("__argument_{place}"))
}

/// The arm for a version of a method.
pub fn method_arm(handler: &Handler) -> TokenStream {
    let mut bindings = TokenStream::new();
    for (place, Param { pattern, ty }) in handler.syntax.params.iter().enumerate() {
        let (argument, ty) = (argument(place), stream(ty));
        // `let _` would not move the argument, which would then be dropped out of order.
        let pattern = if pattern[0].is("_") { code!(#argument) } else { stream(pattern) };
        bindings.extend(code!(#[allow(clippy::no_effect_underscore_binding)] let #pattern: #ty = #argument;));
    }
    arm(handler, &bindings)
}

fn arm(handler: &Handler, bindings: &TokenStream) -> TokenStream {
    let body = body(handler, &TokenStream::new());
    if handler.syntax.params.is_empty() && handler.syntax.attributes.is_empty() {
        return body;
    }
    let mut lints = TokenStream::new();
    for attribute in &handler.syntax.attributes {
        if attribute.is_lint() {
            lints.extend(relaxed(attribute));
        }
    }
    // In edition 2021 the temporaries of a block's last expression outlive its variables, but not an arm around it.
    code!(match () { #lints () => { #bindings match () { () => #body } } })
}
