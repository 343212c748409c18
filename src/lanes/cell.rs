//! The numbers of one value in memory, at each width.

use std::ops::{BitAnd, BitOr, Not};

use fearless_simd::prelude::*;
use fearless_simd::{i8x64, i16x32, i32x16};

use super::{LANES, Span};

/// How much a lane holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Width {
    Bytes,
    Shorts,
    Ints,
}

impl Width {
    pub const ALL: [Width; 3] = [Width::Bytes, Width::Shorts, Width::Ints];

    pub fn bytes(self) -> usize {
        1 << self as usize
    }

    /// The numbers that it has room for. The two ends of a narrow lane stand for all that lies beyond them.
    pub fn room(self) -> Span {
        match self {
            Width::Bytes => Span::new(i32::from(i8::MIN) + 1, i32::from(i8::MAX) - 1),
            Width::Shorts => Span::new(i32::from(i16::MIN) + 1, i32::from(i16::MAX) - 1),
            Width::Ints => Span::ANY,
        }
    }
}

/// A value in all lanes.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub struct Row<C>(pub [C; LANES]);

/// One lane of a row. Its arithmetic stops at its ends.
pub trait Cell:
    Copy
    + Default
    + Ord
    + From<i8>
    + Into<i32>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + Not<Output = Self>
    + 'static
{
    const WIDTH: Width;

    /// The nearest that it holds to `number`.
    fn nearest(number: i32) -> Self;
    fn plus(self, other: Self) -> Self;
    fn minus(self, other: Self) -> Self;
    fn times(self, other: Self) -> Self;

    /// Where a truth holds, one bit a lane with the first lowest.
    fn bits<S: Simd>(simd: S, truth: &Row<Self>) -> u64;
    /// Of a row with nothing below 0.
    fn total(row: &Row<Self>) -> u64;
}

macro_rules! cell {
    ($cell:ident, $width:ident, $vector:ident, $sum:ident) => {
        impl Cell for $cell {
            const WIDTH: Width = Width::$width;

            fn nearest(number: i32) -> $cell {
                number.clamp($cell::MIN.into(), $cell::MAX.into()) as $cell
            }

            #[inline(always)]
            fn plus(self, other: $cell) -> $cell {
                self.saturating_add(other)
            }

            #[inline(always)]
            fn minus(self, other: $cell) -> $cell {
                self.saturating_sub(other)
            }

            #[inline(always)]
            fn times(self, other: $cell) -> $cell {
                self.saturating_mul(other)
            }

            #[inline(always)]
            fn bits<S: Simd>(simd: S, truth: &Row<$cell>) -> u64 {
                const PART: usize = LANES / size_of::<$cell>();

                let mut bits = 0;
                for (nth, part) in truth.0.chunks_exact(PART).enumerate() {
                    bits |= $vector::from_slice(simd, part).simd_lt(0).to_bitmask() << (nth * PART);
                }
                bits
            }

            #[inline(always)]
            fn total(row: &Row<$cell>) -> u64 {
                let mut total: $sum = 0;
                for cell in row.0 {
                    total = total.wrapping_add(cell.cast_unsigned().into());
                }
                total.into()
            }
        }
    };
}

cell!(i8, Bytes, i8x64, u32);
cell!(i16, Shorts, i16x32, u32);
cell!(i32, Ints, i32x16, u64);
