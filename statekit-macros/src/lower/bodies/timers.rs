//! The macros that name a timer function or a switchable one.

use proc_macro2::{Group, Ident, TokenStream, TokenTree};
use quote::quote;

use super::rewriter::{Mistake, Rewriter, arguments, if_users_own};
use crate::analyze::Handler;
use crate::diagnostic::suggest;
use crate::shape::FunctionId;
use crate::tokens::{Tree, local, name_of, number, starts_with, trees};

impl Rewriter<'_> {
    pub(super) fn timer_macro(
        &mut self,
        handler: &Handler,
        name: &Ident,
        input: &Group,
    ) -> Result<TokenStream, Mistake> {
        let shape = &self.class.shape;
        let tokens = trees(input.stream());
        let is_switch = name == "enable" || name == "disable";
        let mark = if is_switch { "switchable" } else { "timer" };
        let (function, rest) = match &tokens[..] {
            [TokenTree::Ident(function)] => (function, &[][..]),
            [TokenTree::Ident(function), comma, rest @ ..] if comma.is_punct(',') => (function, rest),
            _ => {
                let message = format!("`{name}!` first takes the name of a `#[{mark}]` function{}", if_users_own(name));
                return Err((input.span(), message));
            }
        };
        let number_of = |id| if is_switch { shape.switch_number(id) } else { shape.timer_number(id) };
        let place = number(self.marked(name, function, mark, &number_of)?);

        let engine = self.class.private();
        let this = handler.receiver.this(name.span());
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
        Ok(expression)
    }

    /// The number that the function, which a macro of this name is given, has among those with the mark.
    pub(super) fn marked(
        &self,
        name: &Ident,
        function: &Ident,
        mark: &str,
        number_of: &dyn Fn(FunctionId) -> Option<usize>,
    ) -> Result<usize, Mistake> {
        let shape = &self.class.shape;
        let text = name_of(function);
        let message = match self.class.function(function) {
            Some(id) => match number_of(id) {
                Some(number) => return Ok(number),
                None => {
                    let class = &shape.classes[shape.functions[id].class].name;
                    format!(
                        "`{name}!` needs a marked function; put `#[{mark}]` on the first declaration of `{text}`, in `{class}`"
                    )
                }
            },
            None => {
                let marked = shape.functions.iter().filter(|(id, _)| number_of(*id).is_some());
                let otherwise = format!("declare it with `#[{mark}]`{}", if_users_own(name));
                let advice = suggest(&text, marked.map(|(_, it)| it.name.as_str()), &otherwise);
                format!("`{}` has no function `{text}`; {advice}", shape.class().name)
            }
        };
        Err((function.span(), message))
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
        let private = self.class.private();
        let seconds = local("seconds");
        quote!({
            let #seconds: ::core::primitive::f32 = #time;
            #private::engine::start_timer(#leading, #seconds, #repeats)
        })
    }
}
