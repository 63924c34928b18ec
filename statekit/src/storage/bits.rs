//! A row of bytes, as a set of numbers.

#[inline(always)]
pub(crate) fn is_set(bits: &[u8], place: usize) -> bool {
    bits[place / 8] & 1 << (place % 8) != 0
}

#[inline(always)]
pub(crate) fn set_bit(bits: &mut [u8], place: usize, is_set: bool) {
    let byte = &mut bits[place / 8];
    let bit = 1 << (place % 8);
    *byte = if is_set { *byte | bit } else { *byte & !bit };
}
