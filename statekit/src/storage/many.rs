/// A fixed number of places that may each be empty, or `()`.
pub trait Many<T> {
    /// As many places for another type.
    type Of<U>: Many<U>;
    const EMPTY: Self;
    const LEN: usize;
    fn all(&self) -> &[Option<T>];
    fn all_mut(&mut self) -> &mut [Option<T>];

    #[inline(always)]
    fn slot(&mut self, slot: usize) -> &mut Option<T> {
        &mut self.all_mut()[slot]
    }
}

impl<T> Many<T> for () {
    type Of<U> = ();
    const EMPTY: Self = ();
    const LEN: usize = 0;

    #[inline(always)]
    fn all(&self) -> &[Option<T>] {
        &[]
    }

    #[inline(always)]
    fn all_mut(&mut self) -> &mut [Option<T>] {
        &mut []
    }
}

impl<T, const N: usize> Many<T> for [Option<T>; N] {
    type Of<U> = [Option<U>; N];
    const EMPTY: Self = [const { None }; N];
    const LEN: usize = N;

    #[inline(always)]
    fn all(&self) -> &[Option<T>] {
        self
    }

    #[inline(always)]
    fn all_mut(&mut self) -> &mut [Option<T>] {
        self
    }
}
