//! Parts of a `State` that may be absent.

/// A number, or `()`, which always reads as zero.
pub trait Part<T>: Copy + Send + Sync + Unpin {
    const USED: bool;
    fn new(value: T) -> Self;
    fn get(self) -> T;
}

macro_rules! parts {
    ($($number:ty),*) => {$(
        impl Part<$number> for () {
            const USED: bool = false;

            #[inline(always)]
            fn new(_: $number) {}

            #[inline(always)]
            fn get(self) -> $number {
                0 as $number
            }
        }

        impl Part<$number> for $number {
            const USED: bool = true;

            #[inline(always)]
            fn new(value: $number) -> Self {
                value
            }

            #[inline(always)]
            fn get(self) -> $number {
                self
            }
        }
    )*};
}

parts!(u8, u16, f32);

/// For a class whose positions all fit.
impl Part<u16> for u8 {
    const USED: bool = true;

    #[inline(always)]
    fn new(value: u16) -> Self {
        value as u8
    }

    #[inline(always)]
    fn get(self) -> u16 {
        self.into()
    }
}

/// What a [`Row`] holds.
pub trait Cell: Copy + PartialEq + Send + Sync + Unpin {
    const BLANK: Self;
}

impl Cell for u8 {
    const BLANK: Self = 0;
}

impl Cell for u16 {
    const BLANK: Self = 0;
}

impl Cell for f32 {
    const BLANK: Self = 0.0;
}

/// An array, or `()`. An empty array would give every `State` the alignment of its elements.
pub trait Row<T>: Copy + PartialEq + Send + Sync + Unpin {
    const BLANK: Self;
    const LEN: usize;
    fn all(&self) -> &[T];
    fn all_mut(&mut self) -> &mut [T];
}

impl<T> Row<T> for () {
    const BLANK: Self = ();
    const LEN: usize = 0;

    #[inline(always)]
    fn all(&self) -> &[T] {
        &[]
    }

    #[inline(always)]
    fn all_mut(&mut self) -> &mut [T] {
        &mut []
    }
}

impl<T: Cell, const N: usize> Row<T> for [T; N] {
    const BLANK: Self = [T::BLANK; N];
    const LEN: usize = N;

    #[inline(always)]
    fn all(&self) -> &[T] {
        self
    }

    #[inline(always)]
    fn all_mut(&mut self) -> &mut [T] {
        self
    }
}
