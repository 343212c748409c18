//! How to close the gaps that decided fights leave among 64 lanes. AVX-512 has an instruction for it, and other
//! levels shuffle 16 bytes at a time.

use fearless_simd::prelude::*;
use fearless_simd::{i8x32, i8x64, i16x16, i16x32, mask8x64, mask16x32, u8x16, u8x32, u64x2};

use crate::lanes::{Cell, LANES, each_lane};

/// For each eight bits, the places of those that are set, a byte each and the lowest first.
static PLACES: [u64; 256] = {
    let mut places = [0; 256];
    let mut bits = 1;

    while bits < places.len() {
        places[bits] = places[bits & (bits - 1)] << 8 | bits.trailing_zeros() as u64;
        bits += 1;
    }
    places
};

/// For each count up to eight, the shuffle that puts the second eight bytes straight after so many of the first.
static JOINS: [[u8; 16]; 9] = {
    let mut joins = [[0; 16]; 9];
    let mut nth = 0;

    while nth < 9 * 16 {
        let (count, place) = (nth / 16, nth % 16);
        joins[count][place] = if place < count { place } else { (place + 8 - count) % 16 } as u8;
        nth += 1;
    }
    joins
};

const EACH_BYTE: u64 = 0x0101_0101_0101_0101;

/// How to close the gaps in `N` pairs of pieces, each of 16 bytes.
pub struct Shuffles<S: Simd, const N: usize> {
    kept: u64,
    /// Each brings the lanes that are kept to the front of their piece.
    shuffles: [u8x32<S>; N],
    /// The lane that they then go to.
    to: [[usize; 2]; N],
}

#[inline(always)]
fn can_compress<S: Simd>(simd: S) -> bool {
    cfg_select! {
        target_arch = "x86_64" => simd.level().as_avx512().is_some(),
        _ => {
            _ = simd;
            false
        }
    }
}

/// How many of the lanes before `lane` are `kept`.
#[inline(always)]
fn kept_before(kept: u64, lane: usize) -> usize {
    (kept & ((1 << lane) - 1)).count_ones() as usize
}

/// Cells that can be stored without the gaps.
pub trait Packed: Cell {
    /// How to close them. It is worked out once, and serves every column.
    type Packing<S: Simd>;

    fn packing<S: Simd>(simd: S, kept: u64) -> Self::Packing<S>;

    /// Writes the kept lanes to the start of `cells`, and anything to the rest.
    fn pack<S: Simd>(simd: S, packing: &Self::Packing<S>, row: &[Self; LANES], cells: &mut [Self; LANES]);
}

/// For sixteen lanes of a byte each.
#[inline(always)]
fn of_bytes<S: Simd>(simd: S, kept: u64) -> u8x16<S> {
    let [low, high] = (kept as u16).to_le_bytes();
    let halves =
        u64x2::load_array(simd, [PLACES[usize::from(low)], PLACES[usize::from(high)] + 8 * EACH_BYTE]);

    halves.to_bytes().swizzle_dyn_within_blocks(u8x16::load_array(simd, JOINS[low.count_ones() as usize]))
}

/// For eight lanes of two bytes each.
#[inline(always)]
fn of_shorts<S: Simd>(simd: S, kept: u64) -> u8x16<S> {
    let places = PLACES[usize::from(kept as u8)];
    let low_bytes = u64x2::splat(simd, 2 * places).to_bytes();

    low_bytes.zip_low(low_bytes + 1)
}

macro_rules! packed {
    ($cell:ident, $pair:ident, $whole:ident, $mask:ident, $shuffle:ident) => {
        impl Packed for $cell {
            type Packing<S: Simd> = Shuffles<S, { LANES * size_of::<$cell>() / 32 }>;

            #[inline(always)]
            fn packing<S: Simd>(simd: S, kept: u64) -> Self::Packing<S> {
                const PIECE: usize = 16 / size_of::<$cell>();
                let mut packing = Shuffles { kept, shuffles: [u8x32::splat(simd, 0); _], to: [[0; 2]; _] };

                for pair in (0..LANES / PIECE / 2).filter(|_| !can_compress(simd)) {
                    let [low, high] = [2 * pair * PIECE, (2 * pair + 1) * PIECE];
                    packing.shuffles[pair] =
                        $shuffle(simd, kept >> low).combine($shuffle(simd, kept >> high));
                    packing.to[pair] = [kept_before(kept, low), kept_before(kept, high)];
                }
                packing
            }

            #[inline(always)]
            fn pack<S: Simd>(
                simd: S,
                packing: &Self::Packing<S>,
                row: &[$cell; LANES],
                cells: &mut [$cell; LANES],
            ) {
                const PIECE: usize = 16 / size_of::<$cell>();
                const WHOLE: usize = 4 * PIECE;

                if can_compress(simd) {
                    for first in (0..LANES).step_by(WHOLE) {
                        let kept = $mask::from_bitmask(simd, packing.kept >> first);
                        let lanes = $whole::from_slice(simd, &row[first..][..WHOLE]).compress(kept);
                        lanes.store_slice(&mut cells[kept_before(packing.kept, first)..][..WHOLE]);
                    }
                    return;
                }

                for pair in 0..LANES / PIECE / 2 {
                    let first = 2 * pair * PIECE;
                    let lanes = $pair::from_slice(simd, &row[first..][..2 * PIECE]);
                    let (low, high) = lanes.swizzle_dyn_within_blocks(packing.shuffles[pair]).split();

                    let [to_low, to_high] = packing.to[pair];
                    low.store_slice(&mut cells[to_low.min(first)..][..PIECE]);
                    high.store_slice(&mut cells[to_high.min(first + PIECE)..][..PIECE]);
                }
            }
        }
    };
}

packed!(i8, i8x32, i8x64, mask8x64, of_bytes);
packed!(i16, i16x16, i16x32, mask16x32, of_shorts);

impl Packed for i32 {
    type Packing<S: Simd> = u64;

    fn packing<S: Simd>(_: S, kept: u64) -> u64 {
        kept
    }

    fn pack<S: Simd>(_: S, &kept: &u64, row: &[i32; LANES], cells: &mut [i32; LANES]) {
        cells.iter_mut().zip(each_lane(kept)).for_each(|(cell, lane)| *cell = row[lane]);
    }
}
