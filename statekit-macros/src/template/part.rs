//! What can stand for a `#name`.

use proc_macro2::{Group, Ident, Literal, TokenStream};
use quote::ToTokens;

use crate::errors::Errors;
use crate::tokens::{Name, Token};

pub trait Part {
    fn write(&self, out: &mut TokenStream);

    /// `Some` for a list.
    fn length(&self) -> Option<usize> {
        None
    }

    fn item(&self, _place: usize) -> Option<&dyn Part> {
        None
    }
}

macro_rules! single {
    ($($ty:ty),*) => {$(
        impl Part for $ty {
            fn write(&self, out: &mut TokenStream) {
                self.to_tokens(out);
            }
        }
    )*};
}

single!(TokenStream, Ident, Literal, Group, Token, Name, Errors, syn::Lifetime, str, String, usize, bool);

impl<T: Part> Part for Option<T> {
    fn write(&self, out: &mut TokenStream) {
        if let Some(part) = self {
            part.write(out);
        }
    }
}

impl<T: Part> Part for [T] {
    fn write(&self, out: &mut TokenStream) {
        for part in self {
            part.write(out);
        }
    }

    fn length(&self) -> Option<usize> {
        Some(self.len())
    }

    fn item(&self, place: usize) -> Option<&dyn Part> {
        Some(&self[place])
    }
}

macro_rules! pointer {
    ($(impl<T: ($($bounds:tt)*)> for $ty:ty;)*) => {$(
        impl<T: $($bounds)*> Part for $ty {
            fn write(&self, out: &mut TokenStream) {
                (**self).write(out);
            }

            fn length(&self) -> Option<usize> {
                (**self).length()
            }

            fn item(&self, place: usize) -> Option<&dyn Part> {
                (**self).item(place)
            }
        }
    )*};
}

pointer! {
    impl<T: (Part)> for Vec<T>;
    impl<T: (Part + ?Sized)> for &T;
}
