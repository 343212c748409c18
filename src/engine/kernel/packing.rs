//! How to close the gaps that decided fights leave among 64 lanes, 16 bytes at a time.

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u64x2};

use crate::rules::lanes::WIDTH;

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

const EACH_BYTE: u64 = 0x0101_0101_0101_0101;

/// The lanes in 16 bytes.
#[derive(Clone, Copy)]
pub struct Piece<S: Simd> {
    /// It brings those that are kept to the front.
    pub shuffle: u8x16<S>,
    /// The lane that they then go to.
    pub to: usize,
}

pub struct Packing<S: Simd, const PIECES: usize> {
    pub kept: u64,
    pub pieces: [Piece<S>; PIECES],
}

/// For sixteen lanes of a byte each.
#[inline(always)]
fn of_bytes<S: Simd>(simd: S, kept: u64) -> u8x16<S> {
    let [low, high] = (kept as u16).to_le_bytes();
    let second_half = u128::from(PLACES[usize::from(high)] + 8 * EACH_BYTE) << (8 * low.count_ones());
    let places = u128::from(PLACES[usize::from(low)]) | second_half;

    u64x2::load_array(simd, [places as u64, (places >> 64) as u64]).to_bytes()
}

/// For eight lanes of two bytes each.
#[inline(always)]
fn of_shorts<S: Simd>(simd: S, kept: u64) -> u8x16<S> {
    let places = PLACES[usize::from(kept as u8)];
    let low_bytes = u64x2::splat(simd, 2 * places).to_bytes();

    low_bytes.zip_low(low_bytes + 1)
}

impl<S: Simd, const PIECES: usize> Packing<S, PIECES> {
    #[inline(always)]
    pub fn of(simd: S, kept: u64) -> Self {
        let lanes = WIDTH / PIECES;
        let mut pieces = [Piece { shuffle: u8x16::splat(simd, 0), to: 0 }; PIECES];

        for (place, piece) in pieces.iter_mut().enumerate() {
            let first = place * lanes;
            *piece = Piece {
                shuffle: if lanes == 16 {
                    of_bytes(simd, kept >> first)
                } else {
                    of_shorts(simd, kept >> first)
                },
                to: (kept & ((1 << first) - 1)).count_ones() as usize,
            };
        }
        Packing { kept, pieces }
    }
}
