//! The parameters of the method that holds a version.

use proc_macro2::{TokenStream, TokenTree};

use super::signature::{Cast, cast};
use crate::lists::Listed;
use crate::model::{Class, Handler};
use crate::paths::local;
use crate::shape::Hook;
use crate::syntax::Param;
use crate::tokens::{Token, reread, stream, text, without_lifetimes, without_paths};

/// A version's parameters. Those of hooks and labels are the same in every version, so a prelude hands the user
/// whichever of them they asked for.
pub fn params(class: &Class, handler: &Handler) -> (Vec<Param>, TokenStream) {
    let written = &handler.syntax.params;
    let param = |name: &str, ty: &TokenStream| Param { pattern: vec![local(name).into()], ty: reread(ty.clone()) };
    let copy = |it: &Param| Param { pattern: it.pattern.clone(), ty: it.ty.clone() };
    if handler.hook().is_none() && handler.syntax.script.is_none() {
        return (written.iter().map_list(copy), TokenStream::new());
    }
    let (public, seconds) = (class.public(), code!(::core::primitive::f32));
    let mut params = Vec::new();
    if handler.syntax.script.is_some() {
        let private = class.private();
        params.push(param("run", &code!(&mut #private::Run)));
    }
    let fixed = match (handler.hook(), handler.function) {
        (Some(Hook::Enter), _) => vec![("from", code!(::core::option::Option<#public::Id<Self>>))],
        (Some(Hook::Exit), _) => vec![("to", code!(#public::Id<Self>))],
        (Some(Hook::Changed), _) => vec![("from", code!(#public::Id<Self>)), ("to", code!(#public::Id<Self>))],
        (Some(Hook::EnterFamily | Hook::ExitFamily), _) => Vec::new(),
        (Some(Hook::Update), _) => vec![("dt", seconds)],
        (None, Some(_)) if !params.is_empty() => vec![("dt", seconds)],
        (None, _) => {
            params.extend(handler.syntax.script.iter().map(|_| param("dt", &seconds)));
            params.extend(written.iter().map(copy));
            return (params, TokenStream::new());
        }
    };

    let mut prelude = TokenStream::new();
    let mut hand_over = |name: &str, ty: &TokenStream, Param { pattern, ty: asked }: &Param, looks_right: bool| {
        let (value, asked_type) = (TokenTree::from(local(name)).into(), stream(asked));
        let value =
            if looks_right { value } else { cast(class, &value, [asked_type.clone(), ty.clone()], Cast::ToOwn) };
        let (attributes, pattern) = crate::parse::split_attributes(pattern);
        prelude.extend(code! {
            #[allow(clippy::no_effect_underscore_binding, clippy::let_underscore_untyped)] #attributes
                let #pattern: #asked_type = #value;
        });
    };
    let outline =
        |ty: &[Token]| text(&without_lifetimes(&without_paths(ty))).replace([',', ' ', '(', ')'], "").replace("<>", "");
    let (asked, context) = written.split_at(written.len() - usize::from(class.shape.context.is_some()));
    for (place, (name, ty)) in fixed.iter().enumerate() {
        params.push(param(name, ty));
        if let Some(asked) = asked.get(place) {
            hand_over(name, ty, asked, outline(&asked.ty) == outline(&reread(ty.clone())));
        }
    }
    if let (Some(asked), Some(declared)) = (context.first(), &class.shape.context) {
        let ty = class.context_type();
        let declared = declared.text.parse().map(reread).unwrap_or_default();
        let looks_right = outline(&asked.ty) == format!("&mut{}", outline(&declared));
        if looks_right && !handler.in_arm {
            params.push(copy(asked));
        } else {
            params.push(param("cx", &code!(&mut #ty)));
            hand_over("cx", &code!(&mut #ty), asked, looks_right);
        }
    }
    (params, prelude)
}
