//! Numbers that each belong to one list.

use std::marker::PhantomData;
use std::ops;

pub trait Index: Copy {
    fn new(place: usize) -> Self;
    fn place(self) -> usize;
}

/// Declares index types. In generated code each is a plain number.
macro_rules! indices {
    ($($(#[$doc:meta])* $Name:ident,)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug, Default)]
        pub struct $Name(pub usize);

        impl $crate::shape::Index for $Name {
            fn new(place: usize) -> Self {
                Self(place)
            }

            fn place(self) -> usize {
                self.0
            }
        }

        impl ::quote::ToTokens for $Name {
            fn to_tokens(&self, out: &mut ::proc_macro2::TokenStream) {
                ::proc_macro2::Literal::usize_unsuffixed(self.0).to_tokens(out);
            }
        }
    )*};
}
pub(crate) use indices;

indices! {
    /// A class's place in its chain. The root's is 0.
    Level,
    /// A state's place among all states, abstract ones too.
    StateKey,
    /// The main tree of states, or one region's.
    Line,
    BlockId,
    FunctionId,
    SiteId,
    FrameId,
    /// One of the parts that the class being compiled lists.
    PartId,
}

/// A list that only its own kind of index reaches into.
pub struct Table<I, T>(Vec<T>, PhantomData<I>);

impl<I: Index, T> Table<I, T> {
    pub fn push(&mut self, item: T) -> I {
        self.0.push(item);
        I::new(self.0.len() - 1)
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn ids(&self) -> impl DoubleEndedIterator<Item = I> + Clone + use<I, T> {
        (0..self.0.len()).map(I::new)
    }

    pub fn values(&self) -> std::slice::Iter<'_, T> {
        self.0.iter()
    }

    pub fn values_mut(&mut self) -> std::slice::IterMut<'_, T> {
        self.0.iter_mut()
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (I, &T)> + Clone {
        self.0.iter().enumerate().map(|(place, item)| (I::new(place), item))
    }

    pub fn get(&self, index: I) -> Option<&T> {
        self.0.get(index.place())
    }

    /// A table with the same indices.
    pub fn map<U>(&self, mut change: impl FnMut(I, &T) -> U) -> Table<I, U> {
        self.iter().map(|(index, item)| change(index, item)).collect()
    }
}

impl<I, T> Default for Table<I, T> {
    fn default() -> Self {
        Self(Vec::new(), PhantomData)
    }
}

impl<I, T: Clone> Clone for Table<I, T> {
    fn clone(&self) -> Self {
        Self(self.0.clone(), PhantomData)
    }
}

impl<I, T> FromIterator<T> for Table<I, T> {
    fn from_iter<Items: IntoIterator<Item = T>>(items: Items) -> Self {
        Self(items.into_iter().collect(), PhantomData)
    }
}

impl<I: Index, T> ops::Index<I> for Table<I, T> {
    type Output = T;

    fn index(&self, index: I) -> &T {
        &self.0[index.place()]
    }
}

impl<I: Index, T> ops::IndexMut<I> for Table<I, T> {
    fn index_mut(&mut self, index: I) -> &mut T {
        &mut self.0[index.place()]
    }
}
