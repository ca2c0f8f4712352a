//! Working space that costs a small board no allocation.

const ON_STACK: usize = 32;

/// Runs `work` on `length` default values.
#[inline]
pub(super) fn with_scratch<T: Copy + Default, R>(length: usize, work: impl FnOnce(&mut [T]) -> R) -> R {
    let (mut few, mut many) = ([T::default(); ON_STACK], Vec::new());
    if length > ON_STACK {
        many = vec![T::default(); length];
    }
    work(few.get_mut(..length).unwrap_or(&mut many))
}
