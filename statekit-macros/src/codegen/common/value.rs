use proc_macro2::{Span, TokenStream};
use quote::{format_ident, quote_spanned};

use crate::tokens::local;

/// Binds the user's expression to the variable `value`, so that another type than this primitive one is reported there.
pub fn typed_value(expression: &TokenStream, primitive: &str) -> TokenStream {
    let span = expression.clone().into_iter().next().map_or_else(Span::call_site, |first| first.span());
    let value = local("value");
    let ty = format_ident!("{primitive}", span = span);
    quote_spanned!(span=> let #value: ::core::primitive::#ty = #expression;)
}
