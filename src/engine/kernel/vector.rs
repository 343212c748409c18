//! 64 lanes of bytes or shorts, in as many SIMD registers as that takes.

use std::marker::PhantomData;
use std::ops::{Add, BitAnd, BitOr, Mul, Not, Sub};

use fearless_simd::prelude::*;
use fearless_simd::{i8x16, i8x32, i8x64, i16x8, i16x16};

use super::columns::Packed;
use super::packing::{Packing, Piece};
use crate::engine::table::Thrown;
use crate::rules::lanes::{Operand, WIDTH};
use crate::rules::{Lanes, Mask};

/// `N` parts of type `V` make 64 lanes.
#[derive(Clone, Copy)]
pub struct Vector<S, V, const N: usize>([V; N], PhantomData<S>);

#[derive(Clone, Copy)]
pub struct Truths<S, M, const N: usize>([M; N], PhantomData<S>);

/// An array of `$value` for each `$part`. It is spelled out, since a closure might not be inlined, and a
/// loop leaves copies on the stack.
macro_rules! each {
    ($part:ident => $value:expr) => {{
        let mut parts = [{ let $part = 0; $value }; N];
        each!(parts $part $value; 1 2 3 4 5 6 7);
        parts
    }};

    ($parts:ident $part:ident $value:expr; $($n:literal)+) => {$(
        if const { $n < N } {
            let $part = const { if $n < N { $n } else { 0 } };
            $parts[$part] = $value;
        }
    )+};
}

macro_rules! vector {
    ($part:ident => $value:expr) => { Vector(each!($part => $value), PhantomData) };
}

macro_rules! truths {
    ($part:ident => $value:expr) => { Truths(each!($part => $value), PhantomData) };
}

macro_rules! logic {
    ($($trait:ident $method:ident),+) => {$(
        impl<S: Simd, M: SimdMask<S>, const N: usize> $trait for Truths<S, M, N> {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                truths!(part => self.0[part].$method(other.0[part]))
            }
        }
    )+};
}
logic!(BitAnd bitand, BitOr bitor);

impl<S: Simd, M: SimdMask<S>, const N: usize> Not for Truths<S, M, N> {
    type Output = Self;
    #[inline(always)]
    fn not(self) -> Self {
        truths!(part => !self.0[part])
    }
}

impl<S: Simd, M: SimdMask<S>, const N: usize> Mask for Truths<S, M, N> {
    #[inline(always)]
    fn bits(self) -> u64 {
        let mut bits = 0;
        for part in 0..N {
            bits |= self.0[part].to_bitmask() << (part * M::LEN);
        }

        bits
    }

    #[inline(always)]
    fn any(self) -> bool {
        let mut any = self.0[0];
        for part in 1..N {
            any |= self.0[part];
        }

        any.any_true()
    }

    #[inline(always)]
    fn when(self, setting: bool) -> Self {
        if setting { self } else { Truths([M::splat(self.0[0].token(), false); N], PhantomData) }
    }
}

macro_rules! arithmetic {
    ($lanes:ty, $($trait:ident $method:ident),+) => {$(
        impl<S: Simd, O: Operand<Self>> $trait<O> for $lanes {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: O) -> Self {
                let other = other.like(self);
                vector!(part => self.0[part].$method(other.0[part]))
            }
        }
    )+};
}

/// Makes lanes of `$parts` vectors `$part` of `$cell`, whose 16-byte pieces are `$piece`.
macro_rules! lanes {
    ($module:ident: $parts:literal x $part:ident of $cell:ident in $piece:ident) => {
        mod $module {
            use super::*;

            const N: usize = $parts;
            const PART: usize = WIDTH / N;
            const PIECE: usize = 16 / size_of::<$cell>();
            type Part<S> = $part<S>;
            type PartMask<S> = <Part<S> as SimdBase<S>>::Mask;
            type These<S> = Vector<S, Part<S>, N>;

            impl<S: Simd> These<S> {
                #[inline(always)]
                #[allow(dead_code, reason = "each family of CPUs uses only some widths")]
                pub fn zero(simd: S) -> Self {
                    Vector([Part::splat(simd, 0); N], PhantomData)
                }

                #[inline(always)]
                fn simd(self) -> S {
                    self.0[0].simd
                }
            }

            arithmetic!(These<S>, Add add, Sub sub, Mul mul);

            impl<S: Simd> Lanes for These<S> {
                type Mask = Truths<S, PartMask<S>, N>;
                const LANES: usize = WIDTH;

                #[inline(always)]
                fn splat(self, n: i32) -> Self {
                    Vector([Part::splat(self.simd(), n as $cell); N], PhantomData)
                }
                #[inline(always)]
                fn mask_from_bits(self, bits: u64) -> Self::Mask {
                    truths!(part => PartMask::<S>::from_bitmask(self.simd(), bits >> (part * PART)))
                }
                #[inline(always)]
                fn lane(&self, lane: usize) -> i32 {
                    self.0[lane / PART][lane % PART].into()
                }
                #[inline(always)]
                fn above(self, other: impl Operand<Self>) -> Self::Mask {
                    truths!(part => self.0[part].simd_gt(other.like(self).0[part]))
                }
                #[inline(always)]
                fn is(self, other: impl Operand<Self>) -> Self::Mask {
                    truths!(part => self.0[part].simd_eq(other.like(self).0[part]))
                }
                #[inline(always)]
                fn min(self, other: impl Operand<Self>) -> Self {
                    vector!(part => self.0[part].min(other.like(self).0[part]))
                }
                #[inline(always)]
                fn max(self, other: impl Operand<Self>) -> Self {
                    vector!(part => self.0[part].max(other.like(self).0[part]))
                }
                #[inline(always)]
                fn select(mask: Self::Mask, yes: Self, no: Self) -> Self {
                    vector!(part => mask.0[part].select(yes.0[part], no.0[part]))
                }
                #[inline(always)]
                fn only_where(self, mask: Self::Mask) -> Self {
                    vector!(part => self.0[part] & mask.0[part].to_vector())
                }
                #[inline(always)]
                fn count(self, mask: Self::Mask) -> Self {
                    vector!(part => self.0[part] - mask.0[part].to_vector())
                }
                #[inline(always)]
                fn saturating_sub(self, other: Self) -> Self {
                    vector!(part => self.0[part].cast_unsigned().saturating_sub(other.0[part].cast_unsigned()).cast_signed())
                }
                #[inline(always)]
                fn odd(self) -> Self::Mask {
                    truths!(part => (self.0[part] & 1).simd_eq(1))
                }

                #[inline(always)]
                fn total(self) -> u64 {
                    let mut total = 0;
                    for part in self.0 {
                        for cell in part.to_array() {
                            total += u32::from(cell.cast_unsigned());
                        }
                    }

                    total.into()
                }

                #[inline(always)]
                fn apart<R>(self, stage: impl FnOnce() -> R) -> R {
                    self.simd().vectorize(stage)
                }

                /// Long division, with no more bits than the largest quotient needs.
                #[inline(always)]
                fn div_floor(self, divisor: Self) -> Self {
                    let mut doubled = [divisor; $cell::BITS as usize - 1];
                    let mut bits = 1;

                    while bits < doubled.len() {
                        let last = doubled[bits - 1];
                        doubled[bits] = vector!(part => last.0[part].saturating_add(last.0[part]));
                        if bits >= 3 && !self.at_least(doubled[bits]).any() {
                            break;
                        }

                        bits += 1;
                    }

                    let mut rest = self;
                    let mut quotient = self.splat(0);

                    for &multiple in doubled[..bits].iter().rev() {
                        let fits = rest.at_least(multiple);
                        rest = rest - multiple.only_where(fits);
                        quotient = (quotient + quotient).count(fits);
                    }

                    quotient
                }
            }

            impl<S: Simd> Thrown for These<S> {
                #[inline(always)]
                fn of_faces(self, faces: &[u8; WIDTH]) -> Self {
                    let mut cells = [0; WIDTH];

                    for lane in 0..WIDTH {
                        cells[lane] = faces[lane] as $cell;
                    }

                    self.load(&cells)
                }
            }

            impl<S: Simd> Packed for These<S> {
                type Cell = $cell;
                type Packing = Packing<S, { WIDTH / PIECE }>;

                #[inline(always)]
                fn load(self, cells: &[$cell; WIDTH]) -> Self {
                    // Adding nothing makes it a vector at once. A plain copy goes by way of the stack, twice.
                    vector!(part => Part::load_array(self.simd(), cells.as_chunks::<PART>().0[part]) + 0)
                }

                #[inline(always)]
                fn counting(self) -> Self {
                    self.load(&std::array::from_fn::<_, WIDTH, _>(|lane| lane as $cell))
                }

                #[inline(always)]
                fn packing(self, kept: u64) -> Self::Packing {
                    Packing::of(self.simd(), kept)
                }

                #[inline(always)]
                fn pack(self, packing: &Self::Packing, cells: &mut [$cell; WIDTH]) {
                    // Where one register has all the lanes, one instruction packs them.
                    if const { N == 1 } {
                        return self.0[0].compress(self.mask_from_bits(packing.kept).0[0]).store_slice(&mut cells[..PART]);
                    }

                    for (piece, &Piece { shuffle, to }) in packing.pieces.iter().enumerate() {
                        let first = piece * PIECE;
                        let lanes = $piece::from_slice(self.simd(), &self.0[first / PART].as_slice()[first % PART..][..PIECE]);
                        lanes.swizzle_dyn_within_blocks(shuffle).store_slice(&mut cells[to.min(first)..][..PIECE]);
                    }
                }
            }
        }
    };
}

lanes!(bytes_512: 1 x i8x64 of i8 in i8x16);
lanes!(bytes_256: 2 x i8x32 of i8 in i8x16);
lanes!(bytes_128: 4 x i8x16 of i8 in i8x16);
lanes!(shorts_256: 4 x i16x16 of i16 in i16x8);
#[cfg(any(target_arch = "aarch64", target_arch = "wasm32"))]
lanes!(shorts_128: 8 x i16x8 of i16 in i16x8);
