/// Data on its way into or out of a flat enum.
pub trait Slots<D> {
    const EMPTY: Self;
    const LEN: usize;
    fn slot(&mut self, slot: usize) -> &mut Option<D>;
    fn slots(&self) -> &[Option<D>];
    fn slots_mut(&mut self) -> &mut [Option<D>];
}

impl<D, const N: usize> Slots<D> for [Option<D>; N] {
    const EMPTY: Self = [const { None }; N];
    const LEN: usize = N;

    #[inline(always)]
    fn slot(&mut self, slot: usize) -> &mut Option<D> {
        &mut self[slot]
    }

    #[inline(always)]
    fn slots(&self) -> &[Option<D>] {
        self
    }

    #[inline(always)]
    fn slots_mut(&mut self) -> &mut [Option<D>] {
        self
    }
}
