//! The dice stream: eight interleaved xoshiro256++ generators, cut into exactly fair dice.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u16x16, u16x32, u64x8};
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::lanes::{LANES, Tape};

/// Goes up whenever a seed comes to give other fights.
pub const STREAM_VERSION: u32 = 4;

/// The dice of one step of the generators: three for each of 32 words.
const STEP: usize = 96;
/// Dice made at a time. They fit in L1 beside the fights that use them.
const TAPE: usize = 96 * LANES;

/// A 16-bit word gives three dice. This many of its 65,536 values would bias them, and a step that has one is
/// passed over.
const BIASED: u16 = (65_536_u32 % 216) as u16;

/// A generator of its own for each `key`. Each word of its state depends on the whole key, and no two keys
/// share a state, because every step can be undone.
pub fn generator(mut key: [u64; 4]) -> Xoshiro256PlusPlus {
    for step in 0..12 {
        let mixed = rand_xoshiro::SplitMix64::seed_from_u64(key[step % 4]).next_u64();
        key[(step + 1) % 4] ^= mixed;
    }

    let mut seed = [0; 32];
    seed.chunks_mut(8).zip(key).for_each(|(bytes, word)| bytes.copy_from_slice(&word.to_le_bytes()));
    Xoshiro256PlusPlus::from_seed(seed)
}

pub struct Dice {
    pub tape: Tape,
    /// How many have been made.
    made: u64,
    state: [[u64; 8]; 4],
    level: Level,
}

impl Dice {
    pub fn new(seeder: &mut Xoshiro256PlusPlus, level: Level) -> Dice {
        let state = [(); 4].map(|()| [(); 8].map(|()| seeder.next_u64()));
        Dice { tape: Tape { faces: Vec::new(), at: 0, end: 0 }, made: 0, state, level }
    }

    /// A die for each lane.
    pub fn take(&mut self) -> &[u8; LANES] {
        if self.tape.end - self.tape.at < LANES {
            self.refill(1);
        }

        self.tape.at += LANES;
        self.tape.faces[..self.tape.at].last_chunk().expect("the tape has a row")
    }

    pub fn drawn(&self) -> u64 {
        self.made - (self.tape.end - self.tape.at) as u64
    }

    /// Leaves at least so many `rows` on the tape. None is dropped, so it makes no difference when this is done.
    #[inline(never)]
    pub fn refill(&mut self, rows: usize) {
        let Tape { faces, at, end } = &mut self.tape;
        let left = *end - *at;
        let wanted = TAPE.max(rows * LANES).max(left);
        faces.resize(faces.len().max(LANES + wanted + STEP), 0);

        // Rows that start a cache line load faster.
        let start = faces.as_ptr().addr().wrapping_neg() % LANES;
        faces.copy_within(*at..*end, start);

        let room = &mut faces[start + left..start + wanted + STEP];
        let made = dispatch!(self.level, simd => fill(simd, &mut self.state, room));
        self.made += made as u64;
        (*at, *end) = (start, start + left + made);
    }
}

#[inline(always)]
fn next_words<S: Simd>([s0, s1, s2, s3]: &mut [u64x8<S>; 4]) -> u16x32<S> {
    let sum = *s0 + *s3;
    let result = (sum << 23 | sum >> 41) + *s0;
    let shifted = *s1 << 17;
    *s2 ^= *s0;
    *s3 ^= *s1;
    *s1 ^= *s2;
    *s0 ^= *s3;
    *s2 ^= shifted;
    *s3 = *s3 << 45 | *s3 >> 19;
    result.bitcast()
}

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    #[inline(always)]
    fn high_product_by_avx2(avx2: Avx2, words: [u16; 16], factor: u16) -> [u16; 16] {
        use std::arch::x86_64::{_mm256_mulhi_epu16, _mm256_set1_epi16};

        let words = u16x16::load_array(avx2, words);
        let high: u16x16<_> =
            _mm256_mulhi_epu16(words.into(), _mm256_set1_epi16(factor.cast_signed())).simd_into(avx2);
        high.to_array()
    }
);

/// The high half of each word times `factor`.
#[inline(always)]
fn high_product<S: Simd>(words: u16x16<S>, factor: u16) -> u16x16<S> {
    // WebAssembly has no such instruction, and does better a byte at a time than with wider lanes.
    if cfg!(target_arch = "wasm32") {
        return ((words >> 8) * factor + (((words & 0xFF) * factor) >> 8)) >> 8;
    }

    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = words.simd.level().as_avx2() {
        return high_product_by_avx2(avx2, words.to_array(), factor).simd_into(words.simd);
    }

    // This becomes one instruction too, but only at the highest level of optimizing.
    let mut high = words.to_array();
    for word in &mut high {
        *word = ((u32::from(*word) * u32::from(factor)) >> 16) as u16;
    }
    high.simd_into(words.simd)
}

/// Numbers that the compiler must not see, or it finds slower ways to use them.
#[derive(Clone, Copy)]
struct Opaque {
    six: u16,
    byte: u32,
}

const OPAQUE: Opaque = Opaque { six: 6, byte: 8 };

/// Writes the first three digits in base six of each word, taken as a fraction. Returns whether they are all fair.
#[inline(always)]
fn deal<S: Simd>(words: u16x32<S>, Opaque { six, byte }: Opaque, faces: &mut [u8; STEP]) -> bool {
    let (even, odd) = words.split();
    let mut before = u16x16::splat(words.simd, 0);

    for (row, factor) in faces.chunks_exact_mut(STEP / 3).zip([6, 36, 216]) {
        let so_far = high_product(even, factor) | high_product(odd, factor) << byte;
        (so_far - before * six + 0x0101).to_bytes().store_slice(row);
        before = so_far;
    }

    !(even * 216).min(odd * 216).simd_lt(BIASED).any_true()
}

/// Fills all but the end of `room`, and returns how far. It has no branch that the dice decide.
#[inline(always)]
fn fill<S: Simd>(simd: S, saved: &mut [[u64; 8]; 4], room: &mut [u8]) -> usize {
    let [s0, s1, s2, s3] = *saved;
    let mut state = [s0.simd_into(simd), s1.simd_into(simd), s2.simd_into(simd), s3.simd_into(simd)];
    let opaque = std::hint::black_box(OPAQUE);

    let mut made = 0;
    while let Some(faces) = room.get_mut(made..).and_then(<[u8]>::first_chunk_mut) {
        made += STEP * usize::from(deal(next_words(&mut state), opaque, faces));
    }

    *saved = [state[0].to_array(), state[1].to_array(), state[2].to_array(), state[3].to_array()];
    made
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Simd;

    fn dice(simd: Simd) -> Dice {
        Dice::new(&mut generator([1, 2, 3, 4]), simd.level().unwrap())
    }

    fn chi_square(counts: &[u32]) -> f64 {
        let expected = f64::from(counts.iter().sum::<u32>()) / counts.len() as f64;
        counts.iter().map(|&count| (f64::from(count) - expected).powi(2) / expected).sum()
    }

    #[test]
    fn the_vector_generators_are_xoshiro256_plus_plus() {
        let start = dice(Simd::Scalar).state;
        let words = dispatch!(Level::new(), simd => {
            let mut state = start.map(|words| words.simd_into(simd));
            [(); 50].map(|()| next_words(&mut state).bitcast::<u64x8<_>>().to_array())
        });

        for stream in 0..8 {
            let seed: Vec<u8> = start.iter().flat_map(|words| words[stream].to_le_bytes()).collect();
            let mut plain = Xoshiro256PlusPlus::from_seed(seed.try_into().unwrap());
            assert!(words.iter().all(|step| step[stream] == plain.next_u64()));
        }
    }

    #[test]
    fn the_words_that_are_kept_give_every_three_dice_equally_often() {
        for simd in Simd::available() {
            let mut ways = [0; 216];
            for word in 0..=u16::MAX {
                let mut rows = [0; STEP];
                let kept = dispatch!(simd.level().unwrap(), simd => deal([word; 32].simd_into(simd), OPAQUE, &mut rows));

                assert!(rows.chunks(32).all(|row| row.iter().all(|&die| die == row[0])));
                let throw = rows.chunks(32).fold(0, |throw, row| 6 * throw + usize::from(row[0] - 1));
                ways[throw] += usize::from(kept);
            }

            assert_eq!(ways, [303; 216], "{simd}");
        }
    }

    #[test]
    fn every_level_throws_the_same_dice() {
        for simd in Simd::available() {
            let mut plain = dice(Simd::Scalar);
            let mut other = dice(simd);
            assert!((0..1000).all(|_| plain.take() == other.take()), "{simd}");
        }
    }

    #[test]
    fn the_dice_are_the_same_whenever_the_tape_is_filled() {
        let [mut seldom, mut often] = [Simd::best(); 2].map(dice);

        for row in 0..1000 {
            often.refill(row % 150);
            assert_eq!(seldom.take(), often.take());
        }
    }

    #[test]
    fn dice_are_uniform_and_independent_in_pairs_within_and_across_lanes() {
        let mut dice = dice(Simd::best());
        let samples: Vec<Vec<u8>> = (0..3600).map(|_| [(); 4].map(|()| *dice.take()).concat()).collect();

        for (i, j) in (0..256).flat_map(|i| (0..i).map(move |j| (i, j))) {
            let mut counts = [0; 36];
            samples.iter().for_each(|s| counts[usize::from((s[i] - 1) * 6 + s[j] - 1)] += 1);
            // With 35 degrees of freedom, 100 is passed once in 30 million.
            assert!(chi_square(&counts) < 100.0, "dice {i} and {j}");
        }

        let mut faces = [0; 6];
        samples.iter().flatten().for_each(|&face| faces[usize::from(face) - 1] += 1);
        assert!(chi_square(&faces) < 25.0, "{faces:?}");
    }

    #[test]
    fn neighbouring_seeds_cases_and_blocks_share_no_dice() {
        let keys = (0..4096).map(|n| [n & 15, n >> 4 & 15, n >> 8, 0]);
        let openings: std::collections::HashSet<[u8; 64]> =
            keys.map(|key| *Dice::new(&mut generator(key), Level::new()).take()).collect();
        assert_eq!(openings.len(), 4096);
    }
}
