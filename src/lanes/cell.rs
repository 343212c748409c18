//! The numbers of one value in memory, at each width.

use fearless_simd::prelude::*;
use fearless_simd::{i8x64, i16x32, i32x16, u16x32};

use super::{LANES, Op, Slot, Span};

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

/// The vectors in a full column.
pub const VECTORS: usize = 16;

/// A value in several vectors of fights, with room for one vector too many.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub struct Column<C>(pub [[C; LANES]; VECTORS + 1]);

impl<C: Cell> Default for Column<C> {
    fn default() -> Self {
        Column([[C::default(); _]; _])
    }
}

/// One lane of a row. Its arithmetic stops at its ends.
pub trait Cell: Copy + Default + Ord + From<i8> + Into<i32> + 'static {
    const WIDTH: Width;

    /// The nearest that it holds to `number`.
    fn nearest(number: i32) -> Self;

    /// Works out one row from others. A result that `fits` is sure not to reach the ends.
    fn apply<S: Simd>(simd: S, rows: &mut [Row<Self>], op: Op, fits: bool, to: Slot, from: [Slot; 3]);

    /// Where a truth holds, one bit a lane with the first lowest.
    fn bits<S: Simd>(simd: S, truth: &[Self; LANES]) -> u64;

    /// Of the `vectors` of at most a full column, with no number below 0.
    fn total<S: Simd>(simd: S, vectors: &[[Self; LANES]]) -> u64;
}

#[inline(always)]
fn total_of_bytes<S: Simd>(simd: S, vectors: &[[i8; LANES]]) -> u64 {
    let mut sums = u16x32::splat(simd, 0);
    for vector in vectors {
        let pairs: u16x32<S> = i8x64::load_array_ref(simd, vector).bitcast();
        sums += (pairs & 0xFF) + (pairs >> 8);
    }
    sums.pairwise_widening_add().reduce_sum().into()
}

#[inline(always)]
fn total_of_wider<S: Simd, C: Cell>(_: S, vectors: &[[C; LANES]]) -> u64 {
    vectors.as_flattened().iter().map(|&cell| u64::from(cell.into().cast_unsigned())).sum()
}

macro_rules! cell {
    ($cell:ident, $width:ident, $vector:ident, $total:ident) => {
        impl Cell for $cell {
            const WIDTH: Width = Width::$width;

            fn nearest(number: i32) -> $cell {
                number.clamp($cell::MIN.into(), $cell::MAX.into()) as $cell
            }

            #[inline(always)]
            fn apply<S: Simd>(
                simd: S,
                rows: &mut [Row<$cell>],
                op: Op,
                fits: bool,
                to: Slot,
                [x, y, z]: [Slot; 3],
            ) {
                use Op::*;
                const PART: usize = LANES / size_of::<$cell>();

                // Only in the widest lanes does it cost anything to stop at the ends.
                let is_plain = fits && Self::WIDTH == Width::Ints;

                for first in (0..LANES).step_by(PART) {
                    let load =
                        |slot: Slot| $vector::from_slice(simd, &rows[slot as usize].0[first..][..PART]);
                    let (x, y) = (load(x), load(y));

                    let select = || x & y | !x & load(z);
                    let product = || $vector::from_fn(simd, |lane| x[lane].saturating_mul(y[lane]));

                    // CPUs foresee a few plain tests far better than one jump through a table.
                    let result = if op.is_in([And, Parity, AndNot]) {
                        if op.is_in([AndNot]) { !x & y } else { x & y }
                    } else if op.is_in([Add, Sub, SubToZero]) {
                        match op {
                            Add if is_plain => x + y,
                            Sub if is_plain => x - y,
                            Add => x.saturating_add(y),
                            Sub => x.saturating_sub(y),
                            _ => x.max(y) - y,
                        }
                    } else if op.is_in([Above, Select, Or]) {
                        match op {
                            Above => x.simd_gt(y).to_vector(),
                            Select => select(),
                            _ => x | y,
                        }
                    } else if op.is_in([Min, Max]) {
                        if op.is_in([Min]) { x.min(y) } else { x.max(y) }
                    } else if op.is_in([Equal]) {
                        x.simd_eq(y).to_vector()
                    } else if op.is_in([HalfUp]) {
                        x - (x >> 1)
                    } else {
                        product()
                    };
                    result.store_slice(&mut rows[to as usize].0[first..][..PART]);
                }
            }

            #[inline(always)]
            fn bits<S: Simd>(simd: S, truth: &[$cell; LANES]) -> u64 {
                const PART: usize = LANES / size_of::<$cell>();

                let mut bits = 0;
                for (nth, part) in truth.chunks_exact(PART).enumerate() {
                    bits |= $vector::from_slice(simd, part).simd_lt(0).to_bitmask() << (nth * PART);
                }
                bits
            }

            #[inline(always)]
            fn total<S: Simd>(simd: S, vectors: &[[$cell; LANES]]) -> u64 {
                $total(simd, vectors)
            }
        }
    };
}

cell!(i8, Bytes, i8x64, total_of_bytes);
cell!(i16, Shorts, i16x32, total_of_wider);
cell!(i32, Ints, i32x16, total_of_wider);
