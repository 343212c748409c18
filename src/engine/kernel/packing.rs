//! How to close the gaps that decided fights leave among 64 lanes, 16 bytes at a time.

use fearless_simd::prelude::*;
use fearless_simd::{i8x16, i16x8, u8x16, u64x2};

use crate::lanes::{Cell, LANES, Row, each_lane};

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

/// The lanes in 16 bytes.
#[derive(Clone, Copy)]
pub struct Piece<S: Simd> {
    /// It brings those that are kept to the front.
    shuffle: u8x16<S>,
    /// The lane that they then go to.
    to: usize,
}

/// Cells that can be stored without the gaps.
pub trait Packed: Cell {
    /// How to close them. It is worked out once, and serves every column.
    type Packing<S: Simd>;

    fn packing<S: Simd>(simd: S, kept: u64) -> Self::Packing<S>;

    /// Writes the kept lanes to the start of `cells`, and anything to the rest.
    fn pack<S: Simd>(simd: S, packing: &Self::Packing<S>, row: &Row<Self>, cells: &mut [Self; LANES]);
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
    ($cell:ident, $piece:ident, $shuffle:ident) => {
        impl Packed for $cell {
            type Packing<S: Simd> = [Piece<S>; LANES * size_of::<$cell>() / 16];

            #[inline(always)]
            fn packing<S: Simd>(simd: S, kept: u64) -> Self::Packing<S> {
                let mut pieces = [Piece { shuffle: u8x16::splat(simd, 0), to: 0 }; _];

                for (place, piece) in <[Piece<S>]>::iter_mut(&mut pieces).enumerate() {
                    let first = place * 16 / size_of::<$cell>();
                    let to = (kept & ((1 << first) - 1)).count_ones() as usize;
                    *piece = Piece { shuffle: $shuffle(simd, kept >> first), to };
                }
                pieces
            }

            #[inline(always)]
            fn pack<S: Simd>(
                simd: S,
                packing: &Self::Packing<S>,
                row: &Row<$cell>,
                cells: &mut [$cell; LANES],
            ) {
                const PIECE: usize = 16 / size_of::<$cell>();

                for (place, &Piece { shuffle, to }) in packing.iter().enumerate() {
                    let first = place * PIECE;
                    let lanes = $piece::from_slice(simd, &row.0[first..][..PIECE]);
                    lanes
                        .swizzle_dyn_within_blocks(shuffle)
                        .store_slice(&mut cells[to.min(first)..][..PIECE]);
                }
            }
        }
    };
}

packed!(i8, i8x16, of_bytes);
packed!(i16, i16x8, of_shorts);

impl Packed for i32 {
    type Packing<S: Simd> = u64;

    fn packing<S: Simd>(_: S, kept: u64) -> u64 {
        kept
    }

    fn pack<S: Simd>(_: S, &kept: &u64, row: &Row<i32>, cells: &mut [i32; LANES]) {
        cells.iter_mut().zip(each_lane(kept)).for_each(|(cell, lane)| *cell = row.0[lane]);
    }
}
