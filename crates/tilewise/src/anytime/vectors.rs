//! Arithmetic on the network's lanes, in the widest instructions that the CPU has. All give the same
//! results. Plain loops over the lanes were compiled to scalar code in part, so they are written out.
#![allow(unsafe_code)]

use bytemuck::{Pod, must_cast};
use wide::i16x8;

/// The first half of the lanes adds to an estimate, and the second half takes away.
pub(super) const LANES: usize = 64;

/// One number for each filter in each orientation.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Lanes(pub [i16; LANES]);

impl Lanes {
    pub const ZERO: Lanes = Lanes([0; LANES]);
}

/// An instruction set. A value of the type is proof that the CPU has it.
pub(super) trait Vectors: Copy {
    /// Lanes held in registers.
    type Held: Pod;

    fn plus(self, first: Self::Held, second: Self::Held) -> Self::Held;
    fn minus(self, first: Self::Held, second: Self::Held) -> Self::Held;
    fn rectified(self, lanes: Self::Held) -> Self::Held;

    #[inline(always)]
    fn load(self, lanes: &Lanes) -> Self::Held {
        must_cast(lanes.0)
    }

    #[inline(always)]
    fn store(self, lanes: Self::Held) -> Lanes {
        Lanes(must_cast(lanes))
    }

    /// What rectified lanes, or a change in them, add to an estimate. It must be under 64 moves.
    #[inline(always)]
    fn output(self, lanes: Self::Held) -> i32 {
        let parts: [i16x8; LANES / 8] = must_cast(lanes);
        let mut sum = i16x8::ZERO;
        for part in 0..LANES / 16 {
            sum += parts[part] - parts[part + LANES / 16];
        }
        sum.reduce_add().into()
    }
}

/// Implements the arithmetic for an instruction set, one register at a time.
macro_rules! vectors {
    ($set:ty, $register:ty, |$a:ident, $b:ident| $plus:expr, $minus:expr, $max:expr) => {
        impl Vectors for $set {
            type Held = [$register; size_of::<Lanes>() / size_of::<$register>()];
            vectors!(plus(first, second) = first, second, |$a, $b| $plus);
            vectors!(minus(first, second) = first, second, |$a, $b| $minus);
            vectors!(rectified(first) = first, <Self::Held as bytemuck::Zeroable>::zeroed(), |$a, $b| $max);
        }
    };
    ($name:ident($($argument:ident),+) = $first:expr, $second:expr, |$a:ident, $b:ident| $join:expr) => {
        #[inline(always)]
        fn $name(self, $($argument: Self::Held),+) -> Self::Held {
            let (mut first, second) = ($first, $second);
            for register in 0..first.len() {
                let ($a, $b) = (first[register], second[register]);
                first[register] = $join;
            }
            first
        }
    };
}

/// What every CPU of the target has: SSE2, NEON, WebAssembly's SIMD if enabled, or plain integers.
#[derive(Clone, Copy)]
pub(super) struct Portable;

vectors!(Portable, i16x8, |a, b| a + b, a - b, a.max(b));

/// Work that is compiled once for each instruction set. `run` must be `#[inline(always)]`.
pub(super) trait Work {
    fn run(self, vectors: impl Vectors);
}

pub(super) fn run_fastest(work: impl Work) {
    #[cfg(target_arch = "x86_64")]
    let Some(work) = x86::try_run(work) else { return };
    work.run(Portable);
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::*;

    use super::{Lanes, Vectors, Work};

    #[derive(Clone, Copy)]
    struct Avx2;

    vectors!(
        Avx2,
        __m256i,
        // SAFETY: only `with_avx2` makes an `Avx2`.
        |a, b| unsafe { _mm256_add_epi16(a, b) },
        // SAFETY: as above.
        unsafe { _mm256_sub_epi16(a, b) },
        // SAFETY: as above.
        unsafe { _mm256_max_epi16(a, b) }
    );

    #[target_feature(enable = "avx2")]
    pub fn with_avx2(work: impl Work) {
        work.run(Avx2);
    }

    #[derive(Clone, Copy)]
    struct Avx512;

    vectors!(
        Avx512,
        __m512i,
        // SAFETY: only `with_avx512` makes an `Avx512`.
        |a, b| unsafe { _mm512_add_epi16(a, b) },
        // SAFETY: as above.
        unsafe { _mm512_sub_epi16(a, b) },
        // SAFETY: as above.
        unsafe { _mm512_max_epi16(a, b) }
    );

    #[target_feature(enable = "avx512bw")]
    fn with_avx512(work: impl Work) {
        work.run(Avx512);
    }

    /// Gives the work back if the CPU has no wider instructions than the portable ones.
    pub fn try_run<W: Work>(work: W) -> Option<W> {
        if is_x86_feature_detected!("avx512bw") {
            // SAFETY: the CPU has the instructions that the function is compiled for.
            unsafe { with_avx512(work) };
        } else if is_x86_feature_detected!("avx2") {
            // SAFETY: as above.
            unsafe { with_avx2(work) };
        } else {
            return Some(work);
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Random;

    struct Comparison;

    impl Work for Comparison {
        fn run(self, cpu: impl Vectors) {
            let mut random = Random::new(1);
            let [a, b, c] = [0; 3].map(|_| Lanes([0; LANES].map(|_| random.below(600) as i16 - 300)));
            let plain: [i16; LANES] = std::array::from_fn(|lane| (a.0[lane] + b.0[lane] - c.0[lane]).max(0));
            let held = cpu.rectified(cpu.minus(cpu.plus(cpu.load(&a), cpu.load(&b)), cpu.load(&c)));
            assert_eq!(cpu.store(held).0, plain);
            let sum = |lanes: &[i16]| lanes.iter().copied().map(i32::from).sum::<i32>();
            assert_eq!(cpu.output(held), sum(&plain[..LANES / 2]) - sum(&plain[LANES / 2..]));
        }
    }

    #[test]
    fn every_instruction_set_agrees_with_plain_arithmetic() {
        Comparison.run(Portable);
        run_fastest(Comparison);
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2") {
            // SAFETY: the CPU has the instructions that the function is compiled for.
            unsafe { x86::with_avx2(Comparison) };
        }
    }
}
