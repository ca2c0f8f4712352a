//! The integers that hold a key, or a set of cells.

use std::ops::{BitAnd, BitOr, BitXor, Shr};

use super::space::Key;

pub(super) trait Word:
    Key
    + Copy
    + Ord
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Shr<u32, Output = Self>
{
    const NONE: Self;
    /// Set in every key, so that none is the default; and as a cell, it is the world beyond the edge.
    const TOP: Self;

    fn of(bits: u128) -> Self;
    fn low(self) -> usize;
    fn lowest(self) -> Self;
    fn zeros_below(self) -> usize;
}

macro_rules! words {
    ($($word:ty),*) => {$(
        impl Word for $word {
            const NONE: Self = 0;
            const TOP: Self = 1 << (<$word>::BITS - 1);

            fn of(bits: u128) -> Self {
                bits as Self
            }
            #[inline(always)]
            fn low(self) -> usize {
                self as usize
            }
            #[inline(always)]
            fn lowest(self) -> Self {
                self & self.wrapping_neg()
            }
            #[inline(always)]
            fn zeros_below(self) -> usize {
                self.trailing_zeros() as usize
            }
        }
    )*};
}

words!(u64, u128);
