//! The macros that name a timer function or a switchable one.

use proc_macro2::{Group, Ident, TokenStream, TokenTree};
use quote::quote;

use super::rewriter::{Replacement, Rewriter, arguments};
use crate::tokens::{Tree, local, number, starts_with, trees};

impl Rewriter<'_> {
    /// `None` unless it names such a function, since a user may have a macro of this name.
    pub(super) fn timer_macro(&mut self, name: &Ident, input: &Group) -> Option<Replacement> {
        let (handler, shape, tokens) = (self.handler?, &self.class.shape, trees(input.stream()));
        let (function, rest) =
            tokens.split_first().filter(|(_, rest)| rest.first().is_none_or(|it| it.is_punct(',')))?;
        let (is_switch, id) = (name == "enable" || name == "disable", self.class.function(function.ident()?)?);
        let place = number(if is_switch { shape.switch_number(id) } else { shape.timer_number(id) }?);

        let (engine, this, rest) =
            (self.class.private(), handler.receiver.this(name.span()), rest.get(1..).unwrap_or_default());
        let engine = quote!(#engine::engine);
        let expression = match name.to_string().as_str() {
            "time_left" if rest.is_empty() => quote!(#engine::time_left(#this, #place)),
            _ if !handler.receiver.mutable && name != "time_left" => self.refuse(
                name.span(),
                format!("`{name}!` changes the object; use it in a function that takes `&mut self`"),
            ),
            "start_timer" => self.start_timer(input, rest, &quote!(#this, #place)),
            _ if !rest.is_empty() => {
                self.refuse(input.span(), format!("write `{name}!({function})`, with nothing else"))
            }
            "stop_timer" => quote!(#engine::stop_timer(#this, #place)),
            "enable" => quote!(#engine::enable(#this, #place)),
            _ => {
                let line = shape.line_of_home(self.class.home(handler));
                quote!(#engine::disable(#this, #line, #place))
            }
        };
        Some((3, expression))
    }

    fn start_timer(&mut self, input: &Group, time: &[TokenTree], leading: &TokenStream) -> TokenStream {
        let repeats = time.first().is_some_and(|first| first.is("every")) && starts_with(&time[1..], "=");
        let time = &time[if repeats { 2 } else { 0 }..];
        let time =
            self.rewritten(time.split_last().filter(|(last, _)| last.is_punct(',')).map_or(time, |(_, most)| most));
        if arguments(&time).is_some_and(|all| !matches!(&all[..], [only] if !matches!(only, syn::Expr::Assign(_)))) {
            return self.refuse(
                input.span(),
                "write this like `start_timer!(blink, 0.5)` or `start_timer!(blink, every = 0.5)`",
            );
        }
        // The time comes first, since it may borrow `self`.
        let (private, seconds) = (self.class.private(), local("seconds"));
        quote!({
            let #seconds: ::core::primitive::f32 = #time;
            #private::engine::start_timer(#leading, #seconds, #repeats)
        })
    }
}
