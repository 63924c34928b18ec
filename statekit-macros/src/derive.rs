//! `#[derive(Stateful)]`, which tells the class's module where the `#[state]` field is.

use proc_macro2::{Ident, Span, TokenStream};

use crate::errors::Errors;
use crate::parse::{self, Field, Struct};
use crate::paths::apply;
use crate::tokens::{Token, read, span_of, stream, text};

/// The functions that reach the field. They are inherent, so that the derive need not know the runtime's path, and
/// they take no `self`, so that editors do not offer them as methods.
pub fn accessors(span: Span) -> [Ident; 2] {
    [Ident::new("__statekit_state", span), Ident::new("__statekit_state_mut", span)]
}

pub fn stateful(input: TokenStream) -> TokenStream {
    let tokens = match read(input) {
        Ok(tokens) => tokens,
        Err(error) => return error.into_compile_error(),
    };
    let Some(input) = parse::derive_input(&tokens) else { return TokenStream::new() };
    let mut errors = Errors::default();
    let (runtime, name) = (runtime(&input, &mut errors), &input.name);
    let state = marked(&input, "state", &mut errors).or_else(|| unmarked_state(&input, &mut errors));

    let Struct { params, where_clause, .. } = &input;
    let (generics, arguments) = (code!(<#(#params),*>), apply(&input.generics.params, None));
    let [get, get_mut] = accessors(Span::call_site());
    let (ty, shared, exclusive) = match state {
        Some(Field { member, ty, .. }) => (stream(ty), code!(&this.#member), code!(&mut this.#member)),
        None => (code!(#runtime::State<Self>), code!(::core::unreachable!()), code!(::core::unreachable!())),
    };
    let id = marked(&input, "id", &mut errors).map(|Field { member, ty, .. }| {
        let value = code_at!(span_of(ty)=> #runtime::__private::as_id(&this.#member));
        code! {
            impl #generics #runtime::__private::Identified for #name #arguments #where_clause {
                fn object_id(this: &Self) -> &dyn ::core::fmt::Display { #value }
            }
        }
    });
    let reads = read_subclass(&input);
    code! {
        #errors
        #id

        #[doc(hidden)]
        #[allow(dead_code, clippy::all, clippy::pedantic, clippy::nursery, clippy::restriction)]
        impl #generics #name #arguments #where_clause {
            #[inline(always)]
            pub(crate) fn #get(this: &Self) -> &#ty { #shared }

            #[inline(always)]
            pub(crate) fn #get_mut(this: &mut Self) -> &mut #ty { #exclusive }

            fn __statekit_kind(_this: &Self) { #reads }
        }
    }
}

/// An open class must have a field for its subclass, so that field is not dead code even if nothing reads it.
fn read_subclass(input: &Struct) -> TokenStream {
    let mut reads = TokenStream::new();
    let Some(kind) = input.generics.params.iter().rfind(|param| param.declaration.len() == 1) else { return reads };
    let bounds_it = |predicate: &Vec<Token>| predicate[0].is(&kind.name) && text(predicate).ends_with("Kind");
    if input.generics.predicates.iter().any(|predicate| !predicate.is_empty() && bounds_it(predicate)) {
        for Field { member, ty, .. } in &input.fields {
            if text(ty) == kind.name {
                reads.extend(code!(let _ = &_this.#member;));
            }
        }
    }
    reads
}

/// Reports that no field is marked, and gives the one that was likely meant.
fn unmarked_state<'a>(input: &'a Struct, errors: &mut Errors) -> Option<&'a Field<'a>> {
    let likely = input.fields.iter().find(|field| text(field.ty).contains("State"));
    let (span, message) = match likely {
        Some(field) => (field.span, "a class marks the field that holds its state; put `#[state]` on this one"),
        None if input.is_struct => {
            (input.name.span(), "a class needs a field to hold its state; add `#[state] state: State<Self>`")
        }
        None => {
            (input.name.span(), "a class is a struct; wrap this in one that also has `#[state] state: State<Self>`")
        }
    };
    errors.at(span, message);
    likely
}

/// The one field that has this attribute.
fn marked<'a>(input: &'a Struct, name: &str, errors: &mut Errors) -> Option<&'a Field<'a>> {
    let mut found = None;
    for field in &input.fields {
        for (attribute, options) in parse::attributes_named(field.attributes, name) {
            if found.is_some() {
                errors.over(attribute, format!("a class has one `#[{name}]` field; remove this mark"));
            } else if !options.is_empty() {
                errors.over(attribute, format!("on a field, `#[{name}]` takes no options; remove them"));
            }
            found = found.or(Some(field));
        }
    }
    found
}

fn runtime(input: &Struct, errors: &mut Errors) -> TokenStream {
    let mut runtime = code!(::statekit);
    for (attribute, options) in parse::attributes_named(input.attributes, "stateful") {
        match options.first().and_then(Token::parens) {
            Some([key, equals, path @ ..]) if key.is("crate") && equals.is_punct('=') && parse::is_path(path) => {
                runtime = stream(path);
            }
            _ => errors.over(attribute, "write this like `#[stateful(crate = path::to::statekit)]`"),
        }
    }
    runtime
}
