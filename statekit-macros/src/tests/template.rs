//! `code!` against `quote!`, whose syntax it has.

use quote::quote;

use crate::tokens::{reread, text};

macro_rules! assert_alike {
    ($($token:tt)*) => {
        let (ours, theirs) = (code!($($token)*), quote!($($token)*));
        assert_eq!(text(&reread(ours)), text(&reread(theirs)));
    };
}

#[test]
fn every_kind_of_token_comes_out_as_written() {
    let (name, number, absent) = (quote!(a::B), 7_usize, None::<bool>);
    assert_alike! {
        /// A doc comment, with `#name`, (brackets] and an ellipsis…
        #[inline] #![doc = #number]
        fn f<'a, T: ::m::N<'_>>(_: &'a mut #name, x: [u8; 16]) -> #absent ! { $($y)* 'a: loop { #name.#name? } }
    }
}

#[test]
fn operators_stay_whole_and_apart() {
    let end = quote!(9);
    let spaced = code!(a::b => c >= d && !e || f != g, 0..=#end, -> += x: ::y, < <T>::U, & &z).to_string();
    assert_eq!(spaced, "a :: b => c >= d && ! e || f != g , 0 ..= 9 , -> += x : :: y , < < T >:: U , & & z");
}

#[test]
fn lists_repeat_in_step_and_nest() {
    let (names, none, one) = (vec![quote!(a), quote!(b)], Vec::<bool>::new(), quote!(o));
    let fields = vec![vec![quote!(x), quote!(y)], Vec::new()];
    assert_alike!(#(#names)* #(#one::#names)|* #(#none + #one,)* #(if #names {})else* #one);
    assert_alike!(#(#names => #one(#(#fields * #one),*),)* #one);
    assert_eq!(code!(#names #fields).to_string(), "a b x y");
}
