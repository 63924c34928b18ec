//! Gathers iterators for less build time than `collect` takes.
//!
//! Every user compiles this crate. Each `collect`, `flat_map`, `sort` and kind of `HashMap` in it has the compiler
//! instantiate dozens of functions that only serve speed once they are optimized, and a macro is not.

use proc_macro2::TokenStream;

pub trait Listed: Iterator + Sized {
    fn list(self) -> Vec<Self::Item> {
        let mut list = Vec::new();
        for item in self {
            list.push(item);
        }
        list
    }

    fn map_list<T>(self, mut change: impl FnMut(Self::Item) -> T) -> Vec<T> {
        let mut list = Vec::new();
        for item in self {
            list.push(change(item));
        }
        list
    }

    fn filter_list(self, test: impl Fn(&Self::Item) -> bool) -> Vec<Self::Item> {
        let mut list = Vec::new();
        for item in self {
            if test(&item) {
                list.push(item);
            }
        }
        list
    }

    /// Those that pass the test, and the rest.
    fn parted(self, test: impl Fn(&Self::Item) -> bool) -> (Vec<Self::Item>, Vec<Self::Item>) {
        let (mut passed, mut rest) = (Vec::new(), Vec::new());
        for item in self {
            if test(&item) { &mut passed } else { &mut rest }.push(item);
        }
        (passed, rest)
    }

    fn joined(self) -> TokenStream
    where
        Self: Iterator<Item = TokenStream>,
    {
        TokenStream::from_iter(self.list())
    }
}

impl<I: Iterator> Listed for I {}
