//! Arithmetic on the network's lanes, in the widest instructions that the CPU has. All give the same
//! results.
//!
//! Work goes a register at a time and is written out: plain loops over the lanes are left partly scalar,
//! and WebAssembly, which inlines little, makes a call of every copy of them.
#![allow(unsafe_code)]

use bytemuck::{Pod, must_cast, must_cast_slice};
use wide::{i16x8, u8x16, u16x8};

/// Eight filters in eight orientations each. The even filters add to an estimate, and the odd ones take away.
pub(crate) const LANES: usize = 64;

/// Sums wrap round, and stand for their excess over this.
pub(crate) const ZERO_LEVEL: u8 = 128;

/// One number for each filter in each orientation.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(crate) struct Lanes(pub [u8; LANES]);

impl Lanes {
    pub const ZERO: Lanes = Lanes([0; LANES]);

    /// What a window with these inputs adds to an estimate.
    pub fn output<'a>(inputs: impl Iterator<Item = &'a Lanes>) -> i32 {
        let (cpu, mut sums, mut output) = (Portable, Lanes::ZERO, u8x16::default());
        for input in inputs {
            cpu.for_each_part(|part| {
                let sum = cpu.plus(cpu.load(&sums, part), cpu.load(input, part));
                cpu.store(&mut sums, part, sum);
            });
        }
        cpu.for_each_part(|part| cpu.add_output(&mut output, cpu.load(&sums, part)));
        cpu.total(output)
    }
}

/// Repeats `body` with the constant `name` set to each value.
macro_rules! unrolled {
    ($name:ident in [$($value:literal),+] $body:block) => {
        $({
            const $name: usize = $value;
            $body
        })+
    };
}
pub(crate) use unrolled;

/// Calls `work`, which must be inlined, with each number below `COUNT`. Natively the calls are written out,
/// which makes the number a constant. WebAssembly loops, as so much code overflows the instruction cache.
#[inline(always)]
pub(crate) fn repeat<const COUNT: usize>(mut work: impl FnMut(usize)) {
    if cfg!(target_family = "wasm") {
        for index in 0..COUNT {
            work(index);
        }
    } else {
        const { assert!(COUNT <= 9) };
        unrolled!(INDEX in [0, 1, 2, 3, 4, 5, 6, 7, 8] {
            if const { INDEX < COUNT } {
                work(INDEX);
            }
        });
    }
}

/// An instruction set. A value of the type is proof that the CPU has it.
pub(crate) trait Vectors: Copy {
    type Register: Pod;
    /// How many registers hold all the lanes.
    const PARTS: usize = size_of::<Lanes>() / size_of::<Self::Register>();

    fn load(self, lanes: &Lanes, part: usize) -> Self::Register;
    fn store(self, lanes: &mut Lanes, part: usize, sums: Self::Register);
    fn plus(self, first: Self::Register, second: Self::Register) -> Self::Register;
    fn minus(self, first: Self::Register, second: Self::Register) -> Self::Register;
    /// The output of `sums`: numbers of 16 bits, of which those in a filter's lanes add up to its positive sums.
    fn rectified(self, sums: Self::Register) -> Self::Register;
    fn output_plus(self, first: Self::Register, second: Self::Register) -> Self::Register;
    fn output_minus(self, first: Self::Register, second: Self::Register) -> Self::Register;

    /// Calls `work`, which must be inlined, for each register's part of the lanes.
    #[inline(always)]
    fn for_each_part(self, mut work: impl FnMut(usize)) {
        unrolled!(PART in [0, 1, 2, 3] {
            if const { PART < Self::PARTS } {
                work(PART);
            }
        });
    }

    #[inline(always)]
    fn add_output(self, output: &mut Self::Register, sums: Self::Register) {
        *output = self.output_plus(*output, self.rectified(sums));
    }

    /// What an output, or a change in one, adds to an estimate. It must be under 256 moves.
    #[inline(always)]
    fn total(self, output: Self::Register) -> i32 {
        let pairs = must_cast_slice::<_, i16x8>(std::slice::from_ref(&output));
        let pair = pairs[1..].iter().fold(pairs[0], |sum, &pair| sum + pair);
        (pair * i16x8::new([1, 1, 1, 1, -1, -1, -1, -1])).reduce_add().into()
    }
}

macro_rules! vectors {
    ($set:ty, $register:ty, $(|$($operand:ident),+| $name:ident = $result:expr;)+) => {
        impl Vectors for $set {
            type Register = $register;

            #[inline(always)]
            fn load(self, lanes: &Lanes, part: usize) -> $register {
                bytemuck::must_cast(lanes.0.as_chunks::<{ size_of::<$register>() }>().0[part])
            }

            #[inline(always)]
            fn store(self, lanes: &mut Lanes, part: usize, sums: $register) {
                lanes.0.as_chunks_mut::<{ size_of::<$register>() }>().0[part] = bytemuck::must_cast(sums);
            }

            $(
                #[inline(always)]
                fn $name(self, $($operand: $register),+) -> $register {
                    $result
                }
            )+
        }
    };
}

/// What every CPU of the target has: SSE2, NEON, WebAssembly's SIMD if enabled, or plain integers.
#[derive(Clone, Copy)]
pub(crate) struct Portable;

#[inline(always)]
fn words(bytes: u8x16) -> u16x8 {
    must_cast(bytes)
}

vectors!(Portable, u8x16,
    |a, b| plus = a + b;
    |a, b| minus = a - b;
    |a| rectified = {
        // Where little is inlined, `splat` is a loop.
        let positive = words(a.saturating_sub(const { u8x16::new([ZERO_LEVEL; 16]) }));
        must_cast((positive & const { u16x8::new([0xff; 8]) }) + (positive >> 8))
    };
    |a, b| output_plus = must_cast(words(a) + words(b));
    |a, b| output_minus = must_cast(words(a) - words(b));
);

/// Work that is compiled once for each instruction set. `run` must be `#[inline(always)]`.
pub(crate) trait Work {
    fn run(self, vectors: impl Vectors);
}

pub(crate) fn run_fastest(work: impl Work) {
    #[cfg(target_arch = "x86_64")]
    let Some(work) = x86::try_run(work) else { return };
    work.run(Portable);
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::*;

    use super::{Lanes, Vectors, Work, ZERO_LEVEL};

    #[derive(Clone, Copy)]
    struct Avx2;

    vectors!(Avx2, __m256i,
        // SAFETY: only `with_avx2` makes an `Avx2`.
        |a, b| plus = unsafe { _mm256_add_epi8(a, b) };
        // SAFETY: as above.
        |a, b| minus = unsafe { _mm256_sub_epi8(a, b) };
        // SAFETY: as above.
        |a| rectified = unsafe {
            let zero = _mm256_set1_epi8(ZERO_LEVEL as i8);
            _mm256_sad_epu8(_mm256_max_epu8(a, zero), zero)
        };
        // SAFETY: as above.
        |a, b| output_plus = unsafe { _mm256_add_epi16(a, b) };
        // SAFETY: as above.
        |a, b| output_minus = unsafe { _mm256_sub_epi16(a, b) };
    );

    #[target_feature(enable = "avx2")]
    pub fn with_avx2(work: impl Work) {
        work.run(Avx2);
    }

    #[derive(Clone, Copy)]
    struct Avx512;

    vectors!(Avx512, __m512i,
        // SAFETY: only `with_avx512` makes an `Avx512`.
        |a, b| plus = unsafe { _mm512_add_epi8(a, b) };
        // SAFETY: as above.
        |a, b| minus = unsafe { _mm512_sub_epi8(a, b) };
        // SAFETY: as above.
        |a| rectified = unsafe {
            let zero = _mm512_set1_epi8(ZERO_LEVEL as i8);
            _mm512_sad_epu8(_mm512_max_epu8(a, zero), zero)
        };
        // SAFETY: as above.
        |a, b| output_plus = unsafe { _mm512_add_epi16(a, b) };
        // SAFETY: as above.
        |a, b| output_minus = unsafe { _mm512_sub_epi16(a, b) };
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
            let mut random = Random::from_u64(1);
            let [a, b, c] = [0; 3].map(|_| Lanes([0; LANES].map(|_| random.below(256) as u8)));
            let plain: [u8; LANES] =
                std::array::from_fn(|lane| a.0[lane].wrapping_add(b.0[lane]).wrapping_sub(c.0[lane]));
            let (mut stored, mut output) = (Lanes::ZERO, bytemuck::Zeroable::zeroed());
            cpu.for_each_part(|part| {
                let sums = cpu.minus(cpu.plus(cpu.load(&a, part), cpu.load(&b, part)), cpu.load(&c, part));
                cpu.store(&mut stored, part, sums);
                cpu.add_output(&mut output, sums);
            });
            assert_eq!(stored.0, plain);
            let term = |lane: usize| (i32::from(plain[lane]) - 128).max(0) * [1, -1][lane / 8 % 2];
            let expected: i32 = (0..LANES).map(term).sum();
            assert_eq!(cpu.total(output), expected);
            assert_eq!(cpu.total(cpu.output_minus(bytemuck::Zeroable::zeroed(), output)), -expected);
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
