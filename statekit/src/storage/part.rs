//! Parts of a `State` that may be absent.

/// A value, or `()`, which always reads as blank.
pub trait Part<T>: Copy + Send + Sync + Unpin {
    const USED: bool;
    fn new(value: T) -> Self;
    fn get(self) -> T;
}

impl<T: Cell> Part<T> for () {
    const USED: bool = false;

    #[inline(always)]
    fn new(_: T) {}

    #[inline(always)]
    fn get(self) -> T {
        T::BLANK
    }
}

impl<T: Cell> Part<T> for T {
    const USED: bool = true;

    #[inline(always)]
    fn new(value: T) -> Self {
        value
    }

    #[inline(always)]
    fn get(self) -> T {
        self
    }
}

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

/// What a [`Part`] or a [`Row`] holds.
pub trait Cell: Copy + PartialEq + Send + Sync + Unpin {
    const BLANK: Self;
}

impl Cell for u8 {
    const BLANK: Self = 0;
}

impl Cell for u16 {
    const BLANK: Self = 0;
}

impl Cell for bool {
    const BLANK: Self = false;
}

/// An array, or `()`. An empty array would give every `State` the alignment of its elements.
pub trait Row<T>: Copy + PartialEq + Send + Sync + Unpin {
    /// As many cells of another type.
    type Of<U: Cell>: Row<U>;
    const BLANK: Self;
    const LEN: usize;
    fn all(&self) -> &[T];
    fn all_mut(&mut self) -> &mut [T];
}

impl<T> Row<T> for () {
    type Of<U: Cell> = ();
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
    type Of<U: Cell> = [U; N];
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
